"""Opening a check: who rolls, on which rulebook, and with what facts and modifiers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from morale.base.refusal import Illegal, Invalid, at
from morale.base.text import listed, spoken
from morale.battle import events as ev
from morale.battle.actions import Check
from morale.battle.checks.due import Due, can_roll, due, follows
from morale.battle.conditions import facts_of, headcounts, uncounted
from morale.battle.draft import Draft, effects
from morale.battle.figure import Figure
from morale.battle.naming import find, name_ranges
from morale.battle.options import book_for_check
from morale.battle.state import Battle
from morale.rules import modifiers
from morale.rules.book import Occasion, Rulebook
from morale.rules.chart import Chart
from morale.rules.facts import declared
from morale.rules.score import Score
from morale.rules.steps import Situation
from morale.rules.table import Table


def open_check(draft: Draft, check: Check) -> bool:
    """False if there is nothing to roll: it was skipped, or only brought a rulebook in."""
    battle = draft.battle
    if check.rules:
        books = [book_for_check(draft, check.rules)]
    else:
        books = [
            id for id, book in battle.books.items() if book.serves_as != "call" or book.triggers
        ]
    said = declared(check.when, _facts_in(battle.books[id] for id in books))
    if said.keys() - uncounted(battle, [battle.books[id] for id in books]).keys():
        draft.seat.need_host("overrule what the battle has counted")
    # A fact that is a trigger, or a follow-up, says which rulebook is meant.
    meant = [id for id in books if said.keys() & battle.books[id].triggers.keys()]
    books = meant or [id for id in books if _follow_up(battle.books[id], said)][:1] or books
    all_due = due(battle)
    rolling = _who_rolls(draft, check, books, said, all_due)
    if (
        not rolling
        and draft.events
        and not (said or check.modifiers or isinstance(check.dice, list))
    ):
        return False
    if not rolling:
        cure = "" if check.skip else " To check anyway, name the figures."
        raise Illegal(f"No check is due.{cure}")
    _answer_triggers(draft, all_due, rolling)
    if check.skip:
        draft.seat.need_host("skip a check that is due")
        _skip(draft, rolling)
    else:
        rolls = _rolls(draft, rolling, said, check.modifiers)
        draft.add(ev.Opened(rolls, computer=check.dice == "computer"))
    return not check.skip


def _who_rolls(
    draft: Draft, check: Check, books: list[int], said: dict[str, int], all_due: list[Due]
) -> list[Due]:
    battle = draft.battle
    rolling = [each for each in all_due if each.book in books]
    if check.rules and battle.books[books[0]].serves_as == "autopilot":
        # Another autopilot stands in for the battle's own.
        standing_in = [each for each in all_due if each.occasions == (Occasion("turn"),)]
        rolling += [e._replace(book=books[0]) for e in standing_in if e.book != books[0]]
        if books[0] != battle.books.serving("autopilot"):
            draft.seat.need_host("roll on another autopilot than the battle's own")
    follow_up = _follow_up(battle.books[books[0]], said) if books else None
    if check.figures is None:
        if follow_up:
            raise Invalid(f"Say which figures are {spoken(follow_up)}.")
        return [each for each in rolling if draft.seat.runs(each.figure.side)]
    figures = find(battle, check.figures)
    draft.seat.need_figures(battle, figures)
    ids = {figure.id for figure in figures}
    rolling = [each for each in rolling if each.figure.id in ids]
    if follow_up and not check.skip:
        return _following_up(battle, figures, books[0], follow_up)
    if not check.rules:
        books = [id for id in books if battle.books[id].serves_as != "call"]
    return rolling if rolling or check.skip else _on_request(draft, figures, books)


def _follow_up(book: Rulebook, said: Iterable[str]) -> str | None:
    return book.follow_up(said) if isinstance(book, Table) else None


def _following_up(battle: Battle, figures: list[Figure], book: int, fact: str) -> list[Due]:
    if able := [figure for figure in figures if follows(battle, book, figure, fact)]:
        return [Due(book, figure, (Occasion("hit", fact),)) for figure in able]
    table, who = battle.books[book], name_ranges(figure.name for figure in figures)
    assert isinstance(table, Table)
    after = table.follow_ups[fact].after
    raise Illegal(f"The check when {spoken(fact)} follows only {after}, so not for {who}.")


def _on_request(draft: Draft, figures: list[Figure], books: list[int]) -> list[Due]:
    """Each rolls against its score if it has one, and else on the autopilot."""
    rulebooks, who = draft.battle.books, name_ranges(figure.name for figure in figures)
    if not books:
        raise Illegal("This battle has only the call. Name a rulebook to check with.")
    if not (able := [figure for figure in figures if figure.state == "fighting"]):
        states = listed(dict.fromkeys(figure.state for figure in figures), "or")
        raise Illegal(f"Only a fighting figure makes this check. {who}: {states}.")
    checks: dict[int, Due] = {}
    for id in sorted(books, key=lambda id: (id not in rulebooks.scores, id)):
        for figure in able:
            if can_roll(rulebooks[id], figure):
                checks.setdefault(figure.id, Due(id, figure))
    if not checks and isinstance(chart := rulebooks[books[0]], Chart):
        raise Illegal(f"Only a {listed(chart.roles, 'or')} makes this roll, so not {who}.")
    if not checks:
        raise Illegal(f"{who}: no morale score. Set one first.")
    for each in checks.values():
        if what := for_the_host(draft.battle, each.book, each.figure):
            draft.seat.need_host(what)
    return list(checks.values())


def for_the_host(battle: Battle, book: int, figure: Figure) -> str | None:
    """What a side would gain by a check that is not due, if anything."""
    rulebook = battle.books[book]
    if rulebook.serves_as == "call":
        return "roll for loyalty outside the call"
    if figure.last_turn_checked.get(book) == battle.turn:
        return f"roll again for {figure.name}, who has checked this turn"
    if isinstance(rulebook, Score) and rulebook.passes and figure.role not in rulebook.on_request:
        return "make this check when none is due, since passes end a band's checks"
    return None


def _answer_triggers(draft: Draft, all_due: list[Due], rolling: list[Due]) -> None:
    answering = {(each.book, each.figure.id) for each in rolling if each.triggers}
    owing: dict[tuple[int, str, int], list[int]] = {
        (each.book, trigger, each.figure.side): [] for each in rolling for trigger in each.triggers
    }
    for each in all_due:
        for trigger in () if (each.book, each.figure.id) in answering else each.triggers:
            owing.get((each.book, trigger, each.figure.side), []).append(each.figure.id)
    for (book, trigger, side), ids in owing.items():
        draft.add(ev.TriggerAnswered(book, trigger, side, tuple(ids)))


def _skip(draft: Draft, skipping: list[Due]) -> None:
    for book in dict.fromkeys(each.book for each in skipping):
        figures = [each.figure for each in skipping if each.book == book]
        settled = effects(figures, partial(Figure.settle_check, book=book, turn=draft.battle.turn))
        draft.add(ev.Skipped(book, tuple(figure.id for figure in figures), effects=settled))


def _facts_in(books: Iterable[Rulebook]) -> list[str]:
    return [name for book in books for name in book.known_facts]


def _rolls(
    draft: Draft, rolling: list[Due], said: dict[str, int], extra: list[str]
) -> tuple[ev.GroupRoll, ...]:
    """Figures of a band that rolls as one share a roll, if nothing else tells them apart."""
    battle = draft.battle
    books = [battle.books[id] for id in dict.fromkeys(each.book for each in rolling)]
    if unused := said.keys() - set(_facts_in(books)):
        raise Invalid(f"{listed(sorted(unused))} plays no part in a {books[0].name} check.")
    if extra and all(isinstance(book, Table) for book in books):
        raise Invalid(f"{books[0].name} takes no modifiers. Leave them out, or change the temper.")
    extra = list(modifiers.recognised(extra, books))
    facts = {side: facts_of(count, said) for side, count in headcounts(battle).items()}
    leaders = {side: leaders_of(figures) for side, figures in battle.sides().items()}
    groups: dict[tuple[int, int, int, Situation], list[int]] = {}
    for each in rolling:
        book, figure = battle.books[each.book], each.figure
        holding = facts[figure.side]
        if isinstance(book, Table):  # a follow-up is only for those whom it follows
            holding = {name: n for name, n in holding.items() if name not in book.follow_ups}
            holding |= {occasion.fact: 1 for occasion in each.occasions if occasion.on == "hit"}
        triggers = [*each.triggers, *(name for name, count in said.items() if count)]
        seen = situation(battle, each.book, figure, holding, extra, leaders[figure.side], triggers)
        group = figure.band if _rolls_as_one(battle, book) else figure.id
        groups.setdefault((each.book, figure.side, group, seen), []).append(figure.id)
    return tuple(
        ev.GroupRoll(book, side, tuple(ids), seen) for (book, side, _, seen), ids in groups.items()
    )


def _rolls_as_one(battle: Battle, book: Rulebook) -> bool:
    if isinstance(book, Score):
        return book.rolls_for == "band"
    return isinstance(book, Table) and battle.options.together


def leaders_of(figures: list[Figure]) -> list[Figure]:
    """The leaders whose modifiers count on a chart. Two of each like set are enough to ask."""
    alike: dict[tuple[str, ...], list[Figure]] = {}
    for figure in figures:
        if figure.role == "leader" and figure.modifiers:
            alike.setdefault(tuple(figure.modifiers), []).append(figure)
    return [leader for same in alike.values() for leader in same[:2]]


def situation(
    battle: Battle,
    book: int,
    figure: Figure,
    facts: Mapping[str, int],
    extra: Sequence[str] = (),
    leaders: Iterable[Figure] = (),
    triggers: Sequence[str] = (),
) -> Situation:
    """What this rulebook needs to know about the figure, and nothing more."""
    rulebook = battle.books[book]
    holding = rulebook.relevant({"wounded": figure.wounds > 0, **facts})
    if isinstance(rulebook, Table):
        with at(f"{figure.name}, on {rulebook.name}"):
            return Situation(rulebook.temper(figure.fight_temper or figure.temper), holding)
    own = [*figure.modifiers, *extra]
    if isinstance(rulebook, Chart):
        above = (leader.modifiers for leader in leaders if leader is not figure)
        standing = modifiers.standing(rulebook, own, above)
        return Situation(facts=holding, modifiers=standing, attitude=figure.attitude)
    assert isinstance(rulebook, Score)
    counts_passes = rulebook.passes and figure.role not in rulebook.on_request
    return Situation(
        facts=holding,
        triggers=tuple(name for name in rulebook.triggers if name in triggers),
        modifiers=modifiers.standing(rulebook, own),
        score=rulebook.score(figure.morale, figure.hd),
        passes=figure.passes.get(book, 0) if counts_passes else 0,
    )
