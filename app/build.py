"""`make app`: the pocket app as static files. Everything of others' is fetched here, by version."""

import base64
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from zipfile import ZipFile

from app import icon

HERE = Path(__file__).parent
SOURCE = HERE.parent / "src/morale"
NPM = {"pyodide": "314.0.8", "spdx-license-list": "6.12.0"}
# MarkupSafe has no wheel for Pyodide, and needs none: pack.py leaves its C part out.
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
IN_PYODIDE = {
    "Pyodide": "MPL-2.0",
    "CPython": "Python-2.0.1",
    "Emscripten, musl, libffi, Expat and hiwire": "MIT",
    "zlib": "Zlib",
    "bzip2": "bzip2-1.0.6",
    "SQLite": "blessing",
    "mpdecimal": "BSD-2-Clause",
    "Zstandard": "BSD-3-Clause",
    "XZ Utils": "0BSD",
}


def build(target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        _fetch(work)
        files = work / "files"
        shutil.copytree(SOURCE / "web/static", files)
        shutil.copytree(HERE / "static", files, dirs_exist_ok=True)  # with its own line.js
        shutil.copytree(SOURCE, work / "site/morale", ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(HERE / "pack.py", work)
        _run("node", HERE / "pack.mjs", work)
        for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
            # Some hosts do not know .mjs for a script.
            shutil.copy(work / "pyodide" / name, files / name.replace(".mjs", ".js"))
        for size in (180, 512):
            (files / f"icon-{size}.png").write_bytes(icon.png(size))
        (files / "licences.txt").write_text(_licences(work), "utf-8")
        publish(files, target)


def _fetch(work: Path) -> None:
    for name, version in NPM.items():
        _run("npm", "pack", "--silent", "--prefer-offline", f"{name}@{version}", cwd=work)
        with tarfile.open(work / f"{name}-{version}.tgz") as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                path = work / name / Path(member.name).name
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(archive.extractfile(member).read())  # type: ignore[union-attr]
    for requirement in (HERE / "requirements.txt").read_text().splitlines()[1:]:
        platform = PLATFORMS[requirement.startswith("MarkupSafe")]
        wanted = ["--only-binary=:all:", "--platform", platform, "--python-version", "3.14"]
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
        _run(*pip, "--no-deps", *wanted, "--dest", work / "wheels", requirement)
    for wheel in (work / "wheels").iterdir():
        with ZipFile(wheel) as archive:
            archive.extractall(work / "site")


def _run(program: str, *arguments: object, cwd: Path | None = None) -> None:
    if not (path := shutil.which(program)):
        sys.exit(f"Building the app needs {program}, which is not on PATH. Install Node.")
    ran = subprocess.run([path, *map(str, arguments)], cwd=cwd, capture_output=True, text=True)
    if ran.returncode:
        sys.exit(f"{program} failed:\n{ran.stdout[-3000:]}{ran.stderr[-3000:]}")


def _licences(work: Path) -> str:
    texts = {"morale": (HERE.parent / "LICENSE").read_text("utf-8")}
    every = json.loads((work / "spdx-license-list/spdx-full.json").read_bytes())
    texts |= {f"{what} ({id})": every[id]["licenseText"] for what, id in IN_PYODIDE.items()}
    for info in sorted((work / "site").glob("*.dist-info")):
        own = [p for p in sorted(info.rglob("*")) if "LICEN" in str(p).upper() and p.is_file()]
        assert own, f"{info.name} has no licence file"
        texts[info.stem] = "\n\n".join(path.read_text("utf-8") for path in own)
    head = f"The source of Pyodide {NPM['pyodide']} is at github.com/pyodide/pyodide."
    return head + "".join(f"\n\n\n==== {what} ====\n\n{text}" for what, text in texts.items())


def publish(files: Path, target: Path) -> None:
    """A release is a folder named after its contents, so that two releases never mix."""
    sums = {path.name: _sum(path.read_bytes()) for path in sorted(files.iterdir())}
    release = hashlib.sha256(json.dumps(sums).encode()).hexdigest()[:12]
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(files, target / release)
    for name in ("index.html", "manifest.json", "sw.js"):
        (target / release / name).rename(target / name)
        text = (target / name).read_text("utf-8").replace("/static/", f"{release}/")
        (target / name).write_text(text, "utf-8", newline="\n")
    shipped = (path for path in sorted(target.rglob("*.*")) if path.name != "sw.js")
    listed = {path.relative_to(target).as_posix(): _sum(path.read_bytes()) for path in shipped}
    script = (target / "sw.js").read_text("utf-8")
    settings = json.dumps({"release": release, "files": listed})
    (target / "sw.js").write_text(script.replace("{/* from the build */}", settings), "utf-8")


def _sum(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"


if __name__ == "__main__":
    build(folder := Path(sys.argv[1]))
    print(f"The app is in {folder}. Put that folder on any HTTPS host.")
