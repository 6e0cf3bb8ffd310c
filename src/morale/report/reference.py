"""A rulebook laid out as tables, with its odds: for the terminal, the page and the printer."""

from collections.abc import Iterator
from typing import NamedTuple

from morale.base.text import listed, percent, spoken
from morale.rules.book import Rulebook, SecondRoll
from morale.rules.chart import Chart
from morale.rules.dice import Dice, Spans, label
from morale.rules.facts import FACTS
from morale.rules.odds import result_odds
from morale.rules.score import Score
from morale.rules.steps import Situation
from morale.rules.table import Table
from morale.rules.triggers import LossCount


class Section(NamedTuple):
    title: str
    head: list[str]
    rows: list[list[str]]
    notes: tuple[str, ...] = ()


def sections(book: Rulebook) -> list[Section]:
    own: Iterator[Section] = iter(())
    if isinstance(book, Table):
        own = _table(book)
    elif isinstance(book, Chart):
        own = _chart(book)
    elif isinstance(book, Score):
        own = _row(book) if book.row else _score(book)
    modifiers = [_modifier(book, name) for name in book.modifiers]
    outcomes = [
        [
            book.words(name) + (f" ({spoken(each.result)})" if each.result else ""),
            " ".join([each.says, *(f"({fact}) {s}" for fact, s in each.says_when.items())]),
        ]
        for name, each in book.outcomes.items()
    ]
    shared = [
        _triggers(book),
        Section(
            "What is counted", [], [[name, _count(each)] for name, each in book.counts.items()]
        ),
        Section("Marks", [], [[name, book.mark(name).says] for name in book.marks]),
        Section("Modifiers", [], modifiers),
        Section("Facts that players declare", [], [list(pair) for pair in book.facts.items()]),
        Section("What the figure does", [], outcomes),
    ]
    first, *rest = (section for section in (*own, *shared) if section.rows)
    return [first._replace(notes=(rolled_when(book), *first.notes)), *rest]


def rolled_when(book: Rulebook) -> str:
    """Its occasions, in a sentence."""
    words = {
        "autopilot": "each turn for a figure out of command",
        "temptation": f"when a {listed(book.roles, 'or')} is tempted",
        "hit": "when a follow-up says",
        "call": f"once a fight for each {listed(book.roles, 'or')} when the opponent calls",
    }
    occasions = dict.fromkeys(words.get(each.on, "when a trigger fires") for each in book.occasions)
    return f"Rolled {'; '.join([*occasions, 'or on request' if occasions else 'on request'])}."


_FIRES = {
    "once": "once",
    "each-loss": "after each new loss",
    "each-turn": "each turn",
    "turn-start": "as each turn begins",
    "each-time": "each time",
}


def _triggers(book: Rulebook) -> Section:
    rows = []
    for name in book.triggers:
        trigger = book.trigger(name)
        fact = trigger.fact or name
        what = "declared" if fact in book.facts else book.fact_words(fact)
        ousts = f", in place of {listed(trigger.in_place_of)}" if trigger.in_place_of else ""
        rows.append(
            [
                name,
                f"{trigger.adds:+}" if trigger.adds else "",
                f"{what}; {_FIRES[trigger.fires]}{ousts}",
            ]
        )
    spared = [f"A {listed(book.on_request, 'or')} rolls only on request."] * bool(book.on_request)
    return Section("Triggers", [], rows, ("Those that fire together make one check.", *spared))


def _count(count: LossCount) -> str:
    whose = {"lone-figure": "a figure that rolls alone"}.get(count.over, f"the {count.over}")
    what = (
        "hit points"
        if "figure" in count.over
        else "leaders"
        if count.only == "leaders"
        else count.of
    )
    amount = (
        "how many"
        if count.lost is None
        else f"{count.lost}{'' if 'over' in str(count.lost) else ' or more'}"
    )
    lost = ("down" if count.only == "down" else "lost") + (
        " this turn" if count.within == "turn" else ""
    )
    one = (
        "; for a band of one, of its hit points"
        if count.over == "band" and isinstance(count.lost, str)
        else ""
    )
    return f"{amount} of the {what} of {whose} {lost}{one}"


def _modifier(book: Rulebook, name: str) -> list[str]:
    modifier = book.modifier(name)
    value = f"{modifier.value:+} each" if book.is_number(name) else f"{modifier.value:+}"
    group = f"one of group {modifier.group}" if modifier.group else ""
    counted = f"counted: {book.fact_words(name)}" if name in FACTS or name in book.counts else ""
    return [name, value, "; ".join(filter(None, [counted, group]))]


def _odds(book: Rulebook, first: str, rows: dict[str, Situation], note: str) -> Section:
    table = [[name, *map(percent, result_odds(book, s).values())] for name, s in rows.items()]
    return Section("Odds", [first, *map(spoken, book.results)], table, (note,) if note else ())


def _runs(book: Rulebook, row: list[str] | dict[str, str], dice: Dice) -> str:
    runs: list[tuple[int, int, str]] = []
    for low, high, outcome in Spans(row, dice.totals).rows:
        start = runs.pop()[0] if runs and runs[-1][2] == outcome else low
        runs.append((start, high, outcome))
    return ", ".join(f"{label(low, high)}\u00a0{book.words(name)}" for low, high, name in runs)


def _second(book: Rulebook, second: SecondRoll) -> str:
    dice, when = Dice.for_check(second.dice), f" with {second.when}" if second.when else ""
    return f"on {book.words(second.on)}{when}, roll {dice}: {_runs(book, second.roll, dice)}"


