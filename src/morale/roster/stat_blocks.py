"""A creature's labelled values, from a source of any form, to a roster row."""

import re
from collections.abc import Iterable

from morale.base import limits
from morale.base.text import dashed, tidy
from morale.battle.columns import SPELLINGS
from morale.battle.naming import numbered
from morale.battle.rows import RosterRow
from morale.roster.labels import CORE, key_of

Fields = dict[str, str]
"""Each value as it was written, under the key of its label."""

_HP_AMONG_DICE = re.compile(
    r"(?<![\dd+-])(\d{1,4}(?:(?:, ?| ?[/&] ?|,? and )\d{1,4})*) ?(?:hp|hit points?)\b(?!/| per)",
    re.IGNORECASE,
)
_ANY_DICE = re.compile(r"\d?d\d|\dd\b|\d-\d")
_LEADS = re.compile(r"\b(chief|chieftain|captain|king|queen|sergeant)$", re.IGNORECASE)


def fields_of(pairs: Iterable[tuple[str, str]]) -> Fields:
    """From labels as they were written. The first of each counts."""
    fields: Fields = {}
    for label, value in pairs:
        if (key := key_of(label)) and value.strip():
            has_hp = key == "hd" and "hp" in label.lower()  # as in a column headed HD (hp)
            value = value[: limits.NOTE]
            fields.setdefault(key, re.sub(r"(?<=\d)\)", " hp)", value) if has_hp else value)
    return fields


def is_a_block(fields: Fields) -> bool:
    return len(fields.keys() & CORE.keys()) >= 2


def row(fields: Fields, place: str, doubts: dict[str, str] | None = None) -> RosterRow:
    cells = {key: tidy(value) for key, value in fields.items() if key in SPELLINGS}
    doubts = dict(doubts or {})
    if dx := fields.get("adjdx") or fields.get("dx"):
        cells |= {"dx": dx, "hp": fields.get("st") or cells.get("hp", "")}
    else:  # outside The Fantasy Trip, ST is a saving throw and armour is not hits stopped
        cells.pop("armour", None)
    if "hp" not in cells and (among := _HP_AMONG_DICE.search(dashed(cells.get("hd", "")))):
        cells["hp"] = among[1]
    elif "hp" not in cells and re.search(r"\(\d[\d, ]*\)", cells.get("hd", "")):
        doubts["hp"] = "The number after the hit dice has no label. If it is hp, set that for"
    if "morale" not in cells and "m" in fields:
        doubts["morale"] = "M could be morale or move, so morale is unknown for"
    if not _ANY_DICE.search(dashed(cells.get("damage", ""))):
        attack = re.search(r"\(([^()]*\d?d\d[^()]*)\)", fields.get("attack", ""))
        cells["damage"] = attack[1] if attack else ""
    _count(cells, doubts)
    cells["name"] = tidy(cells.get("name", "").replace("*", ""))  # which marks a special power
    name, is_alone = cells.get("name", ""), cells.get("count", "1") == "1"
    stem, number = numbered(name)
    if is_alone and number is not None:
        cells.setdefault("band", stem)
    if "role" not in cells and is_alone and re.search(r"\bleader$", name, re.IGNORECASE):
        cells["role"] = "leader"
    elif "role" not in cells and _LEADS.search(name):
        doubts["role"] = "Read as troops, so set the role of any that lead:"
    return RosterRow(
        {key: cell for key, cell in cells.items() if cell}, place, "", None, doubts, True
    )


def _count(cells: dict[str, str], doubts: dict[str, str]) -> None:
    """With no count, or one left to dice, a list of hit points says how many there are."""
    count = cells.pop("count", "")
    if count.isdecimal():
        cells["count"] = count
    elif re.fullmatch(r"\d+(?:(?:, ?| ?& ?|,? and )\d+)+", hp := cells.get("hp", "")):
        cells["count"] = str(len(re.findall(r"\d+", hp)))
    elif count:
        doubts["count"] = (
            'How many is left to dice (pick "6 Name" for six), so there is one each of'
        )
