"""Finding stat blocks in an adventure's text.

A block is a title and then labelled numbers, on any number of lines. The text between two labels
decides whether the second goes on with the block, is an aside in brackets, or begins another.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from morale.base.text import quoted
from morale.roster.notes import Notes

_LABELS = {
    "ac": "AC|Armou?r Class",
    "hd": r"H\.?D|Hit Dice",
    "hp": r"h\.?p|Hit Points",
    "morale": "ML|Morale",
    "st": "ST",
    "dx": "DX",
    "adjdx": "adj ?DX",
}
_LABEL = re.compile(
    r"(?=[ahmsd])(?<![a-z\d])(?:"
    + "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
    + r")(?:\.? ?[:=]\s?|[ .]{0,3}\n?(?=[\d½¼?–—-]|n/a|none|nil|special|varies)"
    + r"|(?<=[le]) (?=\w+ \(\d))",  # as in: ML steady (11-12)
    re.IGNORECASE,
)
# A line or a sentence that ends in a colon, a dash or a bracket is somebody's name.
_TITLED = re.compile(r"(?:\n|[.!?] )(?=[^\n,;]*[^\W\d])[^\n,;]*(?:[:(]| [-–—]) ?\Z")
_NEAR = 600  # how far from a label its block's other words can be


@dataclass
class Block:
    line: int
    title: str
    text: str = ""
    labels: dict[str, int] = field(default_factory=dict)  # where each label's value begins


def blocks(text: str, notes: Notes) -> Iterator[Block]:
    text = re.sub(r"[*_]+", "", "\n".join(text.splitlines()))
    text = re.sub(r"[^\S\n]{2,}|[^\S\n ]", " ", text).replace(" \n", "\n").replace("\n ", "\n")
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text)  # a word broken over two lines
    text = re.sub(r"(?<=[☐□])\nHP ", "\n", text)  # Basic Fantasy gives each figure a line of boxes
    block: Block | None = None
    at, line, depth = 0, 1, 0
    for label in _LABEL.finditer(text):
        gap, key = text[at : label.start()], label.lastgroup or ""
        first_line, at = line, label.end()
        line += gap.count("\n") + label[0].count("\n")
        brackets = list(re.finditer("[()]", gap[:_NEAR]))
        depths = list(accumulate((1 if b[0] == "(" else -1 for b in brackets), initial=depth))
        closed = brackets[depths.index(-1) - 1].end() if -1 in depths else None
        depth = depths[-1]
        if block and closed is None and _goes_on(block, key, gap, depth):
            block.text += gap + label[0]
            if depth == 0 or (key not in block.labels and gap.endswith("(")):
                block.labels[key] = len(block.text)
            elif key != "hp" or key not in block.labels:
                notes.add(
                    "Skipped, as an aside", f"line {line} {quoted(text[label.start() : at + 9])}"
                )
            continue
        start = _title_start(gap, closed, after_block=block is not None)
        yield from _finish(block, gap[:start], closed, first_line, notes)
        block = Block(first_line + gap.count("\n", 0, start), gap[start:], label[0])
        block.labels[key], depth = len(block.text), 0
    yield from _finish(block, text[at:], None, line, notes)


def _goes_on(block: Block, key: str, gap: str, depth: int) -> bool:
    if (
        len(block.text) + len(gap) > 20 * _NEAR
        or _TITLED.search(gap[-120:])
        or gap.partition("\n\n")[2].strip()
    ):
        return False
    return depth > 0 or key not in block.labels


def _title_start(gap: str, closed: int | None, after_block: bool) -> int:
    """Where, in the text before a block's first label, its title begins."""
    floor = max(closed or 0, len(gap) - _NEAR)
    lines = [m for m in re.compile(r".+").finditer(gap, floor) if any(map(str.isalpha, m[0]))]
    if after_block and closed is None and lines and lines[0].start() == 0:
        if len(lines) == 1:  # the two blocks share a line
            ends = list(re.finditer(r"[.;] (?![:(])", gap.rstrip(" :(")))
            return ends[-1].end() if ends else len(gap)
        del lines[0]
    if lines and lines[-1].end() == len(gap):
        # Prose wraps, so a title on the label's own line may have begun on the line before.
        wrapped = len(lines) > 1 and lines[-1][0][0].islower() and lines[-2][0][-1].isalnum()
        return lines[-2 if wrapped and gap.rstrip().endswith("(") else -1].start()
    for each in reversed(lines):  # the nearest heading, past any description
        if re.match(r"\d+ \D", each[0]) or (len(each[0].split()) <= 6 and each[0][-1] != "."):
            return each.start()
    return lines[-1].start() if lines else len(gap)


def _finish(
    block: Block | None, text: str, closed: int | None, line: int, notes: Notes
) -> Iterator[Block]:
    """A block takes the text after its last label, up to its closing bracket or a blank line."""
    tail = text[: closed or _NEAR].partition("\n\n")[0] if block else ""
    for number, words in enumerate(text[len(tail) :].split("\n"), line + tail.count("\n")):
        if re.search(r"\w", words):
            notes.add("Skipped, as not a stat line", f"line {number} {quoted(words)}")
    if block:
        block.text += tail
        yield block
