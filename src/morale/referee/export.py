"""A battle as a file: a report, a roster, or the whole log, which reads back."""

import json

import msgspec

from morale.base import files, text
from morale.base.refusal import Invalid
from morale.base.shapes import plainly
from morale.battle.audit import audit
from morale.battle.events import Entry
from morale.battle.log import Log
from morale.battle.view import View
from morale.report.markdown import report
from morale.roster.spreadsheets import write_csv

FORMAT = 2
FORMATS = {"markdown": "md", "json": "json", "csv": "csv"}


class _Version(msgspec.Struct):
    format: int


class _Export(_Version, forbid_unknown_fields=True):
    name: str
    entries: list[Entry]


def export(view: View, format: str) -> bytes:
    format = text.one_of("format", format, FORMATS)
    if format == "json":
        view.need_all("save a copy of the whole battle")
        whole = msgspec.to_builtins(_Export(FORMAT, view.name, view.log.entries))
        # ASCII, so that it comes through any console's redirection unchanged.
        return json.dumps(whole).encode() + b"\n"
    return write_csv(view) if format == "csv" else report(view).encode()


def restore(data: bytes) -> tuple[str, Log]:
    """The name and the log of a battle that was exported as JSON."""
    content, _ = files.decode(data)
    try:
        if (version := msgspec.json.decode(content, type=_Version).format) > FORMAT:
            raise Invalid(f"Format {version} is from a newer morale. Upgrade morale to import it.")
        if version == 1:
            from morale.referee import migration

            content = migration.upgrade_export(content)
        whole = msgspec.json.decode(content, type=_Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Invalid(
            f"This is not a copy of a whole battle, or it is damaged. {plainly(error)}"
        ) from None
    return text.name(whole.name), audit(whole.entries)
