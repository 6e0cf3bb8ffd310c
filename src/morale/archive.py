"""A battle as a file: a report, a roster, or the whole log, which reads back."""

import json

import msgspec

from morale import files, text
from morale.battle.audit import audit
from morale.battle.events import Entry
from morale.battle.log import Log
from morale.refusal import Invalid
from morale.report.markdown import report
from morale.roster.sheets import write_csv

FORMAT = 1
FORMATS = {"markdown": "md", "json": "json", "csv": "csv"}


class _Version(msgspec.Struct):
    format: int


class _Archive(_Version, forbid_unknown_fields=True):
    name: str
    entries: list[Entry]


def export(name: str, log: Log, format: str) -> bytes:
    format = text.one_of("format", format, FORMATS)
    if format == "json":
        # ASCII, so that it comes through any console's redirection unchanged.
        return json.dumps(msgspec.to_builtins(_Archive(FORMAT, name, log.entries))).encode() + b"\n"
    if format == "csv":
        return write_csv(log.battle.figures.values())
    return report(name, log).encode()


def restore(data: bytes, name: str | None = None) -> tuple[str, Log]:
    """The name and the log of a battle that was exported as JSON. `name` replaces its own."""
    content, _ = files.decode(data)
    try:
        if (version := msgspec.json.decode(content, type=_Version).format) != FORMAT:
            raise Invalid(f"Format {version} is from a newer morale. Upgrade morale to import it.")
        archive = msgspec.json.decode(content, type=_Archive)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Invalid(
            f"Import takes a whole battle, exported as JSON. This is something else: {error}."
        ) from None
    saved_as, log = text.name(archive.name), audit(archive.entries)
    return text.name(name) if name else saved_as, log
