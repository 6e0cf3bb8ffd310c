"""A rulebook's TOML text to a rulebook, or to a refusal that gives the place and the cure."""

import re
import tomllib
from functools import lru_cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import msgspec

from morale.base import limits
from morale.base.refusal import Invalid, at
from morale.base.shapes import plainly
from morale.base.text import listed, one_of, quoted, slug, unknown
from morale.rules.book import FORMAT, Rulebook
from morale.rules.chart import Chart
from morale.rules.score import Score
from morale.rules.table import Table
from morale.rules.triggers import Schema

KINDS: dict[str, type[Rulebook]] = {"table": Table, "chart": Chart, "score": Score}

_NAMED_ROWS = ("outcomes", "facts", "modifiers", "tempers", "aliases", "marks", "counts")


def refuse_oversize(size: int) -> None:
    if size > limits.RULEBOOK_BYTES:
        raise Invalid(f"A rulebook can be at most {limits.RULEBOOK_BYTES // 1000} kB.")


def parse(name: str, text: str) -> Rulebook:
    """A rulebook that is about to be used."""
    book = parse_kept(name, text)
    with at(name):
        _refuse_blanks(book)
    return book


@lru_cache(maxsize=32)
def parse_kept(name: str, text: str) -> Rulebook:
    """A battle's own copy. This must go on taking all that any release has taken."""
    with at(name):
        data = _toml(text)
        version = data.pop("format", None)
        if isinstance(version, int) and version > FORMAT:
            raise Invalid(f"Format {version} is from a newer morale. Upgrade morale to use it.")
        if version != FORMAT:
            raise Invalid(f"The file must begin with the line: format = {FORMAT}")
        with at("kind"):
            schema = KINDS[one_of("kind", str(data.pop("kind", "")), KINDS)]
        _need_keys_on_top(data, schema)
        data = {"name": name, **data, "text": text}
        try:
            book = msgspec.convert(data, schema)
        except msgspec.ValidationError as error:
            _find_fault(data, schema)
            raise plainly(error) from None
        _verify_names(data)
        book.verify()
    return book


def _refuse_blanks(book: Rulebook) -> None:
    """A blank in one of these keys leaves a rule that can never apply."""
    keys: dict[str, str | None] = {}
    if isinstance(book, Table):
        keys |= {f"[follow-ups] {fact}: after": f.after for fact, f in book.follow_ups.items()}
        keys |= {f"[second-roll] {temper}: when": r.when for temper, r in book.second_roll.items()}
    elif isinstance(book, Score) and book.second_roll:
        keys["[second-roll] when"] = book.second_roll.when
    for place, value in keys.items():
        if value == "":
            raise Invalid(f"{place}: It is blank. Put a name between the quotes.")


def _toml(text: str) -> dict[str, Any]:
    refuse_oversize(len(text))
    # The TOML reader's memory grows with the square of a dotted key's length.
    if any(line.count(".") > 60 for line in text.split("\n")):
        raise Invalid("A line can have at most 60 dots. Shorten it.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        number = re.search(r"at line (\d+)", str(error))
        line = f" in {quoted(text.split(chr(10))[int(number[1]) - 1])}" if number else ""
        raise Invalid(
            f"This is not valid TOML: {error}{line}. Write key = value, each key once, with plain "
            'hyphens, words in straight quotes ("), and each { } closed on the line where it opens.'
        ) from None


def _need_keys_on_top(data: dict[str, Any], schema: type[Rulebook]) -> None:
    """In TOML, a key added at the end of the file falls under the last heading."""
    on_top = set(schema.__struct_encode_fields__) - {"text"}
    for section in data.keys() & {*_NAMED_ROWS, "triggers", "chart", "follow-ups", "instead"}:
        for key, value in data[section].items() if isinstance(data[section], dict) else ():
            if key in on_top and key not in data and not isinstance(value, dict):
                raise Invalid(f"[{section}] {key}: Move this line above the first [heading].")


def _verify_names(data: dict[str, Any]) -> None:
    for section, rows in data.items():
        most = limits.OUTCOMES if section == "outcomes" else limits.RULEBOOK_ROWS
        if isinstance(rows, dict | list) and len(rows) > most:
            raise Invalid(f"[{section}]: It can have at most {most} rows.")
    if not data["outcomes"]:
        raise Invalid("[outcomes]: It is empty. Add at least one outcome.")
    for section in (*_NAMED_ROWS, "triggers"):
        for name in data.get(section, ()):
            if name != slug(name) or not re.fullmatch(r"[^\W\d][\w-]{0,59}", name):
                raise Invalid(
                    f"[{section}] {quoted(name)}: Write a name in small letters, digits and "
                    "hyphens, beginning with a letter, as in stand-fast."
                )


def _find_fault(value: object, shape: Any) -> None:
    """Say which key or row is at fault, since msgspec's own message hides the keys of tables."""
    if get_origin(shape) in (Union, UnionType) and isinstance(value, dict):
        tables = (each for each in get_args(shape) if get_origin(each) is dict or _is_schema(each))
        shape = next(tables, shape)
    if isinstance(value, dict) and _is_schema(shape):
        fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
        for key, entry in value.items():
            if key not in fields:
                raise unknown("key", key, fields.keys() - {"text"})
            with at(f"[{key}]" if isinstance(entry, dict) else key):
                _find_fault(entry, fields[key].type)
        if missing := [key for key, field in fields.items() if field.required and key not in value]:
            raise Invalid(f"It needs {listed(missing)}. Add that.")
    elif isinstance(value, dict) and get_origin(shape) is dict:
        for key, entry in value.items():
            with at(key):
                _find_fault(entry, get_args(shape)[1])
    elif isinstance(value, list) and get_origin(shape) is list:
        for entry in value:
            _find_fault(entry, get_args(shape)[0])
    else:
        try:
            msgspec.convert(value, shape)
        except msgspec.ValidationError as error:
            if choices := _choices(shape):
                raise unknown("choice", str(value), choices) from None
            raise plainly(error) from None


def _is_schema(shape: Any) -> bool:
    return get_origin(shape) is None and isinstance(shape, type) and issubclass(shape, Schema)


def _choices(shape: Any) -> list[str]:
    if get_origin(shape) is Literal:
        return list(get_args(shape))
    return [c for each in get_args(shape) if get_origin(each) is Literal for c in get_args(each)]
