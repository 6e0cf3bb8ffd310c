"""The built-in rulebooks, and finding a rulebook by name or by file."""

import os
from functools import lru_cache

from morale.base import files, limits
from morale.base.refusal import Invalid, at
from morale.base.text import folded, one_of, tidy, unknown
from morale.rules.book import Rulebook
from morale.rules.parse import parse, refuse_oversize

BUILT_IN = (
    "fff",
    "fff-a",
    "fff-b",
    "fff-c",
    "hirelings",
    "temptations",
    "bx",
    "bx-loyalty",
    "bx-reaction",
    "basic-fantasy",
    "mork-borg",
    "adnd-1e",
    "bx-autopilot",
    "opr",
    "lion-rampant",
)
DEFAULTS = ("fff-c", "hirelings")

_FOLDER = os.path.join(os.path.dirname(__file__), "built_in")

Rules = Rulebook | files.Source


def rulebook(rules: Rules) -> Rulebook:
    """A built-in rulebook by its name, or a house rule from its TOML file."""
    if isinstance(rules, Rulebook):
        return rules
    path = os.fspath(rules)
    if folded(path) in BUILT_IN:
        return built_in(folded(path))
    if path != "-" and not os.path.splitext(path)[1] and not os.path.exists(path):
        raise Invalid(f"{unknown('rulebook', path, BUILT_IN)} A file's name works too.")
    return from_bytes(path, files.read(path, limits.RULEBOOK_BYTES))


@lru_cache(maxsize=32)
def built_in(name: str) -> Rulebook:
    name = one_of("rulebook", name, BUILT_IN)
    with open(os.path.join(_FOLDER, f"{name}.toml"), encoding="utf-8") as file:
        return parse(name, file.read())


def defaults() -> list[Rulebook]:
    return [built_in(name) for name in DEFAULTS]


def from_bytes(filename: str, data: bytes) -> Rulebook:
    with at(filename):
        refuse_oversize(len(data))
        text, _ = files.decode(data)
    stem = os.path.splitext(os.path.basename(filename))[0]
    return parse(tidy(stem)[: limits.NAME], "\n".join(text.splitlines()) + "\n")
