"""A chart by condition: the call on hirelings, and their temptations."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from itertools import accumulate
from typing import ClassVar, Literal

from morale.base.refusal import Invalid, at
from morale.base.text import Words, listed, unknown
from morale.rules import modifiers
from morale.rules.book import Duty, Kind, Rulebook
from morale.rules.dice import Spans, ways
from morale.rules.steps import Items, Roll, Situation, Steps, Verdict
from morale.rules.triggers import Schema


class Attitude(Schema):
    attitude: Words
    cells: list[str]


class Chart(Rulebook, kw_only=True, dict=True, eq=False):
    kind: ClassVar[Kind] = "chart"

    columns: list[str]
    chart: dict[str, Attitude]
    worst_first: list[str]
    reading: Literal["worst", "rightmost"] = "worst"
    spares: str | None = None
    serves_as: Duty = "call"

    @property
    def tests_the_mind(self) -> bool:
        return True

    def check(self, situation: Situation) -> Steps:
        read, faces = self._reader(situation), self.faces(situation)
        if len(faces) == 1:
            return read(faces[0])
        possible = set(faces)
        verdict: Verdict | None = yield Roll(
            self.main_dice, lambda face: read(face) if face in possible else None
        )
        return verdict

    def in_secret(self, situation: Situation, die: Callable[[int], int]) -> Verdict:
        """It tells no more than the deed does, and so is the same for every face that does it."""
        chances = ways(self.main_dice)
        faces = self.faces(situation)
        weights = list(accumulate(chances[face] for face in faces))
        drawn = self._reader(situation)(faces[bisect_left(weights, die(weights[-1]))])
        known = self.attitude_of(self.faces_giving(drawn.outcome, situation), drawn.modifiers)
        return Verdict(drawn.outcome, (known,) if known else (), drawn.modifiers)

    def faces(self, situation: Situation) -> list[int]:
        """Those that the attitude may be."""
        if situation.attitude is not None:
            return [situation.attitude]
        totals = self.main_dice.totals
        return sorted({face for face in situation.may_be if face in totals} or totals)

    def faces_giving(self, outcome: str, situation: Situation) -> list[int]:
        read = self._reader(situation)
        return [face for face in self.faces(situation) if read(face).outcome == outcome]

    def attitude_of(self, faces: Collection[int], items: Items) -> str:
        """In the chart's words: `honest or better`. Blank while it may be any face."""
        if len(faces) == len(self.main_dice.totals):
            return ""
        every = list(dict.fromkeys(row.attitude for _, row in self.rows.labelled()))
        shift = modifiers.total(items)
        names = list(dict.fromkeys(self.rows(face + shift).attitude for face in faces))
        if names[1:] and names == every[-len(names) :]:
            return f"{names[0]} or better"
        if names[1:] and names == every[: len(names)]:
            return f"{names[-1]} or worse"
        return listed(names, "or")

    def _reader(self, situation: Situation) -> Callable[[int], Verdict]:
        items, facts = modifiers.itemised(self, situation), dict(situation.facts)
        holding = {name: n for n, name in enumerate(self.columns) if name in facts}
        shift = modifiers.total(items)
        return lambda face: self._read(face + shift, holding, items)

    def _read(self, total: int, holding: dict[str, int], items: Items) -> Verdict:
        """`holding` is each condition that holds, with its place among the columns."""
        row, mildest = self.rows(total), self.worst_first[-1]
        if not holding:
            return Verdict(mildest, (row.attitude, "no condition holds"), items)
        outcome, because, rank = mildest, "", self.worst_first.index
        for name, column in holding.items():
            cell = row.cells[column]
            if name == self.spares and cell == mildest:
                return Verdict(mildest, (row.attitude,), items)
            if self.reading == "rightmost" or rank(cell) < rank(outcome):
                outcome, because = cell, name
        if outcome == mildest:
            return Verdict(mildest, (row.attitude,), items)
        return Verdict(outcome, (row.attitude, self.fact_words(because)), items)

    def asks(self) -> Iterable[str]:
        return self.columns

    @cached_property
    def rows(self) -> Spans[Attitude]:
        with at("[chart]"):
            return Spans(self.chart, self.main_dice.totals)

    def verify(self) -> None:
        super().verify()
        _ = self.rows
        with at("columns"):
            self.need_facts(self.columns)
            if len(set(self.columns)) < len(self.columns):
                raise Invalid("A column is named twice. Name each once.")
        if self.spares is not None and self.spares not in self.columns:
            raise Invalid(f"spares: {unknown('column', self.spares, self.columns)}")
        for key, row in self.chart.items():
            with at(f"[chart] {key}"):
                self.need_outcomes(row.cells)
                if len(row.cells) != len(self.columns):
                    raise Invalid(
                        f"It has {len(row.cells)} cells. Give one for each of the "
                        f"{len(self.columns)} columns."
                    )
        with at("worst-first"):
            self.need_outcomes(self.worst_first)
            if missing := [name for name in self.outcomes if name not in self.worst_first]:
                raise Invalid(f"It must rank every outcome. Add {listed(missing)}.")