def _table(book: Table) -> Iterator[Section]:
    notes = []
    for name, temper in book.tempers.items():
        if temper.pick:
            between = f"{book.words(temper.offer)} or the roll" if temper.offer else "two rolls"
            who = "player picks the better" if temper.pick == "player" else "GM picks the worse"
            notes.append(f"{name}: the {who} of {between}.")
    notes += [f"{name}: {_second(book, second)}" for name, second in book.second_roll.items()]
    for fact, each in book.follow_ups.items():
        again = f", again for as long as it gives {book.words(each.again)}" if each.again else ""
        notes.append(f"{fact} after {book.words(each.after)}: check as {each.temper}{again}")
    notes += [f"{alias} counts as {temper}." for alias, temper in book.aliases.items()]
    rows = [[name, _runs(book, each.roll, book.main_dice)] for name, each in book.tempers.items()]
    yield Section("By temper", ["temper", str(book.main_dice)], rows, (*notes,))
    situations = {name: Situation(temper=name) for name in book.tempers}
    for name, second in book.second_roll.items():
        if second.when:
            situations[f"{name}, {second.when}"] = Situation(name, ((second.when, 1),))
    situations |= {fact: Situation(facts=((fact, 1),)) for fact in book.follow_ups}
    picks = any(temper.pick for temper in book.tempers.values())
    note = f"With nobody to ask, best to worst is {', '.join(book.best_first)}." if picks else ""
    yield _odds(book, "temper", situations, note)


def _chart(book: Chart) -> Iterator[Section]:
    rows = [
        [f"{totals} {row.attitude}", *map(book.words, row.cells)]
        for totals, row in book.rows.labelled()
    ]
    worst = f"the worst stands: {', then '.join(map(book.words, book.worst_first[:-1]))}"
    notes = [
        "A total off either end of the chart reads as that end.",
        "Where several conditions hold, "
        + (worst if book.reading == "worst" else "the rightmost stands")
        + ".",
    ]
    if book.spares:
        notes.append(f"While {book.spares} holds, a row that it leaves alone is left alone.")
    yield Section("By condition", [f"{book.main_dice} + modifiers", *book.columns], rows, (*notes,))
    situations = {name: Situation(facts=((name, 1),)) for name in book.columns}
    yield _odds(book, "condition", situations, "For one figure, with no modifiers.")


def _row(book: Score) -> Iterator[Section]:
    rows = [[totals, book.words(outcome)] for totals, outcome in book.failures.labelled()]
    notes = ("Modifiers go on the roll. A total off either end reads as that end.",)
    yield Section(f"Each {book.rolls_for} rolls {book.main_dice}", [], rows, notes)
    shifts = {f"{n:+}": Situation(modifiers=(("", n),), score=0) for n in range(-2, 3)}
    yield _odds(book, "modifier", shifts, "")


def _score(book: Score) -> Iterator[Section]:
    against = f"its {book.score_from} score" if book.target is None else str(book.target)
    way = "at most" if book.holds == "at-most" else "at least"
    rows = [[f"{way} {against}", book.words(book.passed)]]
    for index, (low, high, outcome) in enumerate(book.failures.rows):
        span = f"{high} or less" if index == 0 and book.fail_by == "total" else label(low, high)
        how = f"missed by {span}" if book.fail_by == "margin" else f"missed, with a total of {span}"
        rows.append([how if book.failures.rows[1:] else "missed", book.words(outcome)])
    limit, dice = book.modifier_limit, book.hit_dice
    notes = [
        f"Modifiers go on the {book.modifiers_on}, so a plus "
        + ("helps" if book.plus_helps else "hurts")
        + ("." if limit is None else f". They total at most {limit} either way."),
        book.band_score and f"A band rolls as one, on its {book.band_score} score in the fight.",
        book.one_by_one and f"A {listed(book.one_by_one, 'or')} rolls alone.",
        book.natural_holds and f"A natural {book.natural_holds} always holds.",
        book.natural_fails and f"A natural {book.natural_fails} always fails.",
        book.holds_when and f"With {listed(book.holds_when, 'or')}, it holds with no roll.",
        book.fails_when and f"With {listed(book.fails_when, 'or')}, it fails with no roll.",
        book.second_roll and f"Then, {_second(book, book.second_roll)}.",
        *(
            f"With {listed(row.facts)}: {book.words(name)}, instead of {book.words(row.of)}."
            for name, row in book.instead.items()
        ),
        book.always_holds is not None and f"A score of {book.always_holds} never fails.",
        book.always_fails is not None and f"A score of {book.always_fails} always fails.",
        book.passes and f"After {book.passes} passes, a {book.rolls_for} checks no more.",
        dice
        and f"With hit dice and no score: {dice.base}, {dice.each_die:+} a die above the first, "
        f"{dice.each_bonus:+} a bonus hit point.",
    ]
    told = tuple(note for note in notes if isinstance(note, str))
    yield Section(f"Each {book.rolls_for} rolls {book.main_dice}", [], rows, told)
    totals = book.main_dice.totals
    step = -(-len(totals) // 12) if len(totals) < 50 else len(totals) // 10
    scores = totals[step - 1 :: step] if book.target is None else [book.target]
    yield _odds(book, "score", {str(n): Situation(score=n) for n in scores}, "With no modifiers.")
