"""Templates to HTML. Everything is escaped, so users' text stays text."""

import json
from urllib.parse import urlencode

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined

from morale.base.text import counted, listed, percent, spoken
from morale.battle.naming import name_ranges, numbered
from morale.report import chances, rulings
from morale.report.grouping import what_all_share
from morale.rules.facts import NUMBERS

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
    "json": lambda data: msgspec.json.encode(data).decode(),
    "listed": listed,
    "name_ranges": name_ranges,
    "numbered": numbered,
    "percent": percent,
    "points": chances.points,
    "spoken": spoken,
}
_TEMPLATES.globals |= {
    "act": lambda do, **fields: json.dumps({"do": do, **fields}, separators=(",", ":")),
    "part": lambda name, **query: f"/part/{name}?{urlencode(query)}",
    "COUNTS": NUMBERS,
    "what_all_share": what_all_share,
    "bars": chances.bars,
    "plural": chances.plural,
    "meanings": rulings.meanings,
    "result_counts": rulings.result_counts,
}


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)
