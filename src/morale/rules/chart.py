"""A chart by condition: the call on hirelings."""

from collections.abc import Iterable
from functools import cached_property
from typing import ClassVar, Literal

from morale.base.refusal import Invalid, at
from morale.base.text import Words, listed, unknown
from morale.rules import modifiers
from morale.rules.book import Duty, Kind, Rulebook
from morale.rules.dice import Spans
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

    def check(self, situation: Situation) -> Steps:
        items = modifiers.itemised(self, situation)
        shift = modifiers.total(items)
        facts = dict(situation.facts)
        holding = {name: n for n, name in enumerate(self.columns) if name in facts}
        if situation.attitude is not None:
            return self._read(situation.attitude + shift, holding, items)
        verdict: Verdict = yield Roll(
            self.main_dice, lambda n: self._read(n + shift, holding, items)
        )
        return verdict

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
