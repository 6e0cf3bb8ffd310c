"""Stat lines pasted from adventures: B/X and AD&D style, and The Fantasy Trip's blocks."""

import re
from collections.abc import Iterator

from morale.base import limits
from morale.base.refusal import Invalid
from morale.base.text import dashed, quoted
from morale.battle.muster import RosterRow
from morale.roster.blocks import Block, blocks
from morale.roster.notes import Notes

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * n for n, word in enumerate(("twenty", "thirty", "forty", "fifty", "sixty"), 2)
}
_WORD = rf"(?:{'|'.join(_NUMBERS)})\b"
_AMOUNT = r"\d*d\d+(?: ?[+-] ?\d+)?|\d+(?:[-–]\d+)?"
_COUNT_AFTER = re.compile(rf"(?:\d+\.? )?(?P<name>.+?) ?(?:\(|\b[x×] ?|×)(?P<n>{_AMOUNT})\)?")
_COUNT_BEFORE = re.compile(
    r"(?:.*[\s:])?(?<!room )(?<!area )(?<!level )(?<!ty )"
    rf"(?P<n>{_AMOUNT}|{_WORD}(?:[- ]{_WORD}| dozen)?|a dozen) ?[x×]? (?!dozen)(?P<name>[^\W\d].*)",
    re.IGNORECASE,
)
_MORALE = (
    r"[A-Za-z]+ \(\d[^()]*\)|\d+%?(?: ?(?:to|-) ?\d+)?(?:\s?\([^()]*\))?"
    r"(?: (?:when|with|if|on|in|unless)\b[^,;.()\n]*)?|[^\s,;)]*"
)
_HIT_DICE = r"(?:(?! [A-Z#][A-Za-z#]+\b(?<!HP))[^,;()|.\n]|\.(?=\d))*"
_HIT_POINTS = r"\d+(?![\dd])(?:(?:,| and|, and|[☐□ ]*[☐□])\s?\d+(?= ?(?:[,;.)(☐□\n]|and |\Z)))*"
_TFT_DAMAGE = r"\b(\d+d6?(?: ?[+-] ?\d+)?)\b|\((\d)([+-]\d)\)"
_DAMAGE = r"\b(?:D|Dam|Dmg|Damage):? (\d[^,;)\n]*)|\bAtt(?:acks?)?\b[^,;(]*\((\d+d[^)]*)\)"


def read(text: str, notes: Notes) -> Iterator[RosterRow]:
    for number, block in enumerate(blocks(text, notes), 1):
        if number > limits.STAT_BLOCKS:
            raise Invalid(f"One source can have at most {limits.STAT_BLOCKS:,} stat blocks.")
        name, count = _name_and_count(block.title)
        if not name or len(block.labels) < 2:
            skipped = quoted(f"{block.title} {block.text}")
            notes.add("Skipped, as not a stat line", f"line {block.line} {skipped}")
            continue
        cells = _fantasy_trip(block) if "st" in block.labels else _old_school(block, name, notes)
        each_has_its_own = cells["hp"].count(",") + 1
        if count and not count.isdigit():
            if each_has_its_own == 1:
                remark = 'One figure each, since how many is left to dice (pick "6 Name" for six)'
                notes.add(remark, f"{name} ({count})")
            count = ""
        if count in ("", "1") and re.search(r"\bleader$", name, re.IGNORECASE):
            cells["role"] = "leader"
        elif re.search(r"\b(chief|chieftain|captain|king|queen|sergeant)$", name, re.IGNORECASE):
            notes.add("Read as troops, so set the role of any that lead", name)
        cells |= {"name": name, "count": count or str(each_has_its_own)}
        yield RosterRow(cells | {"morale": _value(block, "morale", _MORALE)}, f"line {block.line}")


def _name_and_count(title: str) -> tuple[str, str]:
    """The count is digits, or the dice that the text leaves it to, or blank."""
    heading, _, rest = title.strip().partition("\n")
    title = f"{heading} {rest}" if rest.endswith("(") else heading
    title = re.sub(r"\([^()]*(?:\([^()]*\)[^()]*)*$", "", title)  # the block's own bracket
    title = re.sub(r"\{@[^}]*\}|[{}]|^\W*\d+[.)] ", "", title).rstrip(" :|.,;–—-")
    title = " ".join(re.split(r"(?<=[a-z]{3})[.!?] ", title)[-1].split()).lstrip("#>•|.,;:–—- ")
    if match := _COUNT_AFTER.fullmatch(title) or _COUNT_BEFORE.fullmatch(title):
        name = re.split(r" (?:will|who|are|is|here)\b", match["name"].rpartition(": ")[2])[0]
        return name, _digits(match["n"])
    # In running prose, the name is what follows the last "a" or "the".
    prose = title[:1].islower() or len(title.split()) > 4
    return re.sub(r"^(?:.*\b(?:an?|the)|and) " if prose else "^", "", title), ""


def _digits(count: str) -> str:
    words = re.findall("[a-z]{3,}", count.lower())
    number = sum(_NUMBERS.get(word, 0) for word in words)
    return str((number or 1) * 12 if "dozen" in words else number) if words else count


def _value(block: Block, label: str, pattern: str) -> str:
    if label not in block.labels:
        return ""
    match = re.compile(pattern).match(dashed(block.text), block.labels[label])
    return match[0].strip(" .") if match else ""


def _found(block: Block, pattern: str) -> list[str]:
    match = re.search(pattern, dashed(block.text), re.IGNORECASE)
    return [group for group in match.groups() if group] if match else []


def _fantasy_trip(block: Block) -> dict[str, str]:
    number = r"\d+(?: ?\(\d+\))?"
    stops = re.findall(r"stops?\s(\d{1,3})|(\d{1,3}) hits? stopped", block.text, re.IGNORECASE)
    return {
        "hp": _value(block, "st", r"\d+"),
        "dx": _value(block, "adjdx", number) or _value(block, "dx", number),
        "damage": "d".join(_found(block, _TFT_DAMAGE)),
        "armour": str(sum(int(a or b) for a, b in stops)) if stops else "",
    }


def _old_school(block: Block, name: str, notes: Notes) -> dict[str, str]:
    listed = _value(block, "hp", r"[^;A-Z#\n]*")
    hps = re.findall(r"\d+", _value(block, "hp", _HIT_POINTS))
    if "hp" not in block.labels:
        hps = _found(block, r"(?<![\dd])(\d+) ?hp\b")
    elif not hps or re.search(r"[x×] ?\d", listed):  # is 2x7 two of 7, or seven of 2?
        hps = []
        notes.add("Could not read hp, so it is unknown, for", f"{name} {quoted(listed)}")
    damage = "".join(_found(block, _DAMAGE))
    return {"hp": ", ".join(hps), "hd": _value(block, "hd", _HIT_DICE), "damage": damage}
