"""Templates to HTML. Everything is escaped, so users' text stays text."""

import json
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined

from morale.battle.muster import numbered
from morale.battle.naming import named
from morale.report import chances, rulings
from morale.rules.facts import NUMBERS
from morale.text import counted, listed, spoken

_TEMPLATES = Environment(
    loader=PackageLoader("morale.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters |= {
    "counted": counted,
    "listed": listed,
    "named": named,
    "numbered": numbered,
    "percent": chances.percent,
    "points": chances.points,
    "spoken": spoken,
}
_TEMPLATES.globals |= {
    "act": lambda do, **fields: json.dumps({"do": do, **fields}, separators=(",", ":")),
    "part": lambda name, **query: f"/part/{name}?{urlencode(query)}",
    "COUNTS": NUMBERS,
    "bars": chances.bars,
    "plural": chances.plural,
    "meanings": rulings.meanings,
    "tallies": rulings.tallies,
}


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)
