"""Excel workbooks."""

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from zipfile import ZipFile

from morale.base import limits
from morale.base.refusal import Invalid, Refusal
from morale.base.text import quoted
from morale.battle.muster import RosterRow
from morale.roster.notes import Notes
from morale.roster.spreadsheets import HEADER_WITHIN, WIDEST, Cells, find_header, rows_under

_LAST_ROW = 1_048_576


def read(data: bytes, notes: Notes) -> Iterator[RosterRow]:
    from openpyxl import load_workbook

    try:
        _refuse_vast(ZipFile(io.BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        read = False
        for sheet in book.worksheets:
            sheet.reset_dimensions()
            rows = _texts(sheet.iter_rows(values_only=True))
            top = list(islice(rows, HEADER_WITHIN))
            if not read and sheet.sheet_state == "visible" and (header := find_header(top)):
                read = True
                yield from rows_under(chain(top, rows), header, notes, delimited=False)
            elif any(map(any, top)):
                notes.add("Sheets not read", quoted(sheet.title))
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook can fail anywhere in zip, XML or openpyxl
        raise Invalid(f"It cannot be read as xlsx ({error}). Save it as xlsx or CSV.") from None
    if not read:
        raise Invalid('No sheet has a "name" column. Put that heading above the names.')


def _refuse_vast(book: ZipFile) -> None:
    """openpyxl may read all of a workbook's XML, and all its texts, before giving the first row."""
    parts = [part for part in book.infolist() if "/media/" not in part.filename]
    if sum(part.file_size for part in parts) > limits.ROSTER_BYTES:
        raise Invalid(f"It unpacks to over the limit of {limits.ROSTER_BYTES // 10**6} MB.")
    texts = (book.read(part) for part in parts if "sharedStrings" in part.filename)
    if sum(each.count(b"si>") // 2 for each in texts) > limits.WORKBOOK_TEXTS:
        raise Invalid(f"A workbook can have {limits.WORKBOOK_TEXTS:,} different texts at most.")


def _texts(rows: Iterable[Sequence[object]]) -> Iterator[Cells]:
    for number, row in enumerate(rows, 1):
        if number > _LAST_ROW:
            raise Invalid(f"A sheet can have at most {_LAST_ROW:,} rows.")
        yield [_text(cell) for cell in row[:WIDEST]] if row else ()


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)
