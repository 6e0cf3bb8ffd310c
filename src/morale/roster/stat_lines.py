"""Stat lines pasted from adventures: B/X and AD&D style, and The Fantasy Trip's blocks.

A block is a name and then labelled numbers. It may wrap over lines, and it ends where a label
comes round again, where another name begins, or at a blank line.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from morale.battle.muster import Row
from morale.roster.notes import Notes
from morale.text import dashed, quoted

_LABELS = {
    "ac": "AC|Armou?r Class",
    "hd": "HD|Hit Dice",
    "hp": "hp|Hit Points",
    "morale": "ML|Morale",
    "st": "ST",
    "dx": "DX",
    "adjdx": "adj ?DX",
}
_LABEL = re.compile(
    r"(?<![a-z])(?=[ahmsd])(?:"
    + "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
    + r")(?![a-z])(?:[ .]{0,3}[:=] ?|[ .]{0,3}(?=[\d½¼?-]|n/a|\Z)|(?<=ml) |(?<=morale) (?=\w+ \())",
    re.IGNORECASE,
)
# A label's value runs to the next comma or semicolon that is outside brackets.
_VALUE = re.compile(r"(?:\([^()]{0,80}\)|(?! [A-Z#][A-Z#]+\b|\. )[^,;()|])*")
_HIT_POINTS = re.compile(r"\d+(?![\dd])(?: ?(?:,|, and| and) ?\d+(?= ?(?:[,;.)(]|and |$)))*")
_DICE = r"\d*d\d*(?: ?[+-] ?\d+)?"
_LONGEST = 2_000


@dataclass
class _Block:
    line: int
    title: str
    text: str = ""
    labels: dict[str, int] = field(default_factory=dict)  # where each label's value begins
    depth: int = 0  # brackets opened since the first label


def read(text: str, notes: Notes) -> Iterator[Row]:
    for block in _blocks(text, notes):
        name, count = _name_and_count(block, notes)
        if name and len(block.labels) > 1:
            yield Row(_cells(block, name, count, notes), f"line {block.line}")
        else:
            _skip(notes, block.line, f"{block.title} {block.text}")


def _skip(notes: Notes, number: int, line: str) -> None:
    if any(map(str.isalnum, line)):
        notes.add("Skipped, as not a stat line", f"line {number} {quoted(line.strip())}")


def _blocks(text: str, notes: Notes) -> Iterator[_Block]:
    block: _Block | None = None
    loose = (0, "")  # the latest line with no label: the next block's name, or this one's tail

    def settle() -> None:
        if block and len(block.text) < _LONGEST:
            block.text += f" {loose[1]}" if loose[1] else ""
        else:
            _skip(notes, *loose)

    for number, raw in enumerate(io.StringIO(text, newline=None), 1):
        line = " ".join(re.sub(r"[*_]", "", raw).split())
        if not line:
            if block:
                settle()
                yield block
                block, loose = None, (0, "")
            continue
        at, labelled = 0, False
        for label in _LABEL.finditer(line):
            key, before = label.lastgroup or "", line[at : label.start()]
            trails = key in ("hp", "hd") and re.search(r"\d ?$", before[-2:])
            if trails and not re.match(r"\d", line[label.end() : label.end() + 1]):
                continue  # as in "(3hp)" and "1d4 HP"
            titled = not labelled and re.search(
                r"[^\W\d][^,;]{0,20}(?:[:(]| [-–—]) ?$", before[-30:]
            )
            if block:
                block.depth += _opened(before) + (0 if labelled else _opened(loose[1]))
                if block.depth > 0 and labelled:
                    block.text += line[at : label.end()]  # an aside about someone else
                    at = label.end()
                    continue
            if block is None or key in block.labels or titled or block.depth < 0:
                tail, title = _split_title(before) if labelled else ("", before)
                own_line = any(map(str.isalpha, title)) or labelled
                if own_line:
                    settle()
                if block:
                    block.text += tail
                    yield block
                block = _Block(number, title) if own_line else _Block(loose[0] or number, loose[1])
                before = ""
            elif not labelled:
                settle()
                before = f" {before}"
            block.text += before + label[0]
            block.labels[key] = len(block.text)
            at, labelled, loose = label.end(), True, (0, "")
        if block and labelled:
            block.text += line[at:]
            block.depth += _opened(line[at:])
        elif any(map(str.isalnum, line)):
            settle()
            if block:
                block.depth += _opened(loose[1])
            loose = (number, line)
    settle()
    if block:
        yield block


def _opened(text: str) -> int:
    return text.count("(") - text.count(")")


def _split_title(text: str) -> tuple[str, str]:
    """What lies between two blocks on one line: the end of one, and the name of the next."""
    ends = list(re.finditer(r"[.;)] (?![:(])", text.rstrip(" :(")))
    cut = ends[-1].end() if ends else 0
    return text[:cut], text[cut:]


def _name_and_count(block: _Block, notes: Notes) -> tuple[str, str]:
    title = re.split(r"(?<=[a-z]{3})[.!?] (?=\S)", block.title[-400:])[-1]
    title = re.sub(r"\{@[^}]*\}|^\W*\d+[.)] ", "", title).replace("{", "").replace("}", "")
    title = re.sub(r"^(?:and |[\s#>•|.,;:–—-])+|[\s:(|.,;–—-]+$", "", title)
    amount = rf"(?P<n>{_DICE}(?<=\d)|\d+(?: ?[-–] ?\d+)?)"
    match = (
        re.fullmatch(rf"{amount} ?[x×]? +(?P<name>\D.*)", title)
        or re.fullmatch(rf"(?P<name>.+?) ?(?:\(|\b[x×] ?|×){amount}\)?", title)
        or re.fullmatch(r"(?:\w+ ){2,}(?P<n>\d+) (?P<name>\D+)", title)
    )
    if not match:
        return title, ""
    if match["n"].isdigit():
        return match["name"], match["n"]
    remark = 'One figure each, since how many is left to dice (--pick "6 Name" takes six)'
    notes.add(remark, f"{match['name']} ({match['n']})")
    return match["name"], ""


def _cells(block: _Block, name: str, count: str, notes: Notes) -> dict[str, str]:
    text = dashed(block.text)
    values = {key: text[at : at + _LONGEST].lstrip() for key, at in block.labels.items()}

    def value(key: str, pattern: re.Pattern[str] = _VALUE) -> str:
        match = pattern.match(values.get(key, ""))
        return match[0].strip(" .") if match else ""

    def found(pattern: str) -> str:
        match = re.search(pattern, text[: 2 * _LONGEST], re.IGNORECASE)
        return next(filter(None, match.groups())) if match else ""

    cells = {"name": name, "morale": value("morale"), "hd": value("hd")}
    if "st" in values:
        number = re.compile(r"\d+(?: ?\(\d+\))?")
        stops = re.findall(r"stops? (\d{1,3})(?! *-)|(\d{1,3}) hits? stopped", text, re.IGNORECASE)
        cells |= {
            "hp": value("st", re.compile(r"\d+")),
            "dx": value("adjdx", number) or value("dx", number),
            "damage": found(r"\((\d+d6?(?: ?[+-] ?\d+)?)[),; ]"),
            "armour": str(sum(int(a or b) for a, b in stops)) if stops else "",
        }
    else:
        hps = re.findall(r"\d+", value("hp", _HIT_POINTS)) or [found(r"(?<![\dd])(\d+) ?hp\b")]
        if "hp" in values and not hps[0]:
            notes.add("Could not read hp, so it is unknown, for", f"{name} {quoted(value('hp'))}")
        count = count or (str(len(hps)) if len(hps) > 1 else "")
        cells |= {
            "hp": ", ".join(hps),
            "damage": found(r"\b(?:D|Dam|Dmg|Damage):? (\d[^,;)]*)|\bAtt\b[^,;(]*\((\d+d[^)]*)\)"),
        }
    return cells | {"count": count}
