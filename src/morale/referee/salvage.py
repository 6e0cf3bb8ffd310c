"""Reading rows straight out of a damaged SQLite file, page by page, trusting no tree or index."""

from collections.abc import Iterator
from contextlib import suppress

_LEAF = 13  # the first byte of a page that holds a table's rows
_USUAL_PAGE = 4096
_INTEGER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)  # by a column's type; 7 is a real number

Row = list[int | bytes | None]


def rows(data: bytes) -> Iterator[tuple[int, Row]]:
    """Every row of every table that can be made out, with its id. Text comes as bytes."""
    stated = int.from_bytes(data[16:18])
    is_sound = stated in (512 << n for n in range(7)) and data.startswith(b"SQLite format 3")
    for size in dict.fromkeys([stated if is_sound else _USUAL_PAGE, _USUAL_PAGE]):
        for start in range(size, len(data), size):
            page = data[start : start + size]
            cells = min(int.from_bytes(page[3:5]), size // 2) if page[0] == _LEAF else 0
            for at in range(8, 8 + 2 * cells, 2):
                with suppress(IndexError):
                    yield _cell(data, size, page, int.from_bytes(page[at : at + 2]))


def _cell(data: bytes, size: int, page: bytes, at: int) -> tuple[int, Row]:
    length, at = _varint(page, at)
    id, at = _varint(page, at)
    # How much of a long row stays on its own page is fixed by SQLite's file format.
    most, least = size - 35, (size - 12) * 32 // 255 - 23
    here = length if length <= most else least + (length - least) % (size - 4)
    here = here if here <= most else least
    parts, following = [page[at : at + here]], int.from_bytes(page[at + here : at + here + 4])
    if length > len(data):
        raise IndexError
    for _ in range(-(-(length - here) // (size - 4))):
        more = data[(following - 1) * size : following * size] if following else b""
        parts.append(more[4:])
        following = int.from_bytes(more[:4])
    return id, _record(b"".join(parts)[:length])


def _record(payload: bytes) -> Row:
    end, at = _varint(payload, 0)
    row: Row = []
    start = end
    while at < end and len(row) < 10:
        kind, at = _varint(payload, at)
        width = (kind - 12) // 2 if kind >= 12 else _INTEGER_SIZES[kind]
        value, start = payload[start : start + width], start + width
        number = kind - 8 if kind in (8, 9) else int.from_bytes(value, signed=True)
        row.append(value if kind >= 12 else None if kind in (0, 7) else number)
    return row


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end, byte in enumerate(data[at : at + 8], at + 1):
        value = value << 7 | byte & 127
        if byte < 128:
            return value, end
    raise IndexError
