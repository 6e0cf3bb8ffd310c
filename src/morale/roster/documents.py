"""Markdown or plain text: headings, tables and fences are read as such, and the rest as prose."""

import io
import re
from collections.abc import Iterator, Sequence
from html.parser import HTMLParser
from itertools import islice
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from morale.battle.rows import RosterRow
from morale.roster import labels, names, prose, records, tables
from morale.roster.notes import Notes
from morale.roster.spreadsheets import WIDEST

_LINES_AT_ONCE = 4_000  # so that a source past a limit is refused before it is all parsed
_LONGEST_MARKED_UP = 5_000  # characters in a paragraph

_ANCHOR = re.compile(  # what a site or a converter hangs on a heading
    r"(?:\[\])?\{[#.][^{}]*\}|\[(?:anchor|link|permalink|edit|top|\W{0,2})\]\([^()]*\)|\[edit\]",
    re.IGNORECASE,
)

# Indents and underlines in pasted text mean nothing, and HTML is only in the way.
_MARKDOWN = MarkdownIt("commonmark").enable("table").disable(["code", "html_block", "reference"])
_BLOCKS = MarkdownIt("commonmark").enable("table").disable(["code", "html_block", "reference"])
_BLOCKS.core.ruler.enableOnly(["normalize", "block"])


class Piece(NamedTuple):
    kind: Literal["heading", "paragraph", "fence", "table"]
    line: int
    text: str = ""
    level: int = 0
    rows: Sequence[list[str]] = ()


def read(text: str, notes: Notes) -> Iterator[RosterRow]:
    front = re.match(r"---\n(.*?\n)---\n", text := re.sub(r"\r\n?", "\n", text), re.DOTALL)
    headings, known = [""], set()
    if front:
        headings, text = (
            [records.title(front[1])],
            "\n" * front[0].count("\n") + text[front.end() :],
        )
        for row in _fenced(front[1], notes, headings[0], 1):
            known.add(row.cells.get("name", "").casefold())
            yield row
    for row in _sections(_pieces(text), headings, notes):
        if row.cells.get("name", "").casefold() not in known:  # the page repeats its front matter
            yield row


def _sections(pieces: Iterator[Piece], headings: list[str], notes: Notes) -> Iterator[RosterRow]:
    """Paragraphs are read together up to the next heading, since a block may span several."""
    waiting: list[Piece] = []

    def read_waiting() -> Iterator[RosterRow]:
        text, bold = io.StringIO(), []
        line = first = waiting[0].line if waiting else 1
        for each in waiting:
            words, marked = _plain(each.text)
            text.write("\n" * max(each.line - line, each is not waiting[0]) + words)
            line = each.line + each.text.count("\n")
            bold += marked
        waiting.clear()
        return prose.read(text.getvalue(), notes, names.from_headings(headings), bold, first)

    for piece in pieces:
        if piece.kind == "paragraph":
            waiting.append(piece)
            if piece.line - waiting[0].line > _LINES_AT_ONCE:
                yield from read_waiting()
            continue
        caption = _plain(waiting[-1].text) if waiting else ("", [])
        yield from read_waiting()
        is_bold = caption[1] and re.fullmatch(
            rf"{re.escape(caption[1][0])}[:.]?( \(.*\))?", caption[0]
        )
        title = caption[1][0] if is_bold else names.from_headings(headings)
        if piece.kind == "heading":
            headings[piece.level :] = [""] * (piece.level - len(headings)) + [_plain(piece.text)[0]]
        elif piece.kind == "fence":
            yield from _fenced(piece.text, notes, title, piece.line + 1)
        else:
            rows = [[_plain(cell)[0] for cell in row] for row in piece.rows]
            yield from tables.read(rows, notes, title, piece.line)
    yield from read_waiting()


