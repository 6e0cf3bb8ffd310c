"""Making the status from a seat's view."""

from collections import Counter

from morale.base.text import spoken
from morale.battle.attitudes import attitude_chart, known
from morale.battle.checks.calls import would_roll
from morale.battle.checks.due import Due, breakdown, due
from morale.battle.command import chain_of_command
from morale.battle.conditions import headcounts, leaderless
from morale.battle.figure import Figure, Stats
from morale.battle.naming import name_ranges
from morale.battle.situations import Situations
from morale.battle.state import Battle
from morale.battle.view import View
from morale.report.question import question
from morale.report.shown import DueCheck, FigureStatus, SideStatus, Status
from morale.rules.chart import Chart
from morale.rules.facts import FACTS, OF_THE_FIGURE


def status(view: View) -> Status:
    battle, situations = view.battle, Situations(view.battle)
    books, options, names = battle.books, battle.options, battle.side_names
    autopilot, call = books.serving("autopilot"), books.serving("call")
    return Status(
        name=view.name,
        entries=view.entries,
        fight=battle.fight,
        turn=battle.turn,
        rules=[book.name for book in books],
        autopilot=books[autopilot].name if autopilot else None,
        call=books[call].name if call else None,
        together=options.together,
        gm=options.gm,
        secret=options.secret,
        opponent=names[options.opponent] if options.opponent else None,
        by_units=battle.by_units,
        sides=_sides(view, situations),
        figures=_figures(view, situations),
        due=_due(view, situations),
        waiting=question(view),
    )


def _due(view: View, situations: Situations) -> list[DueCheck]:
    battle = situations.battle
    checks = [each for each in due(battle) if view.sees_into(each.figure.side)]
    alike = Counter((each.figure.band, each.book, each.why) for each in checks)
    by_units = battle.by_units

    def shown(check: Due) -> DueCheck:
        figure, book = check.figure, battle.books[check.book]
        whole = alike[figure.band, check.book, check.why] >= len(
            situations.bands.get(figure.band, ())
        )
        unit = battle.bands[figure.band].name if by_units and whole else ""
        side = battle.side_names[figure.side]
        return DueCheck(figure.name, check.why, side, book.name, check.lapses, unit)

    return list(map(shown, checks))


def _conditions(situations: Situations, figure: Figure) -> dict[str, str]:
    """Those of the figure's side that hold, and that some rulebook watches; each with its words."""
    found: dict[str, str] = {}
    for book in situations.battle.books:
        watched = {each.fact for each in book.occasions if each.trigger}
        for fact in watched.union(book.columns if isinstance(book, Chart) else ()):
            count = book.counts.get(fact)
            of_the_side = count.over == "side" if count else fact in FACTS.keys() - {*OF_THE_FIGURE}
            if of_the_side and not book.is_number(fact) and situations.fact(book, figure, fact):
                found.setdefault(fact, book.fact_words(fact))
    order = {fact: place for place, fact in enumerate(FACTS)}
    return dict(sorted(found.items(), key=lambda each: (order.get(each[0], len(order)), each[0])))


def _sides(view: View, situations: Situations) -> list[SideStatus]:
    battle = situations.battle
    books, counts, by_units = battle.books, headcounts(battle), battle.by_units
    has_autopilot, has_call = books.serving("autopilot"), books.serving("call")
    scores = books.scores.values()

    def side_status(side: int, figures: list[Figure]) -> SideStatus:
        anyone = Figure(id=0, name="", side=side, band=0)  # since all of it may have deserted
        conditions = _conditions(situations, anyone) if counts[side].strength or figures else {}
        loyal = [figure for figure in figures if battle.home(figure) == side]
        bands = {figure.band for figure in figures if not figure.absent}
        unscored = (f for f in figures if not any(situations.can_roll(b, f) for b in scores))
        unscored = (f for f in unscored if not f.loyalty and view.sees_into(side))
        return SideStatus(
            id=side,
            name=battle.side_names[side],
            conditions=list(conditions),
            called=bool(has_call) and side in battle.called,
            hirelings=len(would_roll(battle, figures)),
            in_the_fight=sum(figure.in_the_fight for figure in figures),
            figures=len(figures),
            turncoats=len(figures) - len(loyal),
            gone_over=counts[side].strength - sum(not figure.absent for figure in loyal),
            leaderless=bool(has_autopilot) and leaderless(counts[side], figures),
            no_score=[figure.name for figure in unscored] if scores else [],
            words=list(conditions.values()),
            units=[len(bands & situations.bands.keys()), len(bands)] if by_units else None,
        )

    return [side_status(*each) for each in battle.sides().items()]


def _figures(view: View, situations: Situations) -> list[FigureStatus]:
    battle, found = situations.battle, []
    books, command, following = battle.books, chain_of_command(battle), _following(battle)
    table, has_autopilot = books.table, books.serving("autopilot")
    chart = None if view.is_partial else attitude_chart(battle)
    for figure in battle.figures.values():
        above, (orders, on_autopilot, cause) = (
            battle.figures.get(figure.commander or 0),
            command[figure.id],
        )
        scores = (situations.own_score(book, figure) for book in books.scores.values())
        shown = FigureStatus(
            **{field: getattr(figure, field) for field in Stats.__struct_fields__},
            side=battle.side_names[figure.side],
            band=battle.bands[figure.band].name,
            commander=above.name if above else None,
            absent=figure.absent,
            commands=following.get(figure.id, []),
            score=next((score for score in scores if score is not None), None),
        )
        shown.modifiers, shown.marks = list(figure.modifiers), list(figure.marks)
        shown.temper, shown.orders = books.temper_of(figure), orders
        shown.deeds, shown.may_be = list(figure.deeds), None
        if chart and figure.role in chart.roles:
            shown.may_be, shown.known = known(situations, chart, figure)
        if not view.sees_into(figure.side):
            shown.veiled, shown.temper, shown.score = True, None, None
        if table and shown.temper and shown.temper != table.default_temper:
            shown.unusual_temper = shown.temper
        if has_autopilot and on_autopilot and figure.in_the_fight:
            shown.breakdown = breakdown(orders)
            shown.because = _amiss(battle.figures[cause], figure) if cause else ""
        if figure.fell_from and figure.hp:
            shown.rises_at = figure.wounds - figure.hp + 1
        if last := figure.last_outcome:
            outcome = books[last.book].outcomes[last.outcome]
            lasts = last.turn == battle.turn or figure.state != "fighting"
            if lasts and outcome.state == figure.state:
                shown.doing, shown.says = books[last.book].words(last.outcome), outcome.says
        found.append(shown)
    return found


def _following(battle: Battle) -> dict[int, list[str]]:
    """For each commander, its followers: by their band's name, if that is all of the band."""
    sizes = Counter(figure.band for figure in battle.figures.values())
    bands: dict[tuple[int, int], list[str]] = {}
    for figure in battle.figures.values():
        if figure.commander in battle.figures and figure.commander:
            bands.setdefault((figure.commander, figure.band), []).append(figure.name)
    found: dict[int, list[str]] = {}
    for (commander, band), names in bands.items():
        is_whole = 1 < len(names) == sizes[band]
        found.setdefault(commander, []).append(
            battle.bands[band].name if is_whole else name_ranges(names)
        )
    return found


def _amiss(commander: Figure, follower: Figure) -> str:
    if commander.side != follower.side:
        return f"{commander.name} has gone over"
    state = spoken(commander.orders) if commander.state == "fighting" else commander.state
    return f"{commander.name} {'has' if state == 'surrendered' else 'is'} {state}"
