"""Rulings in words: the dice, the working, and what the figure does."""

from collections import Counter
from typing import Any

from msgspec import Struct

from morale.base.text import spoken
from morale.battle import events as ev
from morale.battle.naming import name_ranges
from morale.battle.view import View
from morale.report.chances import plural
from morale.rules.book import Rulebook
from morale.rules.modifiers import total
from morale.rules.score import Score
from morale.rules.steps import Situation, Throw, faces_of


class RulingView(Struct):
    """One ruling, for a figure or for a band that rolled as one."""

    figures: list[str]
    side: str
    rules: str
    throws: tuple[Throw, ...]
    shift: str  # what was added to the dice, with its sign
    kept: int | None  # an attitude from an earlier battle, used in place of a die
    why: str
    result: str
    behaviour: str | None
    words: str
    many: str
    says: str
    tone: int  # the result's place in its rulebook, for colour
    real: bool  # players typed its dice
    number: int  # of its roll, within its check
    unit: str  # its band, if that rolled whole in a battle of units
    lost: str  # the figures that it cost
    secret: bool  # its dice are not shown

    @property
    def who(self) -> str:
        return self.unit or name_ranges(self.figures)

    @property
    def dice(self) -> list[int]:
        return faces_of(self.throws)

    @property
    def roll(self) -> str:
        if self.kept is not None:
            return f"keeps {self.kept} {self.shift}".strip()
        if not self.throws:
            return "in secret" if self.secret else "no roll"
        first, *more = ("+".join(map(str, throw.faces)) for throw in self.throws)
        if self.throws[0].total_of:
            first += " in all"
        elif len(self.throws[0].faces) > 1:
            first += f"={sum(self.throws[0].faces)}"
        return ", ".join([f"rolls {first} {self.shift}".strip(), *more])

    @property
    def verdict(self) -> str:
        words = f"{self.words} ({spoken(self.result)})" if self.behaviour else self.words
        return f"{words}; {self.lost} down" if self.lost else words

    def __str__(self) -> str:
        return f"{self.who} {self.roll}{self.why and f' ({self.why})'}: {self.verdict}"


def ruling_view(
    book: Rulebook, ruled: ev.Ruled, figures: list[str], side: str, note: str = ""
) -> RulingView:
    situation, ruling = ruled.roll.situation, ruled.ruling
    key = ruling.verdict.outcome
    result = book.result(key)
    shift = total(ruling.verdict.modifiers)
    items = ", ".join(
        f"{words or 'modifier'} {value:+}" for words, value in ruling.verdict.modifiers
    )
    why = [", ".join(ruling.verdict.reasons), items]
    if isinstance(book, Score):
        fired = map(book.fact_words, situation.triggers)
        why = [", ".join(words for words in fired if words not in items), *why]
        why += [_against(book, ruled), f"morale {note}" if note and book.is_morale else ""]
        shift = shift if book.modifiers_on == "roll" else 0
    if pick := ruling.pick:
        offered = " or ".join(map(book.words, pick.options))
        why.append(f"{'GM' if pick.by == 'gm' else 'player'}'s pick of {offered}")
    behaviour = key if result != key else None
    return RulingView(
        figures=figures,
        side=side,
        rules=book.name,
        throws=ruling.throws,
        shift=f"{shift:+}" if shift else "",
        kept=situation.attitude,
        why="; ".join(filter(None, why)),
        result=result,
        behaviour=behaviour,
        words=book.words(key),
        many=plural(book, result),
        says=meaning(book, key, situation),
        tone=book.results.index(result),
        real=ruled.real,
        secret=situation.secret or situation.veiled,
        number=ruled.number,
        unit=ruled.roll.unit,
        lost=name_ranges(
            n for n, id in zip(figures, ruled.roll.figures, strict=True) if id in ruled.costs
        ),
    )


def meaning(book: Rulebook, outcome: str, situation: Situation) -> str:
    record, facts = book.outcomes[outcome], dict(situation.facts)
    more = (says for fact, says in record.says_when.items() if fact in facts)
    return " ".join([record.says, *more]).strip()


def _against(book: Score, ruled: ev.Ruled) -> str:
    verdict, throws, score = ruled.ruling.verdict, ruled.ruling.throws, ruled.roll.situation.score
    if verdict.target is None or not throws:
        return ""
    needs = verdict.target if book.modifiers_on == "score" else score
    words = f"needs {needs} or {'less' if book.holds == 'at-most' else 'more'}"
    if needs != score:
        words = f"score {score}, so {words}"
    missed = book.missed_by(sum(throws[0].faces), verdict.target)
    if missed > 0 and book.fail_by == "total":
        shift = total(verdict.modifiers) if book.modifiers_on == "roll" else 0
        return f"{words}, total {sum(throws[0].faces) + shift}"
    return f"{words}, missed by {missed}" if missed > 0 else words


def latest(view: View) -> list[RulingView]:
    """The rulings so far of the latest check or call."""
    battle, found = view.battle, []
    for _, ruled in sorted(battle.check.ruled.items()):
        roll = ruled.roll
        figures = battle.these(roll.figures)
        names, side = [figure.name for figure in figures], battle.side_names[roll.side]
        found.append(
            ruling_view(battle.books[roll.book], ruled, names, side, figures[0].morale_note)
        )
    return found


def totals(lines: list[RulingView], units: bool = False) -> dict[str, int]:
    """How many figures got each result; or how many units."""
    counts: Counter[str] = Counter()
    books = list(dict.fromkeys(each.rules for each in lines))
    for each in sorted(lines, key=lambda each: (books.index(each.rules), each.tone)):
        counts[each.result] += 1 if units else len(each.figures)
    return dict(counts)


def are_units(lines: list[RulingView]) -> bool:
    return bool(lines) and all(each.unit for each in lines)


def result_counts(lines: list[RulingView]) -> list[tuple[int, str, int]]:
    """For each result: how many, the words to follow that number, and its tone."""
    examples, found, units = {each.result: each for each in lines}, [], are_units(lines)
    for result, count in totals(lines, units).items():
        each = examples[result]
        words = each.many if count > 1 else spoken(result) if each.behaviour else each.words
        found.append((count, f"unit{'s' * (count > 1)} {words}" if units else words, each.tone))
    return found


def summary(lines: list[RulingView]) -> str:
    return ", ".join(f"{count:,} {words}" for count, words, _ in result_counts(lines))


def meanings(lines: list[RulingView]) -> list[RulingView]:
    """One ruling for each different thing that figures were told to do."""
    found = {(each.words, each.says): each for each in lines if each.says}
    return sorted(found.values(), key=lambda each: each.tone)


def as_json(lines: list[RulingView]) -> list[dict[str, Any]]:
    keys = ("dice", "real", "result", "behaviour", "side", "rules", "kept", "why", "words", "says")
    return [
        {"figure": name, **{key: getattr(each, key) for key in keys}}
        for each in lines
        for name in each.figures
    ]
