"""A battle report worth posting."""

import re
from collections.abc import Iterator
from itertools import groupby

from morale.base.text import listed
from morale.battle.naming import name_ranges
from morale.battle.view import View
from morale.report import rulings
from morale.report.grouping import by_band
from morale.report.shown import FigureStatus
from morale.report.status import status
from morale.report.story import story


def report(view: View) -> str:
    now = status(view)
    out = [
        f"# {_plain(now.name)}",
        _plain(
            f"As it stands at {now.when}, played with {listed(now.rules)}. {now.ending}".strip()
        ),
    ]
    bands = by_band(now.figures)
    for side in now.sides:
        conditions = "".join(f", {words}" for words in side.words)
        out += [
            f"## {_plain(side.name)}",
            f"{side.count}{_plain(conditions)}.",
            _table(
                ["Band", "In the fight", "Of them wounded", "Fleeing", "Surrendered", "Down"],
                [_band(*pair) for pair in bands.get(side.name, {}).items()],
            ),
        ]
    first = "Fight 1" if now.fight > 1 else "What happened"
    return "\n\n".join([*out, f"## {first}", "### Contact", *_happenings(view)]) + "\n"


def _band(band: str, figures: list[FigureStatus]) -> list[str]:
    fighting = [figure for figure in figures if figure.in_the_fight]
    lost = (
        [f for f in figures if f.state == state] for state in ("fleeing", "surrendered", "down")
    )
    groups = (fighting, [figure for figure in fighting if figure.wounds], *lost)
    return [band, *(name_ranges((f.name for f in group), len(figures)) for group in groups)]


def _happenings(view: View) -> Iterator[str]:
    """Headings for turns, lists of what was done, and a table for each check."""
    standing = {entry.number for entry in view.log.done}
    items: list[str | dict[int, rulings.RulingView]] = []
    check: dict[int, rulings.RulingView] = {}  # as it stands after any corrections
    for told in story(view):
        if told.number in standing:
            items += told.lines
            if told.opens:
                items.append(check := {})
            for number in told.voids:
                check.pop(number, None)
            check |= {ruling.number: ruling for ruling in told.rulings}
    for is_words, run in groupby(filter(None, items), key=lambda item: isinstance(item, str)):
        if is_words:
            yield "\n".join(_item(str(words)) for words in run).strip()
        else:
            yield _rulings([c[n] for c in run if isinstance(c, dict) for n in sorted(c)])


def _item(words: str) -> str:
    if fight := re.match(r"(Fight \d+) begins, with ", words):
        return f"\n## {fight[1]}\n\n### Contact\n\n- {_plain(words)}"
    turn = re.fullmatch(r"(Turn \d+) begins\.", words)
    return f"\n### {turn[1]}\n" if turn else f"- {_plain(words)}"


def _rulings(lines: list[rulings.RulingView]) -> str:
    rows = [[each.who, each.roll, each.why, each.verdict, _whose(each)] for each in lines]
    table = _table(["Who", "Dice", "Why", "Ruling", "Rolled with"], rows)
    return f"{table}\n\n**{_plain(rulings.summary(lines))}.**"


def _whose(ruling: rulings.RulingView) -> str:
    return "real dice" if ruling.real else "the computer" if ruling.throws else ""


def _table(head: list[str], rows: list[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *([_plain(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _plain(text: str) -> str:
    """Users' words stay words, whatever markup they hold."""
    text = re.sub(r"[\\`*_\[\]|#~$]|^[-+=]", r"\\\g<0>", text)
    text = re.sub(r"^(\d+)([.)] )", r"\1\\\2", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
