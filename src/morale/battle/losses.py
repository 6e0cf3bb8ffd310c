"""Counting losses as a rulebook asks: over a side, a band or one figure's hit points."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from morale.battle.figure import Figure
from morale.battle.state import Battle
from morale.rules.triggers import LossCount


class Counted(NamedTuple):
    value: int
    newest: int  # the moment of the latest loss among them


class Losses:
    """Of one battle as it stands. Each group is counted once."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self._counted: dict[tuple[LossCount, int], Counted] = {}

    def count(self, count: LossCount, figure: Figure, rolls_alone: bool) -> Counted:
        """For the group that the figure is of."""
        band = self._bands[figure.band]
        if count.over == "lone-figure" and not (rolls_alone or len(band) == 1):
            return Counted(0, 0)
        is_share_of_one = count.over == "band" and len(band) == 1 and isinstance(count.lost, str)
        if count.over in ("figure", "lone-figure") or is_share_of_one:
            return self._wounds(count, figure)
        key = count, figure.band if count.over == "band" else figure.side
        if key not in self._counted:
            group = band if count.over == "band" else self._sides[figure.side]
            self._counted[key] = self._figures(count, group, figure.side)
        return self._counted[key]

    @cached_property
    def _bands(self) -> dict[int, list[Figure]]:
        """Those who began in each band, whether or not they have since gone over."""
        bands = defaultdict(list)
        for figure in self.battle.taking_part():
            bands[figure.left_band or figure.band].append(figure)
        return bands

    @cached_property
    def _sides(self) -> dict[int, list[Figure]]:
        sides = defaultdict(list)
        for figure in self.battle.taking_part():
            sides[self.battle.home(figure)].append(figure)
        return sides

    def _wounds(self, count: LossCount, figure: Figure) -> Counted:
        timeline = self.battle.timeline
        before = timeline.at_turn_start(figure).wounds if count.within == "turn" else 0
        if figure.hp is None and isinstance(count.lost, str):
            return Counted(0, 0)
        value = count.value(max(figure.wounds - before, 0), (figure.hp or 0) - before)
        return Counted(value, timeline.wounded.get(figure.id, 0))

    def _figures(self, count: LossCount, group: list[Figure], side: int) -> Counted:
        timeline = self.battle.timeline
        if count.only == "leaders":
            gone = [f for f in self.battle.figures.values() if f.left_leading == side]
            group = [*(f for f in group if f.role == "leader" and f.left_leading != side), *gone]
        if count.within == "turn":
            group = [f for f in group if not _is_lost(timeline.at_turn_start(f), side, count)]
        moments = timeline.downed if count.only == "down" else timeline.lost
        # A band is lost with the last of its figures.
        members: dict[int, list[Figure]] = defaultdict(list)
        for figure in group:
            members[(figure.left_band or figure.band) if count.of == "bands" else figure.id].append(
                figure
            )
        lost = [each for each in members.values() if all(_is_lost(f, side, count) for f in each)]
        newest = max((moments.get(f.id, 0) for each in lost for f in each), default=0)
        return Counted(count.value(len(lost), len(members)), newest)


def _is_lost(figure: Figure, side: int, count: LossCount) -> bool:
    if count.only == "down":
        return figure.state == "down"
    return not figure.in_the_fight or figure.side != side
