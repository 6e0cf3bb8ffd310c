"""The README and the manual, followed word for word."""

import doctest
import re
from pathlib import Path

import pytest

from morale.rules.facts import FACTS
from morale.rules.parse import KINDS
from tests.kit import ABBEY, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def pages_with(words):
    pages = [page for page in PAGES if words in page.read_text("utf-8")]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("```console")
def test_the_commands_print_what_the_page_says(page, cli):
    Path("abbey.csv").write_text(ABBEY)
    for kind, filename, body in re.findall(
        r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```", page.read_text("utf-8")
    ):
        if filename:
            Path(filename).write_text(body, "utf-8")
        for step in body.split("$ morale ")[1:] if kind == "console" else ():
            line, _, shown = step.partition("\n")
            line, _, target = line.partition(" > ")
            printed = cli(line)
            assert shown.strip() or target, f"The manual shows nothing of what {line} prints."
            if target:
                Path(target).write_text(printed, "utf-8")
            pattern = ".*".join(re.escape(part.strip()) for part in shown.split("...\n"))
            assert re.search(pattern, printed, re.DOTALL), f"{line}\n{printed}"


@pages_with("```pycon")
def test_the_python_gives_what_the_page_says(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pages_with("](")
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / path).exists(), path
        if anchor:
            assert f"## {anchor.replace('-', ' ')}" in (page.parent / path).read_text(
                "utf-8"
            ).lower().replace(",", "").replace("'", "")


def test_every_rulebook_key_and_fact_is_in_the_manual():
    manual = (ROOT / "docs/rulebooks.md").read_text("utf-8")
    keys = {key for kind in KINDS.values() for key in kind.__struct_encode_fields__} - {"text"}
    assert not [key for key in (*keys, *FACTS) if not re.search(rf"`\[?{key}\]?`", manual)]
