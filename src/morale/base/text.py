"""Names and numbers as players type them, and small turns of phrase."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from morale.base import limits
from morale.base.refusal import Invalid

# What could drive a terminal or reorder a line, and halves of characters.
_UNSAFE = "\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069"
_UNPRINTABLE = re.compile(f"(?!\n)[{_UNSAFE}\ud800-\udfff]")
_DASHES = str.maketrans("−–—‑", "----")

Words = Annotated[str, Meta(pattern=rf"\A[^{_UNSAFE}]*\Z", max_length=limits.NOTE)]
Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]


def printable(text: str) -> str:
    """Swap each control character for a visible stand-in, so that text stays text."""
    return _UNPRINTABLE.sub(lambda m: chr(0x2400 + ord(m[0])) if m[0] < " " else "\ufffd", text)


def tidy(text: str) -> str:
    """One line, single spaces, nothing invisible."""
    text = unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "")
    return printable(" ".join(text.split()))


def within(text: str, most: int, what: str) -> str:
    if len(text) > most:
        raise Invalid(f"{what} can have at most {most:,} characters; this has {len(text):,}.")
    return text


def name(text: str, what: str = "name") -> str:
    if not (text := tidy(text)):
        raise Invalid(f"The {what} is blank. Give one.")
    return within(text, limits.NAME, "A name")


def folded(text: str) -> str:
    """What two spellings of one name share."""
    return tidy(text).casefold()


def dashed(text: str) -> str:
    """Typeset dashes and minus signs as the hyphen that players type."""
    return text.translate(_DASHES)


def slug(text: str) -> str:
    """`Double Pay` and `double_pay` are both `double-pay`."""
    return re.sub("[ _]", "-", dashed(folded(text)))


def spoken(word: str) -> str:
    return word.replace("-", " ")


def quoted(text: str) -> str:
    return f'"{tidy(text[:60])}{"..." if len(text) > 60 else ""}"'


def listed(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1:,} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(chance: float | Fraction) -> str:
    """Never rounds the possible to 0%, or the uncertain to 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"


def unknown(what: str, text: str, known: Iterable[str]) -> Invalid:
    """The refusal for a name that is not known, with the nearest that are."""
    from difflib import get_close_matches

    names = {folded(each): each for each in known}
    near = [names[each] for each in get_close_matches(folded(text[: limits.NAME]), names)]
    if near:
        cure = f"Did you mean {listed(near, 'or')}?"
    else:
        cure = (
            f"Choose from {listed(names.values(), 'or', 20)}."
            if names
            else "None can be given here."
        )
    return Invalid(f"There is no {what} {quoted(text)}. {cure}")


def one_of(what: str, text: str, known: Iterable[str]) -> str:
    """The known name that the text spells, in any letter case."""
    names = list(known)
    if text in names:
        return text
    for spelling in (folded, slug):
        wanted = spelling(text)
        for each in names:
            if spelling(each) == wanted:
                return each
    raise unknown(what, text, names)


def whole(text: str, least: int = 0, most: int = limits.NUMBER) -> int:
    """A whole number, also as a spreadsheet writes it (`12.0`)."""
    match = re.fullmatch(r"([+-]?\d{1,18})(?:[.,]00?)?", dashed(text.strip()))
    if not match or not least <= int(match[1]) <= most:
        raise Invalid(f"{quoted(text)} must be a whole number from {least:,} to {most:,}.")
    return int(match[1])
