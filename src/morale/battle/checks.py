"""Opening a check or a call: who rolls, and with what facts and modifiers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from morale import limits, text
from morale.battle import events as ev
from morale.battle.actions import Call, Check
from morale.battle.conditions import facts_of, tallies, uncounted
from morale.battle.due import Due, due, follows
from morale.battle.figure import Figure
from morale.battle.naming import find, find_side, named
from morale.battle.seats import Seat
from morale.battle.state import Battle
from morale.refusal import Illegal, Invalid
from morale.rules import modifiers
from morale.rules.book import Kind, Rulebook
from morale.rules.chart import Chart
from morale.rules.facts import declared
from morale.rules.score import Score
from morale.rules.steps import Situation
from morale.text import listed, spoken


def situation(
    book: Rulebook,
    figure: Figure,
    facts: Mapping[str, int],
    extra: Sequence[str] = (),
    leaders: Iterable[Sequence[str]] = (),
    triggers: Sequence[str] = (),
) -> Situation:
    """What this rulebook needs to know about the figure, and nothing more."""
    facts = {"wounded": figure.wounds > 0, **facts}
    standing = modifiers.standing(book, [*figure.modifiers, *extra], leaders)
    if isinstance(book, Chart):
        return Situation(facts=book.relevant(facts), modifiers=standing, attitude=figure.attitude)
    if isinstance(book, Score):
        return Situation(
            facts=book.relevant(facts),
            triggers=tuple(name for name in book.triggers if name in triggers),
            modifiers=standing,
            score=book.score(figure.morale, figure.hd),
            passes=figure.passes if book.passes and figure.role not in book.on_request else 0,
        )
    return Situation(temper=figure.temper, facts=book.relevant(facts))


def _facts_in(books: Iterable[Rulebook]) -> list[str]:
    return [name for book in books for name in book.known_facts]


def open_check(battle: Battle, seat: Seat, check: Check) -> Iterator[ev.Event]:
    book = battle.books.named(check.rules) if check.rules else None
    if isinstance(book, Chart):
        raise Invalid(f"{book.name} is rolled at a call, not a check. Use call.")
    books = [book] if book else [each for each in battle.books if not isinstance(each, Chart)]
    said = declared(check.when, _facts_in(books))
    score = battle.books.score
    if score and not book and said.keys() & score.triggers.keys():
        book = score
    all_due = due(battle)
    rolling = [each for each in all_due if book in (None, battle.books[each.kind])]
    if check.figures is None:
        if fact := battle.books.table.follow_up(said):
            raise Invalid(f"Say which figures are {spoken(fact)}.")
        rolling = [each for each in rolling if seat.runs(each.figure.side)]
    else:
        figures = find(battle, check.figures)
        seat.need_figures(figures)
        ids = {figure.id for figure in figures}
        rolling = [each for each in rolling if each.figure.id in ids]
        if not check.skip and (battle.books.table.follow_up(said) or not rolling):
            rolling = _on_request(battle, figures, book, said)
    if not rolling:
        cure = "" if check.skip else " To check anyway, name the figures."
        raise Illegal(f"No check is due.{cure}")
    yield from _spend_triggers(all_due, rolling)
    if check.skip:
        for kind in dict.fromkeys(each.kind for each in rolling):
            yield ev.Skipped(kind, tuple(each.figure.id for each in rolling if each.kind == kind))
    else:
        cases = _cases(battle, rolling, said, check.modifiers)
        yield ev.Opened(cases, computer=check.dice == "computer")


def _on_request(
    battle: Battle, figures: list[Figure], book: Rulebook | None, said: dict[str, int]
) -> list[Due]:
    table, score = battle.books.table, battle.books.score
    who = named(figure.name for figure in figures)
    if fact := table.follow_up(said):
        if able := [figure for figure in figures if follows(table, figure, fact)]:
            return [Due("table", figure, follow_up=fact) for figure in able]
        after = table.follow_ups[fact].after
        raise Illegal(f"The check when {spoken(fact)} follows only {after}, so not for {who}.")
    if not (able := [figure for figure in figures if figure.state == "fighting"]):
        states = listed(dict.fromkeys(figure.state for figure in figures), "or")
        raise Illegal(f"Only a fighting figure makes this check. {who}: {states}.")
    scored = {f.id for f in able if battle.books.score_of(f) is not None}
    if book is not None and book is score:
        if not scored:
            raise Illegal(f"{who}: no morale score. Give one with set morale=N.")
        able = [figure for figure in able if figure.id in scored]
    if book is table:
        scored.clear()
    checks = [Due("score" if figure.id in scored else "table", figure) for figure in able]
    return sorted(checks, key=lambda each: each.kind != "score")


def _spend_triggers(all_due: list[Due], rolling: list[Due]) -> Iterator[ev.Event]:
    answering = {each.figure.id for each in rolling if each.triggers}
    owing: dict[tuple[str, str], list[int]] = {
        (each.figure.side, trigger): [] for each in rolling for trigger in each.triggers
    }
    for each in all_due:
        for trigger in () if each.figure.id in answering else each.triggers:
            owing.get((each.figure.side, trigger), []).append(each.figure.id)
    for (side, trigger), ids in owing.items():
        yield ev.Spent(side, trigger, tuple(ids))


def _cases(
    battle: Battle, rolling: list[Due], said: dict[str, int], extra: list[str]
) -> tuple[ev.Case, ...]:
    books = [battle.books[kind] for kind in dict.fromkeys(each.kind for each in rolling)]
    if unused := said.keys() - set(_facts_in(books)):
        raise Invalid(f"{listed(sorted(unused))} plays no part in a {books[0].name} check.")
    if extra and books == [battle.books.table]:
        raise Invalid(f"{books[0].name} takes no modifiers. Leave them out, or change the temper.")
    extra = list(modifiers.named(extra, books))
    facts = {side: facts_of(tally, said) for side, tally in tallies(battle).items()}
    groups: dict[tuple[Kind, str, str | int, Situation], list[int]] = {}
    for each in rolling:
        book, figure = battle.books[each.kind], each.figure
        holding = facts[figure.side]
        if each.kind == "table":
            barred = battle.books.table.follow_ups
            holding = {name: count for name, count in holding.items() if name not in barred}
            holding |= {each.follow_up: 1} if each.follow_up else {}
        triggers = [*each.triggers, *(name for name, count in said.items() if count)]
        seen = situation(book, figure, holding, extra, triggers=triggers)
        as_one = book.rolls_for == "band" if isinstance(book, Score) else battle.options.together
        key = (each.kind, figure.side, figure.band if as_one else figure.id, seen)
        groups.setdefault(key, []).append(figure.id)
    return tuple(
        ev.Case(kind, side, tuple(ids), seen) for (kind, side, _, seen), ids in groups.items()
    )


def hirelings(battle: Battle, figures: list[Figure]) -> list[Figure]:
    """Those who would roll at a call."""
    return [f for f in figures if f.role in battle.books.chart.roles and f.state == "fighting"]


def can_be_called(battle: Battle, side: str) -> bool:
    return side not in battle.called and bool(hirelings(battle, battle.sides()[side]))


def call_cases(battle: Battle, side: str, when: Iterable[str] = ()) -> tuple[ev.Case, ...]:
    """What a call on the side would roll now."""
    chart, figures = battle.books.chart, battle.sides()[side]
    if side in battle.called:
        raise Illegal(f"{side} has been called already. Each side can be called once.")
    if not (rolling := hirelings(battle, figures)):
        raise Illegal(f"{side} has no hirelings fighting, so there is nobody to call on.")
    facts = facts_of(tallies(battle)[side], declared(when, chart.known_facts))
    leaders = [f for f in figures if f.role == "leader" and f.modifiers]

    def case(figure: Figure) -> ev.Case:
        above = (leader.modifiers for leader in leaders if leader is not figure)
        return ev.Case("chart", side, (figure.id,), situation(chart, figure, facts, leaders=above))

    return tuple(map(case, rolling))


def open_call(battle: Battle, seat: Seat, call: Call) -> ev.Opened:
    side = find_side(battle, call.side)
    cases = call_cases(battle, side, call.when)
    chart = battle.books.chart
    if declared(call.when, chart.known_facts).keys() - uncounted(battle, [chart]).keys():
        seat.need_host("overrule what the battle has counted")
    enemies = [name for name in battle.sides() if name != side]
    if call.by and not enemies:
        by = text.name(call.by)
    elif call.by or seat.side:
        by = find_side(battle, call.by or seat.side or "")
    elif len(enemies) > 1:
        raise Invalid(f"Say who calls, with --by {listed(enemies, 'or')}.")
    else:
        by = enemies[0] if enemies else f"Enemies of {side}"[: limits.NAME]
    if text.folded(by) == text.folded(side):
        raise Illegal(f"{side} cannot call on its own hirelings. The call is the opponent's.")
    seat.need_side(by)
    computer = call.dice == "computer" and seat.runs(side)
    return ev.Opened(cases, ev.Call(side, by, battle.turn), computer)
