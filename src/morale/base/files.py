"""Users' files as bytes, and bytes as text."""

import codecs
import os
import sys
from contextlib import nullcontext, suppress

from morale.base.refusal import Invalid
from morale.base.text import quoted

ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251"]

Source = str | os.PathLike[str]


def read(source: Source, most: int | None = None, goes_on: bytes | None = None) -> bytes:
    """A file, or standard input for `-`. Reads one byte past `most`, so the caller can tell.

    A file that begins with `goes_on` is read whole.
    """
    try:
        with nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb") as file:
            data = file.read(-1 if most is None else most + 1)
            return data + file.read() if goes_on and data.startswith(goes_on) else data
    except MemoryError:
        raise Invalid(f"{os.fspath(source)} is too large for this computer's memory.") from None
    except (OSError, ValueError) as error:
        raise _trouble("read", source, error) from None


def write(target: Source, data: bytes, replace: bool = True) -> None:
    """All of it, or no file at all."""
    is_begun = False
    try:
        with open(target, "wb" if replace else "xb") as file:
            is_begun = os.path.isfile(target)
            file.write(data)
    except BaseException as error:
        if is_begun:
            with suppress(OSError):
                os.remove(target)
        if isinstance(error, OSError | ValueError):
            raise _trouble("write", target, error) from None
        raise


def make_folder(folder: Source) -> None:
    try:
        os.makedirs(folder, exist_ok=True)
    except (OSError, ValueError) as error:
        raise _trouble("make", folder, error) from None


def _trouble(verb: str, path: Source, error: Exception) -> Invalid:
    cause = getattr(error, "strerror", None) or error
    return Invalid(f"Cannot {verb} {os.fspath(path)}: {cause}. Check the name and the folder.")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the name of the encoding that it was read in."""
    from chardet import detect

    read_as = (
        encoding or detect(data, max_bytes=len(data) or 1, include_encodings=ENCODINGS)["encoding"]
    )
    try:
        codec = codecs.lookup(read_as or "utf-8").name
        return data.decode(codec).lstrip("\ufeff"), codec
    except (LookupError, ValueError):
        tried = f"{quoted(encoding)} text" if encoding else "text in a usual encoding"
        message = f"This is not {tried}. Save it as UTF-8, or name its encoding."
        raise Invalid(message, "encoding") from None
