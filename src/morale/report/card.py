"""The one-page reference card, as a web page that stands alone."""

from importlib.resources import files

from jinja2 import Environment

from morale.report.reference import sections
from morale.rules.book import Rulebook


def card(book: Rulebook, back: str | None = None) -> str:
    """With `back`, an address on the page, it has a way there and a button to print it."""
    source = files("morale.report").joinpath("card.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, trim_blocks=True).from_string(source)
    parts = sections(book)
    # A long rulebook is set smaller, so that it still prints on one page.
    lines = sum(3 + len(part.notes) for part in parts)
    lines += sum(1 + len("".join(row)) // 105 for part in parts for row in part.rows)
    return template.render(
        book=book, back=back, sections=parts, points=round(min(10, 440 / lines), 1)
    )
