"""JSON and YAML: Foundry's actors, and creatures written as plain fields."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from morale.base import limits
from morale.base.refusal import Invalid
from morale.base.text import quoted
from morale.battle.rows import RosterRow
from morale.roster import foundry, labels, names, stat_blocks
from morale.roster.notes import Notes

_GROUPING = re.compile(r"\w*(stats?|statistics|block|variants|monsters|creatures|bestiary)", re.I)
_WRAPPERS = 5  # how many lists or headings may stand around the creatures


class NotYaml(Invalid):
    """It may be something else."""


def from_json(text: str, notes: Notes) -> Iterator[RosterRow]:
    """One value, or one on each line, as in Foundry's packs."""
    try:
        values = msgspec.json.Decoder().decode_lines(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Invalid(f"This is not whole JSON ({error}). Export the actor again.") from None
    if isinstance(values[0], dict) and {"entries", "format"} <= values[0].keys():
        raise Invalid("This is a saved battle, not a roster. Open it with import.")
    return _creatures(values, notes)


def from_yaml(text: str, notes: Notes) -> Iterator[RosterRow]:
    return _creatures(_load(text, notes), notes)


def in_a_page(text: str, notes: Notes, title: str, place: str) -> Iterator[RosterRow]:
    """Front matter or a fenced block, which may be about anything."""
    if any(labels.key_of(line.partition(":")[0]) in labels.CORE for line in text.splitlines()):
        for name, record in _records(_load(text, notes), title, _WRAPPERS):
            if stat_blocks.is_a_block(fields := _fields(record)) and (name or "name" in fields):
                yield stat_blocks.row({"name": name} | fields, place)


def title(front_matter: str) -> str:
    with suppress(NotYaml):
        for record in _load(front_matter, Notes()):
            if isinstance(record, dict):
                return _text(record.get("name") or record.get("title"))
    return ""


def _creatures(values: list[Any], notes: Notes) -> Iterator[RosterRow]:
    is_one = len(values) == 1 and isinstance(values[0], dict) and foundry.is_document(values[0])
    for number, (name, record) in enumerate(_records(values, "", _WRAPPERS), 1):
        is_actor = foundry.is_document(record)
        fields = foundry.fields(record) if is_actor else _fields(record)
        name = _text(record.get("name")) or name
        if fields and (is_actor or len({"name", *fields}) > 1) and (name or "name" in fields):
            texts = {"name": name} | {key: _text(value) for key, value in fields.items()}
            place = foundry.ONLY_ACTOR if is_one else f"{'actor' if is_actor else 'item'} {number}"
            yield stat_blocks.row({key: text for key, text in texts.items() if text}, place)
        else:
            notes.add(foundry.UNKNOWN, quoted(name) if name else f"item {number}")


def _records(value: Any, name: str, depth: int) -> Iterator[tuple[str, dict[Any, Any]]]:
    """Each mapping that could be a creature, with the key that it stands under."""
    if isinstance(value, dict):
        holds_lists = not (foundry.is_document(value) or _fields(value).keys() - {"name"})
        inner = [(k, v) for k, v in value.items() if isinstance(v, dict | list)]
        if not (holds_lists and inner and depth):
            yield name, value
            return
        name = _text(value.get("name")) or name
        for key, each in inner:
            is_a_kind = isinstance(each, dict) and not _GROUPING.fullmatch(str(key))
            kind = str(key).replace("_", " ") * is_a_kind
            yield from _records(each, names.of_a_kind(name, kind), depth - 1)
    elif isinstance(value, list) and depth:
        for each in value:
            yield from _records(each, name, depth - 1)


def _fields(record: dict[Any, Any]) -> stat_blocks.Fields:
    return stat_blocks.fields_of((str(key), _text(value)) for key, value in record.items())


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(_text(each) for each in value if not isinstance(each, list | dict))
    if isinstance(value, int) and abs(value) > 10**18:
        return "too large"
    return "" if value is None or isinstance(value, dict | bool) else str(value)


def _load(text: str, notes: Notes) -> list[Any]:
    from ruamel.yaml import YAML
    from ruamel.yaml.composer import MaxDepthExceededError
    from ruamel.yaml.error import YAMLError

    notes.yaml += len(text)
    if notes.yaml > limits.YAML_CHARACTERS:
        raise Invalid(f"A source can have at most {limits.YAML_CHARACTERS:,} characters of YAML.")
    yaml = YAML(typ="safe", pure=True)
    yaml.allow_duplicate_keys, yaml.max_depth = True, limits.YAML_DEPTH
    try:
        nodes = list(yaml.compose_all(text))
        # An alias counts each time that it is used.
        if sum(_weight(node, {}, 0) for node in nodes) > len(text) + limits.YAML_ALIASED:
            raise Invalid(f"YAML's aliases can stand for at most {limits.YAML_ALIASED:,} values.")
        return [yaml.constructor.construct_document(node) for node in nodes]
    except (RecursionError, MaxDepthExceededError):
        raise _too_deep() from None
    except (YAMLError, ValueError, TypeError, KeyError, AttributeError, AssertionError) as error:
        if isinstance(error, Invalid):
            raise
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        cause = quoted(str(getattr(error, "problem", None) or error))
        raise NotYaml(f"This is not valid YAML{where}: {cause}.") from None


def _weight(node: Any, known: dict[int, int], depth: int) -> int:
    if depth > limits.YAML_DEPTH:
        raise _too_deep()
    if id(node) not in known:
        inner = node.value if isinstance(node.value, list) else ()
        parts = (part for each in inner for part in (each if isinstance(each, tuple) else [each]))
        known[id(node)] = 1 + sum(_weight(part, known, depth + 1) for part in parts)
    return known[id(node)]


def _too_deep() -> Invalid:
    return Invalid(f"YAML can be nested at most {limits.YAML_DEPTH} deep.")
