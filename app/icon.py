"""The page's icon as a PNG, which is what a home screen wants."""

import struct
import zlib
from math import hypot

_RED = (0x96, 0x26, 0x1C)
_PIPS, _RADIUS = (0.32, 0.5, 0.68), 0.085  # inside the circle that a launcher may cut it to


def png(size: int) -> bytes:
    def pixel(x: int, y: int) -> bytes:
        nearest = min(hypot(x + 0.5 - at * size, y + 0.5 - at * size) for at in _PIPS)
        white = min(max(_RADIUS * size - nearest + 0.5, 0), 1)
        return bytes(round(part + (255 - part) * white) for part in _RED)

    rows = (b"\0" + b"".join(pixel(x, y) for x in range(size)) for y in range(size))
    chunks = {
        b"IHDR": struct.pack(">2I5B", size, size, 8, 2, 0, 0, 0),
        b"IDAT": zlib.compress(b"".join(rows)),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
