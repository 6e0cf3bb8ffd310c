"""Opening a check: who rolls, on which rulebook, and with what facts and modifiers."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from morale.base.refusal import Illegal, Invalid
from morale.base.text import listed, spoken
from morale.battle import events as ev
from morale.battle.actions import Check
from morale.battle.attitudes import terms_of_hire
from morale.battle.checks.due import Due, answered, due, follows
from morale.battle.conditions import uncounted
from morale.battle.draft import Draft, effects
from morale.battle.figure import Figure
from morale.battle.naming import find, name_ranges
from morale.battle.options import LOYALTY, book_for_check
from morale.battle.scores import Scores
from morale.battle.situations import Situations, as_one
from morale.battle.state import Answered, Battle
from morale.rules import modifiers
from morale.rules.book import Rulebook
from morale.rules.chart import Chart
from morale.rules.facts import declared
from morale.rules.score import Score
from morale.rules.steps import Situation
from morale.rules.table import Table
from morale.rules.triggers import Occasion


def open_check(draft: Draft, check: Check) -> bool:
    """False if there is nothing to roll: it was skipped, or only brought a rulebook in."""
    battle = draft.battle
    check = replace(check, rules=check.rules or _for_retainers(draft, check))
    usual = [id for id, book in battle.books.items() if book.is_usual]
    books = [book_for_check(draft, check.rules)] if check.rules else usual
    if check.rules and battle.books[books[0]].tests_the_mind:
        draft.seat.need_to_know(battle, "test a hireling")
    said = _declared(draft, [battle.books[id] for id in books], check.when)
    # A fact that is a trigger, or a follow-up, says which rulebook is meant.
    meant = [id for id in books if said.keys() & battle.books[id].triggers.keys()]
    books = meant or [id for id in books if _follow_up(battle.books[id], said)][:1] or books
    situations, all_due = Situations(battle, said), due(battle)
    if not (rolling := _who_rolls(draft, check, books, situations, all_due)):
        if draft.events and not (said or check.modifiers or isinstance(check.dice, list)):
            return False
        cure = "" if check.skip else " To check anyway, name the figures."
        raise Illegal(f"No check is due.{cure}")
    rolling = _with_their_bands(situations, rolling)
    _answer_triggers(draft, all_due, rolling)
    if check.skip:
        draft.seat.need_host("skip a check that is due")
        _skip(draft, rolling)
    else:
        rolls = _rolls(situations, rolling, check.modifiers)
        computer = check.dice == "computer" and all(draft.seat.rolls(battle, r) for r in rolls)
        draft.add(ev.Opened(rolls, computer=computer, effects=terms_of_hire(battle, rolls)))
    return not check.skip


def _for_retainers(draft: Draft, check: Check) -> str | None:
    """A check of retainers alone, with nothing due and no morale among them, is of loyalty."""
    battle = draft.battle
    if check.figures is None or check.skip:
        return None
    named = {f.id: f for f in find(battle, check.figures) if f.state == "fighting"}
    situations, scores = Situations(battle), battle.books.scores.values()
    # A seat that cannot see loyalty must not learn of it here, so any hireling may have one.
    is_dark = draft.seat.is_kept_in_the_dark(battle)
    retainers = (f.role == "hireling" and scores if is_dark else f.loyalty for f in named.values())
    if not any(retainers) or any(
        situations.can_roll(book, figure) for book in scores for figure in named.values()
    ):
        return None
    if any(each.figure.id in named for each in due(battle)):
        return None
    draft.seat.need_to_know(battle, "test a hireling")
    own = (book.name for book in battle.books if isinstance(book, Score) and book.tests_the_mind)
    return next(own, LOYALTY)


def _declared(draft: Draft, books: list[Rulebook], when: list[str]) -> dict[str, int]:
    of_scores = score_conditions(draft.battle, draft.battle.figures.values()) if when else {}
    said = declared(when, [*_facts_in(books), *of_scores])
    if said.keys() - uncounted(draft.battle, books).keys() - of_scores.keys():
        draft.seat.need_host("overrule what the battle has counted")
    return said


def score_conditions(battle: Battle, figures: Iterable[Figure]) -> dict[str, str]:
    """The facts to declare that would give these figures another score, each with its words."""
    scores = Scores(battle)
    found = (each for figure in figures for each in scores.to_declare(figure))
    return {each.fact: f"{each.words.capitalize()} (morale {each.score})" for each in found}


def _who_rolls(
    draft: Draft, check: Check, books: list[int], situations: Situations, all_due: list[Due]
) -> list[Due]:
    battle = draft.battle
    rolling = [each for each in all_due if each.book in books]
    if check.rules and battle.books[books[0]].serves_as == "autopilot":
        # Another autopilot stands in for the battle's own.
        standing_in = [each for each in all_due if each.occasions == (Occasion("autopilot"),)]
        rolling += [e._replace(book=books[0]) for e in standing_in if e.book != books[0]]
        if books[0] != battle.books.serving("autopilot"):
            draft.seat.need_host("roll on another autopilot than the battle's own")
    follow_up = _follow_up(battle.books[books[0]], situations.declared) if books else None
    if check.figures is None:
        if follow_up:
            raise Invalid(f"Say which figures are {spoken(follow_up)}.")
        return [each for each in rolling if draft.seat.runs(battle, each.figure.side)]
    figures = find(battle, check.figures)
    draft.seat.need_figures(battle, figures)
    ids = {figure.id for figure in figures}
    rolling = [each for each in rolling if each.figure.id in ids]
    if check.skip:
        return rolling
    if follow_up:
        return _following_up(battle, figures, books[0], follow_up)
    if not check.rules:
        books = [id for id in books if battle.books[id].serves_as != "call"]
    # A trigger that players declare is for all whom they name, due or not.
    is_declared = any(situations.declared.keys() & battle.books[id].triggers for id in books)
    if rolling and not is_declared:
        return rolling
    owing = {each.figure.id for each in rolling}
    others = [f for f in figures if f.id not in owing]
    if rolling and not on_request(situations, others, books):
        return rolling
    rolling += _requested(draft, situations, others, books)
    return sorted(rolling, key=lambda each: (each.book not in battle.books.scores, each.figure.id))


def _follow_up(book: Rulebook, said: Iterable[str]) -> str | None:
    return book.follow_up(said) if isinstance(book, Table) else None


def _following_up(battle: Battle, figures: list[Figure], book: int, fact: str) -> list[Due]:
    if able := [figure for figure in figures if follows(battle, book, figure, fact)]:
        return [Due(book, figure, (Occasion("hit", fact),)) for figure in able]
    table, who = battle.books[book], name_ranges(figure.name for figure in figures)
    assert isinstance(table, Table)
    after = table.follow_ups[fact].after
    raise Illegal(f"The check when {spoken(fact)} follows only {after}, so not for {who}.")


def on_request(situations: Situations, figures: list[Figure], books: list[int]) -> list[Due]:
    """Each rolls against its score. One with none rolls on the autopilot only if named alone."""
    rulebooks = situations.battle.books
    scores = [id for id in books if id in rulebooks.scores]
    others = [] if scores and len(figures) > 1 else [id for id in books if id not in scores]
    checks: dict[int, Due] = {}
    for id in scores + others:
        for figure in figures:
            if figure.state == "fighting" and situations.can_roll(rulebooks[id], figure):
                checks.setdefault(figure.id, Due(id, figure))
    return list(checks.values())


def _requested(
    draft: Draft, situations: Situations, figures: list[Figure], books: list[int]
) -> list[Due]:
    battle, who = draft.battle, name_ranges(figure.name for figure in figures)
    if not books:
        raise Illegal("This battle has only the call. Name a rulebook to check with.")
    if not (able := [figure for figure in figures if figure.state == "fighting"]):
        states = listed(dict.fromkeys(figure.state for figure in figures), "or")
        raise Illegal(f"Only a fighting figure makes this check. {who}: {states}.")
    checks = on_request(situations, figures, books)
    rolling = {each.figure.id for each in checks}
    if passed_over := name_ranges(figure.name for figure in able if figure.id not in rolling):
        chart = battle.books[books[0]]
        why = (
            f"only a {listed(chart.roles, 'or')} rolls"
            if isinstance(chart, Chart)
            else f"no {getattr(chart, 'score_from', 'morale')} score"
        )
        if not checks:
            raise Illegal(f"{passed_over}: {why}. To roll otherwise, name a rulebook.", "rules")
        draft.notes.append(f"Passed over ({why}): {passed_over}.")
    for each in checks:
        if what := for_the_host(battle, each.book, each.figure, situations.declared):
            draft.seat.need_host(what)
    return checks


def for_the_host(battle: Battle, book: int, figure: Figure, said: Iterable[str] = ()) -> str | None:
    """What a side would gain by a check that is not due, if anything."""
    rulebook = battle.books[book]
    if rulebook.serves_as == "call":
        return "roll for loyalty outside the call"
    if any(
        name in rulebook.triggers and rulebook.trigger(name).fires == "each-time" for name in said
    ):
        return None
    if figure.last_turn_checked.get(book) == battle.turn:
        return f"roll again for {figure.name}, who has checked this turn"
    if isinstance(rulebook, Score) and rulebook.passes and figure.role not in rulebook.on_request:
        return "make this check when none is due, since passes end a band's checks"
    return None


def _with_their_bands(situations: Situations, rolling: list[Due]) -> list[Due]:
    """Where a band rolls as one, a check on any of it is a check on all of it."""
    books, have = situations.battle.books, {(each.book, each.figure.id) for each in rolling}
    bands = {(e.book, e.figure.band): e for e in rolling if as_one(books[e.book], e.figure)}
    return rolling + [
        each._replace(figure=figure)
        for (book, band), each in bands.items()
        for figure in situations.bands.get(band, ())
        if figure.state == each.figure.state and as_one(books[book], figure)
        if (book, figure.id) not in have
    ]


def _answer_triggers(draft: Draft, all_due: list[Due], rolling: list[Due]) -> None:
    """Those that fire once. Whoever was due for one, and does not roll now, still owes it."""

    def once(check: Due) -> list[Answered]:
        book, fired = draft.battle.books[check.book], check.occasions
        return [answered(check.book, book, o, check.figure) for o in fired if o.on == "fact"]

    answering = {(each.book, each.figure.id) for each in rolling}
    owing: dict[Answered, list[int]] = {key: [] for each in rolling for key in once(each)}
    for each in all_due:
        for key in () if (each.book, each.figure.id) in answering else once(each):
            owing.get(key, []).append(each.figure.id)
    for key, ids in owing.items():
        draft.add(ev.TriggerAnswered(key.book, key.trigger, key.side, tuple(ids), key.within))


def _skip(draft: Draft, skipping: list[Due]) -> None:
    for book in dict.fromkeys(each.book for each in skipping):
        figures = [each.figure for each in skipping if each.book == book]
        settled = effects(figures, partial(Figure.settle_check, book=book, turn=draft.battle.turn))
        draft.add(ev.Skipped(book, tuple(figure.id for figure in figures), effects=settled))


def _facts_in(books: Iterable[Rulebook]) -> list[str]:
    return [name for book in books for name in book.known_facts]


def _rolls(
    situations: Situations, rolling: list[Due], extra: list[str]
) -> tuple[ev.GroupRoll, ...]:
    """Figures of a band that rolls together share a roll, if nothing else tells them apart."""
    battle, said = situations.battle, situations.declared
    books = [battle.books[id] for id in dict.fromkeys(each.book for each in rolling)]
    of_scores = score_conditions(battle, (each.figure for each in rolling)) if said else {}
    if unused := said.keys() - {*_facts_in(books), *of_scores}:
        raise Invalid(f"{listed(sorted(unused))} plays no part in this check. Leave it out.")
    if extra and all(isinstance(book, Table) for book in books):
        raise Invalid(f"{books[0].heading} takes no modifiers. Change the temper instead.")
    extra = list(modifiers.recognised(extra, books))
    together: dict[tuple[int, bool, int], list[Due]] = {}
    for each in rolling:
        one = as_one(battle.books[each.book], each.figure)
        key = each.book, one, each.figure.band if one else each.figure.id
        together.setdefault(key, []).append(each)
    groups: dict[tuple[int, bool, int, Situation], list[Figure]] = {}
    for (id, *_), checks in together.items():
        book, figures = battle.books[id], [each.figure for each in checks]
        triggers = {*(n for each in checks for n in each.triggers), *filter(said.get, said)}
        follow_up = next((each.fact for each in checks[0].occasions if each.on == "hit"), None)
        seen = situations.of(id, figures, triggers, follow_up, extra)
        first = figures[0]
        shared = (
            battle.options.together if isinstance(book, Table) else not book.rolls_alone(first.role)
        )
        by_side = isinstance(book, Score) and book.rolls_for == "side"
        group = first.id if not shared else first.side if by_side else first.band
        groups.setdefault((id, shared, group, seen), []).extend(figures)
    by_units = battle.by_units

    def roll(book: int, figures: list[Figure], seen: Situation) -> ev.GroupRoll:
        band, ids = figures[0].band, tuple(sorted(figure.id for figure in figures))
        is_whole = len(ids) >= len(situations.bands.get(band, ()))
        is_unit = by_units and is_whole and all(figure.band == band for figure in figures)
        return ev.GroupRoll(book, figures[0].side, ids, seen, battle.bands[band].name * is_unit)

    return tuple(roll(book, figures, seen) for (book, *_, seen), figures in groups.items())
