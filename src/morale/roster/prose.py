"""Stat blocks in running text: find the labels, gather them into blocks, cut out their values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

from morale.base import limits
from morale.base.refusal import Invalid
from morale.base.text import dashed
from morale.battle.rows import RosterRow
from morale.roster import labels, names, stat_blocks
from morale.roster.labels import Label
from morale.roster.notes import Notes
from morale.roster.stat_blocks import Fields

_NEAR = 1_500  # how far from a label its block's other words can be
_MOST_LABELS = 200  # in one block
_ONE_LINE = 120  # a text of one line so short needs only one label

_AROUND = ' ,/"'  # a value
_ENDS_IN_A_NAME = re.compile(r"(?:\n|[.!?] )(?=[^\n,;]*[^\W\d])[^\n,;]*(?:[:(]| [-–—]) ?\Z")
_OPENS_A_BLOCK = re.compile(r"[^\W\d]{3}:? ?[(\[]\Z")
_BARE_VALUE = re.compile(r"[^\s(]*(?: ?\([^()]*\))?")
_TFT_DAMAGE = re.compile(r"\b(\d+d6?(?: ?[+-] ?\d+)?)\b|\((\d)([+-]\d)\)", re.IGNORECASE)
_HITS_STOPPED = re.compile(
    r"stops?\s(\d\d?)|(\d\d?) ?(?:hits? stopped|h\.?s\b)"
    r"|(?:mail|plate|leather|cloth|armou?r|shield|fur|hide|scales) ?\(-?(\d)(?: hits?)?\)",
    re.IGNORECASE,
)


@dataclass
class Block:
    lead: int  # where the text that may name it begins
    found: list[Label]
    keys: set[str] = field(default_factory=set)  # of its core labels
    asides: int = 0  # core labels in brackets, which are about someone else
    end: int = 0  # of its last value
    reach: int = 0  # of the lines that list its gear

    @property
    def is_whole(self) -> bool:
        return len(self.keys) > 1 or (len(self.found) > 2 and self.keys != {"morale"})


def read(
    text: str, notes: Notes, heading: str = "", bold: Sequence[str] = (), line: int = 1
) -> Iterator[RosterRow]:
    """The text under one heading, which begins on this line."""
    text, at = _unwrapped(text), 0
    is_one_line = len(text) < _ONE_LINE and "\n" not in text.strip() and not heading
    blocks = _whole(_gather(text), text, notes, line, is_one_line)
    for number, (block, following) in enumerate(pairwise(chain(blocks, [None]))):
        assert block
        start = block.found[0].start
        line, at = line + text.count("\n", at, start), start
        lead = text[max(block.lead, start - _NEAR) : start]
        marked = [words for words in bold[: limits.NOTE] if words in lead]
        who = names.from_lead(lead, marked, heading, not number and following is None)
        if not who.name:
            notes.add("Numbers with no name before them were not read", f"line {line}")
            continue
        fields = _fields(text, block) | {"name": who.name, "count": who.number, "hexes": who.hexes}
        doubts = {} if who.is_sure else {"name": names.IN_DOUBT}
        if block.asides > 1:
            doubts["notes"] = "Someone else's numbers, in brackets, were not read for"
        yield stat_blocks.row(fields, f"line {line}", doubts)


def _unwrapped(text: str) -> str:
    """With what typesetting did to it undone."""
    text = re.sub(r"[^\S\n]{2,}|[^\S\n ]", " ", re.sub(r"[*_]+", "", text))
    text = re.sub(r" [-–—] (?<=[\d)]...)(?=[A-Z])", "; ", text)  # a dash between two values
    text = text.replace(" \n", "\n").replace("\n ", "\n")
    text = re.sub(r"-\n(?<=[a-z].\n)(?=[a-z])", "", text)  # a word broken over two lines
    # Basic Fantasy gives each figure a line of boxes.
    return re.sub(
        r" ?[☐□](?:\s*[☐□])*(\s*(?:HP )?(?=\d+ ?[☐□]))?", lambda m: ", " * bool(m[1]), text
    )


def _gather(text: str) -> Iterator[Block]:
    block: Block | None = None
    at = depth = floor = 0
    for label in labels.find(text):
        if block:
            gap = text[at : label.start]
            now, closed = _depth_after(gap[:_NEAR], depth)
            if closed is None and _goes_on(block, label, gap, now):
                depth, at = now, label.end
                if depth and (label.key in block.keys or not gap.endswith("(")):
                    block.asides += label.is_core
                else:
                    block.found.append(label)
                    block.keys |= {label.key} & labels.CORE.keys()
                continue
            _end(block, gap, at, depth)
            yield block
            floor, block = block.end if block.is_whole else floor, None
        if label.is_core:
            block, at, depth = Block(floor, [label], {label.key}), label.end, 0
    if block:
        _end(block, text[at : at + _NEAR], at, depth)
        yield block


def _depth_after(text: str, depth: int) -> tuple[int, int | None]:
    """How many brackets are open after it, and where it closes the one that the block is in."""
    for bracket in re.finditer(r"[()\[\]]", text):
        depth += 1 if bracket[0] in "([" else -1
        if depth < 0:
            return depth, bracket.start()
    return depth, None


def _goes_on(block: Block, label: Label, gap: str, depth: int) -> bool:
    """The text between two labels says whether the second is of the same creature."""
    if len(gap) > _NEAR or len(block.found) > _MOST_LABELS:
        return False
    after_a_blank = filter(None, gap.partition("\n\n")[2].split("\n"))
    if not all(map(labels.is_field, after_a_blank)) or (depth and "\n\n" in gap):
        return False
    if not label.is_core:
        return True
    if _ENDS_IN_A_NAME.search(gap[-120:]) or (label.key != "hp" and _OPENS_A_BLOCK.search(gap)):
        return False
    has_a_title = len(block.keys) > 1 and re.search(r"[^:,\n]\n[A-Z][^\d\n:,.()]{2,40}\n\Z", gap)
    has_a_sentence = label.key != "morale" and re.search(r"\. (?:[^\W\d]+ ){3,}\Z", gap[-120:])
    return depth > 0 or not (label.key in block.keys or has_a_title or has_a_sentence)


def _end(block: Block, tail: str, at: int, depth: int) -> None:
    tail = tail[:_NEAR]
    closed = _depth_after(tail, depth)[1]
    bare = _BARE_VALUE.match(tail)
    is_led_on = "\n" not in tail and re.search(r"[^\W\d]\W*\Z", tail) and bare
    own = closed if closed is not None else bare.end() if is_led_on and bare else None
    block.end = at + (len(tail.partition("\n")[0]) if own is None else own)
    block.reach = at + (len(tail.partition("\n\n")[0]) if closed is None else closed)


def _whole(
    blocks: Iterator[Block], text: str, notes: Notes, line: int, is_one_line: bool
) -> Iterator[Block]:
    """One label alone is a remark, not a creature. If it begins a line, it is missed."""
    at = 0
    for number, block in enumerate(blocks, 1):
        if number > limits.STAT_BLOCKS:
            raise Invalid(f"One source can have at most {limits.STAT_BLOCKS:,} stat blocks.")
        start = block.found[0].start
        if block.is_whole or is_one_line:
            yield block
        elif text[start - 1 : start] in "\n" and block.keys & {"hd", "hp", "morale"}:
            line, at = line + text.count("\n", at, start), start
            notes.add("A number that stands apart from any creature's was not read", f"line {line}")


def _fields(text: str, block: Block) -> Fields:
    ends = [*(label.start for label in block.found[1:]), block.reach]
    fields: Fields = {}
    for label, end in zip(block.found, ends, strict=True):
        if label.key and (value := _value(label.key, text[label.end : end])):
            fields.setdefault(label.key, value)
    if fields.keys() & {"dx", "adjdx"}:
        fields |= _gear(dashed(text[block.found[0].start : block.reach]))
    return fields


def _value(key: str, text: str) -> str:
    """Up to the first mark that ends a value, outside its own brackets."""
    depth, text = 0, text[: limits.NOTE].lstrip()
    for mark in re.finditer(r"[()\[\];|·•,\n]|\.(?!\d)| (?=[A-Z#][A-Za-z#])", text):
        so_far, rest = text[: mark.start()], text[mark.end() :]
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if depth < 0 or (not depth and mark[0] not in ")]" and _ends(key, mark[0], so_far, rest)):
            return so_far.strip(_AROUND)
    return re.sub(r"\([^)]*\Z", "", text).strip(_AROUND)


def _ends(key: str, mark: str, so_far: str, rest: str) -> bool:
    if mark == ",":  # a list of numbers goes on
        more = r"\s?(?:and )?\d+(?! ?d\d)(?:\s?[,;.)&x×]|\s*\Z|\n| [A-Z#]| ?hp| (?:and|or|to)\b)"
        condition = key == "morale" and re.match(r" \d+ (?:with|if|when|in)\b", rest)
        return not (condition or (key in ("hp", "hd") and re.match(more, rest)))
    if mark == " ":  # before a capital letter
        is_part = re.match(r"HP\b|Hit |Points?\b", rest) or re.search(
            r"\b(?:with|by|if|the)\Z", so_far
        )
        return not is_part and key in labels.CORE
    return not (mark == "\n" and (so_far.endswith(",") or rest.startswith("(")))


def _gear(text: str) -> Fields:
    """The Fantasy Trip lists weapons and armour with no labels."""
    damage, stops = _TFT_DAMAGE.search(text), _HITS_STOPPED.findall(text)
    return {
        "damage": "d".join(filter(None, damage.groups())) if damage else "",
        "armour": str(sum(int("".join(each)) for each in stops)) if stops else "",
    }
