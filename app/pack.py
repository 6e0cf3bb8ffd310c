"""Inside Pyodide: compile the templates and all the Python, pack it, and draw the first screen."""

import gzip
import json
import marshal
import os
import re
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

WORK = Path("/work")
SITE, FILES = WORK / "site", WORK / "files"

# Each pack but the first is fetched when Python first misses the module that it is named after.
PACKS = {
    "core": ("morale", "msgspec", "jinja2", "markupsafe"),
    "chardet": ("chardet",),
    "markdown_it": ("markdown_it", "mdurl"),
    "ruamel": ("ruamel",),
    "openpyxl": ("openpyxl", "et_xmlfile"),
    "numpy": ("numpy",),
}
UNUSED = re.compile(
    r"\.(pyi|pxd|pyx|c|h|a|typed|html|js|css|svg)$|/(tests|f2py|testing|include|_examples)/"
    r"|__pycache__|^markupsafe/.*\.so$|^morale/cli/"
)
UNUSED_OF_PYTHON = re.compile(
    r"(email|multiprocessing|unittest|xmlrpc|http|wsgiref|_pyrepl|dbm|tkinter|curses)/"
    r"|(pdb|doctest|pydoc|mailbox|imaplib|smtplib|ftplib|poplib|optparse|pickletools)\.py"
)
HEAD = """\
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; style-src 'self' \
'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="theme-color" content="#2b2620">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="/static/icon-180.png">
<link rel="stylesheet" href="/static/app.css">
<script src="/static/start.js"></script>
</head>"""


def compiled(name: str, data: bytes) -> tuple[str, bytes]:
    if not name.endswith(".py"):
        return name, data
    # Docstrings are dead weight, but NumPy builds some of its own from others.
    code = compile(
        data, name, "exec", dont_inherit=True, optimize=0 if name.startswith("numpy") else 2
    )
    return f"{name}c", MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def pack(name: str, packages: tuple[str, ...]) -> None:
    """A line of JSON with each file's name and size, and then the files."""
    paths = sorted(path for each in packages for path in (SITE / each).rglob("*") if path.is_file())
    named = {str(path.relative_to(SITE)): path for path in paths}
    kept = (each for each in named if not UNUSED.search(each) or each.endswith("report/card.html"))
    files = dict(compiled(each, named[each].read_bytes()) for each in kept)
    index = json.dumps({each: len(data) for each, data in files.items()}).encode()
    whole = b"".join([index, b"\n", *files.values()])
    (FILES / f"{name}.pack").write_bytes(gzip.compress(whole, mtime=0))


def standard_library() -> None:
    with (
        ZipFile(WORK / "pyodide/python_stdlib.zip") as old,
        ZipFile(FILES / "python.zip", "w") as new,
    ):
        for name in old.namelist():
            if not (name.endswith("/") or UNUSED_OF_PYTHON.match(name)):
                name, data = compiled(name, old.read(name))
                new.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)


def first_screen() -> None:
    from morale.web import pocket, render

    render.compile_templates()
    page = pocket.answer("GET", "/", "", "")[3].decode()
    (FILES / "index.html").write_text(page.replace("</head>", HEAD))


if __name__ == "__main__":
    sys.path.append(str(SITE))
    sys.dont_write_bytecode = True
    os.environ["MORALE_HOME"] = "/nowhere"
    first_screen()
    standard_library()
    for each in PACKS.items():
        pack(*each)
    lock = json.loads((WORK / "pyodide/pyodide-lock.json").read_bytes())
    (FILES / "pyodide.json").write_text(json.dumps({"info": lock["info"], "packages": {}}))
