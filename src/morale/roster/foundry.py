"""Actors exported from Foundry VTT: Old-School Essentials, Basic Fantasy and The Fantasy Trip."""

from collections.abc import Iterator
from typing import Any

import msgspec

from morale.base import limits
from morale.base.refusal import Invalid
from morale.base.text import quoted
from morale.battle.muster import RosterRow
from morale.roster.notes import Notes

ONLY_ACTOR = "the actor"
_ADDS = 2  # the mode of a Foundry effect that adds to a number


def read(text: str, notes: Notes) -> Iterator[RosterRow]:
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Invalid(f"This is not whole JSON ({error}). Export the actor again.") from None
    if isinstance(data, dict) and "entries" in data and "format" in data:
        raise Invalid("This is a saved battle, not a roster. Open it with import.")
    for number, actor in enumerate(data if isinstance(data, list) else [data], 1):
        name, system = _at(actor, "name"), _at(actor, "system") or _at(actor, "data")
        if _at(system, "st") is not None:
            cells = _fantasy_trip(actor, system)
        elif _at(system, "hitPoints") is not None:
            cells = _basic_fantasy(system)
        elif _at(system, "hp") is not None:
            cells = _old_school(system)
        else:
            remark = "Skipped, as not an actor of Old-School Essentials, Basic Fantasy or TFT"
            notes.add(remark, quoted(str(name)) if name else f"item {number}")
            continue
        cells |= {"name": name, "hp": cells["hp"] if cells["hp"] not in (0, "0") else None}
        place = f"actor {number}" if isinstance(data, list) else ONLY_ACTOR
        yield RosterRow({c: "" if v is None else str(v) for c, v in cells.items()}, place)


def _at(data: Any, path: str) -> Any:
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _each(data: Any, path: str) -> list[Any]:
    found = _at(data, path)
    return found if isinstance(found, list) else []


def _number(value: Any) -> int | None:
    try:
        return int(value) if abs(int(value)) <= limits.NUMBER else None
    except (TypeError, ValueError, OverflowError):
        return None


def _health(pool: Any) -> dict[str, Any]:
    most, now = _number(_at(pool, "max")), _number(_at(pool, "value"))
    return {"hp": _at(pool, "max"), "wounds": max(most - now, 0) if most and now is not None else 0}


def _old_school(system: Any) -> dict[str, Any]:
    cells = _health(_at(system, "hp")) | {"hd": _at(system, "hp.hd")}
    if _at(system, "retainer.enabled"):
        return cells | {"role": "hireling", "loyalty": _at(system, "retainer.loyalty")}
    return cells | {"morale": _at(system, "details.morale")}


def _basic_fantasy(system: Any) -> dict[str, Any]:
    dice, bonus = _number(_at(system, "hitDice.number")), _number(_at(system, "hitDice.mod"))
    hd = f"{dice}{bonus or 0:+}" if dice else None
    return _health(_at(system, "hitPoints")) | {"morale": _at(system, "morale.value"), "hd": hd}


def _fantasy_trip(actor: Any, system: Any) -> dict[str, Any]:
    """Only readied items count: for armour, for the weapon, and for what they take off DX."""
    readied = [item for item in _each(actor, "items") if _at(item, "system.location") == "readied"]
    attacks = [attack for item in readied for attack in _each(item, "system.attacks")]
    defences = [defence for item in readied for defence in _each(item, "system.defenses")]
    adjustment = sum(
        _number(_at(change, "value")) or 0
        for holder in (actor, *readied)
        for effect in _each(holder, "effects")
        for change in _each(effect, "changes")
        if not _at(effect, "disabled")
        and (_at(change, "key"), _at(change, "mode")) == ("system.dx.value", _ADDS)
    )
    dx = _number(_at(system, "dx.max"))
    return {
        "hp": _at(system, "st.max"),
        "wounds": _at(system, "damage"),
        "dx": None if dx is None else max(dx + adjustment, 0),
        "damage": _at(attacks[0], "baseDamage") if attacks else None,
        "armour": sum(_number(_at(defence, "hitsStopped")) or 0 for defence in defences),
    }
