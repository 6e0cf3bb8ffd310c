"""From a wheel and from a git address, into a clean environment outside the checkout."""

import os
import shutil
import subprocess
import sys
import venv

import pytest

from tests.kit import ABBEY_DICE, ROOT, serving


def run(*command):
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_and_plays(source, tmp_path, home):
    if source == "git" and not shutil.which("git"):
        pytest.skip("git is not on PATH")
    project, pip = tmp_path / "project", [sys.executable, "-m", "pip"]
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".?*", "__pycache__", "tests"))
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", project)
        [target] = tmp_path.glob("*.whl")
    else:
        git = ["git", "-C", project, "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            run(*git, *step)
        target = f"git+{project.as_uri()}"
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=scripts)
    run(*pip, "--python", python, "install", "--no-compile", "-c", ROOT / "constraints.txt", target)
    project.rename(tmp_path / "gone")
    morale = shutil.which("morale", path=scripts)

    assert "9 stay, 4 run, 2 switch" in run(morale, "demo")
    run(morale, "new", "raid", tmp_path / "gone/src/morale/roster/abbey.csv")
    run(morale, "hit", "Viking 8", "3")
    dice = " ".join(map(str, ABBEY_DICE))
    assert "9 stay, 4 run, 2 switch" in run(morale, "call", "Vikings", "--dice", dice)
    with serving(home, command=[morale]) as site:
        for path in ("/?battle=raid", "/card", "/part/seats", "/static/page.js"):
            assert site.send(path).is_success, path
