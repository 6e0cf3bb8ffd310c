"""What is kept beside each entry, to tell that it is sound."""

import zlib


def checksum(battle: int, entry: bytes) -> int:
    """It takes in the battle's number, so that no entry can pass for another battle's."""
    return zlib.crc32(entry, battle)
