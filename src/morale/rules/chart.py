"""A chart by condition: the call on hirelings."""

from collections.abc import Iterable
from functools import cached_property
from typing import ClassVar, Literal

from morale.refusal import Invalid, at
from morale.rules import modifiers
from morale.rules.book import Kind, Role, Rulebook, Schema
from morale.rules.dice import Spans
from morale.rules.facts import FACTS
from morale.rules.steps import Roll, Situation, Steps, Verdict
from morale.text import Words, listed, spoken, unknown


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
    roles: tuple[Role, ...] = ("hireling",)

    def check(self, situation: Situation) -> Steps:
        items = modifiers.itemised(self, situation)
        shift = modifiers.total(items)
        if situation.attitude is None:
            key = yield Roll(self.main_dice, lambda total: self.rows(total + shift))
        else:
            key = self.rows(situation.attitude + shift)
        row, facts = self.chart[key], dict(situation.facts)
        cells = {
            name: cell for name, cell in zip(self.columns, row.cells, strict=True) if name in facts
        }
        mildest = self.worst_first[-1]
        if not cells:
            return Verdict(mildest, (row.attitude, "no condition holds"), items)
        if cells.get(self.spares or "") == mildest:
            return Verdict(mildest, (row.attitude,), items)
        if self.reading == "rightmost":
            column = list(cells)[-1]
        else:
            column = min(cells, key=lambda name: self.worst_first.index(cells[name]))
        because = () if cells[column] == mildest else (FACTS.get(column) or spoken(column),)
        return Verdict(cells[column], (row.attitude, *because), items)

    def asks(self) -> Iterable[str]:
        return self.columns

    @cached_property
    def rows(self) -> Spans[str]:
        with at("[chart]"):
            return Spans({key: key for key in self.chart}, self.main_dice.totals)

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
