"""Printing. Users' text is never markup here, and colour goes only to a terminal that wants it."""

import json
from collections.abc import Iterable, Sequence
from fractions import Fraction

import click
import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

from morale.base.text import percent, printable

Cell = str | Text

_TONES = ("green", "yellow", "cyan", "magenta", "red")


def _console(stderr: bool = False) -> Console:
    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


def styled(words: str, style: str) -> Text:
    return Text(printable(words), style)


def toned(words: str, tone: int) -> Text:
    return styled(words, f"bold {_TONES[tone % len(_TONES)]}")


def say(*lines: Cell, stderr: bool = False) -> None:
    """Lines, wrapped at spaces. With none, a blank line."""
    console = _console(stderr)
    text = Text("\n").join(styled(line, "") if isinstance(line, str) else line for line in lines)
    wrapped = text.wrap(console, console.width)
    for line in wrapped:
        line.rstrip()
    console.print(Text("\n").join(wrapped), soft_wrap=True)


def heading(words: str) -> None:
    say(styled(words, "bold"))


def table(
    rows: Iterable[Sequence[Cell]], head: Sequence[str] = (), indent: int = 0, stderr: bool = False
) -> None:
    """Columns. One that is empty throughout is left out."""
    body = [[styled(c, "") if isinstance(c, str) else c for c in row] for row in rows]
    used = [n for n, column in enumerate(zip(*body, strict=True)) if any(column)]
    grid = Table.grid(padding=(0, 2))
    for _ in used:
        grid.add_column(overflow="fold")
    if head:
        grid.add_row(*(styled(head[n], "dim") for n in used))
    for row in body:
        grid.add_row(*(row[n] for n in used))
    console = _console(stderr)
    lines = console.render_lines(grid, console.options.update(width=console.width - indent))
    texts = (
        Text.assemble(" " * indent, *((s.text, s.style or "") for s in line)) for line in lines
    )
    if body:
        say(*texts, stderr=stderr)


def bar(chance: float | Fraction, tone: int = 0, of: float | Fraction = 1) -> list[Cell]:
    """Two cells: the percentage, and a bar on which `of` would be full length."""
    mark = "#" if _console().options.ascii_only else "█"
    return [f"{percent(chance):>4}", toned(mark * round(30 * chance / of), tone)]


def as_json(data: object) -> None:
    click.echo(json.dumps(msgspec.to_builtins(data)))
