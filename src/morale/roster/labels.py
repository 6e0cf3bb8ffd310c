"""The labels that stat blocks put before their numbers, and finding them in running text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from morale.base import limits
from morale.battle import columns

# Two of these make a stat block. Each is a roster column, or only a sign of a block.
CORE = {
    "ac": ("ac", "aac", "armor class", "armour class"),
    "hd": ("hd", "h.d.", "hit dice", "hit die", "hitdice"),
    "hp": ("hp", "h.p.", "hit points", "hitpoints"),
    "morale": ("ml", "morale", "moral", "mor"),
    "loyalty": ("loyalty",),
    "st": ("st",),
    "dx": ("dx",),
    "adjdx": ("adjdx", "adj dx", "adj. dx"),
}
# These end the value before them, and are never part of a name.
OTHER = {
    "damage": ("damage", "damage/attack", "damage per attack", "dam", "dmg", "d"),
    "attack": ("attack", "attacks", "att", "atk", "atks", "at", "#at", "#att", "#atk", "# at"),
    "m": ("m",),
    "": (
        *("no. of attacks", "no. appearing", "number appearing", "no. enc.", "na", "frequency"),
        *("mv", "move", "movement", "speed", "ma", "iq", "init", "thac0", "thaco", "ab"),
        *("sv", "save", "saves", "save as", "saving throw", "saving throws", "al", "alignment"),
        *("xp", "cl/xp", "cl", "tt", "treasure", "treasure type", "sa", "sd", "size", "special"),
        *("no. encountered", "experience", "level/xp", "intelligence", "senses", "loot"),
        *("special attacks", "special defenses", "special defences", "magic resistance"),
        *("melee attacks", "missile attacks", "lair chance", "lair probability", "% in lair"),
    ),
}
_KEYS = {word: key for key, words in (CORE | OTHER).items() for word in words}
_BY_SPELLING = {columns.spelling(word): key for word, key in _KEYS.items()}
_WORDS = "|".join(map(re.escape, sorted(_KEYS, key=len, reverse=True)))
_LABEL = re.compile(
    rf"(?<![\w'’-])(?P<word>{_WORDS})(?P<mark>\.? ?[:=]\s?|\.?[ \t]{{0,3}}\n?)", re.IGNORECASE
)
_VALUE = re.compile(r"[\d½¼?–—−+<-]|d\d|n/a|none|nil|special|varies|\w+ \(\d", re.IGNORECASE)
_ORDINARY_WORDS = ("at", "d", "m", "ma", "al", "na", "sa", "st")
_A_UNIT = re.compile(r"(?:\n\d+|\b(?:per|by|equal)) \Z", re.IGNORECASE)  # 8hp per HD
_FIELD = re.compile(r"[\w%#][\w%#'’./ -]{0,30}(?: ?\([^()]{0,20}\))? ?: *\S")


class Label(NamedTuple):
    key: str
    start: int
    end: int  # where its value begins

    @property
    def is_core(self) -> bool:
        return self.key in CORE


def find(text: str) -> Iterator[Label]:
    for match in _LABEL.finditer(text):
        if _is_a_label(match, text[max(match.start() - 12, 0) : match.start()]):
            yield Label(_KEYS[match["word"].casefold()], *match.span())


def _is_a_label(match: re.Match[str], before: str) -> bool:
    """A colon makes it one, and so does what can only be a value."""
    word, mark, text, end = match["word"], match["mark"], match.string, match.end()
    if word[0] in "Hh" and (_A_UNIT.search(before) or (word == "hp" and before.endswith("/"))):
        return False
    if mark.strip(". \t\n"):
        return True
    if word in _ORDINARY_WORDS:
        return False
    if _VALUE.match(text, end):
        return bool(mark) or len(word) > 1
    is_shouted = (word.isupper() and len(word) > 1) or word in ("Atk", "Att")  # AC always hit
    follows_a_number = word[0] in "Hh" and before.rstrip()[-1:].isdigit()
    return is_shouted and mark == " " and text[end : end + 1].isalpha() and not follows_a_number


def key_of(heading: str) -> str | None:
    """What a table's heading or a field's name stands for: a label, a column, or nothing known."""
    spelling = columns.spelling(heading[: limits.NAME])
    return _BY_SPELLING.get(spelling, columns.COLUMNS.get(spelling))


def is_field(line: str) -> bool:
    """`FREQUENCY: Rare`, or `Move 12`: a line that says something of a creature, and names none."""
    first = next(find(line[:60]), None)
    return bool(_FIELD.match(line)) or (first is not None and first.start == 0)