def _fenced(text: str, notes: Notes, title: str, line: int) -> list[RosterRow]:
    """YAML if it is that, as it seldom quite is when typed by hand."""
    try:
        rows = list(records.in_a_page(text, notes, title, f"line {line}"))
    except records.NotYaml:
        rows = []
    has_its_own = not labels.is_field(text.lstrip().partition("\n")[0])
    return rows or list(prose.read(text, notes, "" if has_its_own else title, (), line))


def _pieces(text: str) -> Iterator[Piece]:
    """Some lines at a time. The last block of each batch may be cut short, and so waits."""
    source, done = io.StringIO(text), 0
    lines: list[str] = []
    while more := list(islice(source, _LINES_AT_ONCE)):
        lines += more
        tokens = _BLOCKS.parse("".join(lines))
        starts = [(n, t.map[0]) for n, t in enumerate(tokens) if t.level == 0 and t.map]
        is_last = len(more) < _LINES_AT_ONCE
        upto, used = starts[-1] if starts[1:] and not is_last else (len(tokens), len(lines))
        yield from _of_tokens(tokens[:upto], done + 1)
        # A table too long for one batch goes on in the next, under its own head.
        is_cut = used == len(lines) and not is_last and tokens and tokens[0].type == "table_open"
        head = lines[starts[0][1] :][:2] if is_cut else []
        lines, done = head + lines[used:], done + used - len(head)
    yield from _of_tokens(_BLOCKS.parse("".join(lines)), done + 1)


def _of_tokens(tokens: list[Token], first_line: int) -> Iterator[Piece]:
    rows: list[list[str]] = []
    start = 0
    for before, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
        line = first_line + (token.map[0] if token.map else 0)
        match token.type, before.type:
            case "inline", "heading_open" if "\n" not in token.content:
                yield Piece("heading", line, token.content, int(before.tag[1]))
            case "inline", "th_open" | "td_open":
                rows[-1].append(token.content)
            case "inline", _ if loose := _loose_table(token.content):
                yield Piece("table", line, rows=loose)
            case "inline", _:
                yield Piece("paragraph", line, token.content)
            case "fence", _:
                yield Piece("fence", line, token.content)
            case "table_open", _:
                rows, start = [], line
            case "tr_open", _:
                rows.append([])
            case "table_close", _:
                yield Piece("table", start, rows=rows)


def _loose_table(text: str) -> list[list[str]]:
    """One in HTML, or one of bars that lacks Markdown's line under its head."""
    if re.match(r"<table\b", text):
        (parser := _Cells()).feed(text)
        rows = parser.rows
    elif text.startswith("|") and all(line.startswith("|") for line in text.split("\n")):
        rows = [line.strip().strip("|").split("|") for line in text.split("\n")]
        rows = [row for row in rows if "".join(row).strip("-: ")]
    else:
        return []
    width = min(max(map(len, rows), default=0), WIDEST)
    return [[cell.strip() for cell in [*row, *[""] * width][:width]] for row in rows if row]


class _Cells(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = [[]]

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")

    def handle_data(self, data: str) -> None:
        if self.rows[-1]:
            self.rows[-1][-1] += data


def _plain(text: str) -> tuple[str, list[str]]:
    """Without its markup; and what was bold in it."""
    if len(text) > _LONGEST_MARKED_UP or not re.search(r"[*_\[{<&\\`]", text):
        return text, []
    parts, bold, opened = [], [], 0
    linked = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", _ANCHOR.sub("", text))  # a wiki's
    for token in _MARKDOWN.parseInline(linked)[0].children or ():
        if token.type in ("text", "code_inline"):
            parts.append(token.content)
        elif token.type in ("softbreak", "hardbreak") or re.match(r"<br\b", token.content):
            parts.append("\n")
        elif token.type == "strong_open":
            opened = len(parts)
        elif token.type == "strong_close":
            bold.append("".join(parts[opened:]).strip(" :."))
    return re.sub(r"\n\s*\n", "\n", "".join(parts)).strip(), bold
