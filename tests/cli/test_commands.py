import json
import os
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

import morale
from morale.cli.main import morale as group
from tests.kit import ABBEY, ABBEY_DICE, MORALE

DICE = " ".join(map(str, ABBEY_DICE))
COMMANDS = group.list_commands(None)


@pytest.fixture
def raid(cli):
    cli("new raid -", ABBEY)


def process(*arguments, **environment):
    command = [*MORALE, *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)


def test_the_demo_plays_the_raid_and_saves_nothing(cli, home):
    assert "9 stay, 4 run, 2 switch" in cli("demo")
    assert cli.json("demo")["totals"] == {"no-effect": 9, "runs-away": 4, "switches": 2}
    cli("roll")
    cli.refused("status")
    assert not home.exists()


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_and_offers_json(cli, name):
    words = cli(f"{name} --help")
    assert f"  morale {name}" in words.partition("Example:")[2]
    assert "--json" in words


def test_the_json_has_the_promised_keys(cli, raid):
    [ruling] = cli.json("roll --dice 4")["rulings"]
    assert ruling.items() >= {"dice": [4], "result": "flight", "behaviour": "yield"}.items()
    assert cli.json("roll --rules fff --dice 4")["rulings"][0]["behaviour"] is None
    assert cli.json("odds --rules fff")["odds"] == dict.fromkeys(
        ["fight", "flight", "freeze"], "1/3"
    )
    two = cli.json("odds 2 --rules hirelings --when contact")
    assert two["counts"]["runs-away"] == two["leaving"] == ["4/9", "4/9", "1/9"]
    assert cli.json("odds --side vikings")["expected"]["switches"] == "5"
    assert cli.json("simulate vikings --policy never --battles 9").keys() >= {
        "battles",
        "wins",
        "draws",
    }
    assert cli.json("advise vikings").keys() >= {"advice", "win_if_call", "win_if_wait"}
    cli("set abbot orders=unable")
    cli("next")
    status = cli.json("status")
    side = {"name": "Vikings", "conditions": ["outnumbered"], "called": False}
    assert status["sides"][0].items() >= side.items()
    assert status["due"][0].items() >= {"figure": "Abbot", "why": "unable"}.items()
    keys = "name side role state temper orders hp wounds hexes morale dx damage armour"
    assert status["figures"][0].keys() >= set(keys.split())


def test_fractions_are_exact_however_long_they_grow(cli):
    Path("mine.toml").write_text(cli("rules bx --toml").replace("2d6", "3d6"), encoding="utf-8")
    none_flee = cli.json("odds 2000 --rules mine.toml --score 3")["counts"]["flees"][0]
    assert none_flee == f"1/{Decimal(216**2000):f}"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hit vikng 1", "Did you mean Viking"),
        ("hit viking 1 3", "quotes"),
        ("hit viking -2", "negative"),
        ("hit viking lots", "whole number"),
        ("call vikings --dice '1 2'", "Too few dice"),
        (f"call vikings --dice '{DICE} 1'", "Too many dice"),
        ("check sigurd --dice 7", "A d6 has no 7"),
        ("check sigurd --dice x", "not a face"),
        ("check sigurd --when must-chrage", "Did you mean must-charge"),
        ("check sigurd --rules bx", "no morale score"),
        ("check sigurd --rules bxx", "Did you mean bx"),
        ("options --without call,autopilot", "no rulebook"),
        ("call abbey", "no hirelings"),
        ("call nobody", "no side"),
        ("new RAID", "already"),
        ("new x --without cal", "Did you mean call"),
        ("new x missing.csv", "missing.csv"),
        ("new x --from raid", "Vikings or Abbey. Give it with --side."),
        ("options --opponent Abby", "Did you mean Abbey"),
        ("set sigurd temper", "KEY=VALUE"),
        ("undo", "nothing to undo"),
        ("use riad", "Did you mean raid"),
        ("stauts", "Did you mean status"),
        ("roll --with charisma +1", "--with +1"),
        ("roll --with +1", "takes no modifiers"),
        ("roll --rules bx", "score"),
        ("roll 2001", "2,000"),
        ("rules bx --card bx.toml", ".html"),
        ("simulate vikings --policy soon", "turn-N"),
    ],
)
def test_a_refusal_is_one_message_and_changes_nothing(cli, raid, home, line, words):
    before = (home / "battles.sqlite3").read_bytes()
    assert words in cli.refused(line)
    assert (home / "battles.sqlite3").read_bytes() == before


def test_a_call_interrupted_at_a_prompt_resumes_with_the_same_dice(cli, raid):
    cli("hit viking8 1")
    stopped = cli.run("call vikings --dice ask", "6\n6\n9\nsix\n6\n")
    assert stopped.status == 130
    assert "A d6 has no 9" in stopped.err
    assert "still open" in cli.refused("next")
    assert "still open" in cli.refused("check --when must-charge")
    done = cli.json("call vikings --dice ask", DICE[6:].replace(" ", "\n"))
    assert [ruling["dice"][0] for ruling in done["rulings"]] == ABBEY_DICE
    assert "called already" in cli.refused("call vikings")


def test_a_pick_interrupted_at_its_prompt_resumes_with_the_computers_same_dice(cli):
    cli("new x - --rules fff-a", "name,count,temper\nKnight,40,valiant")
    assert "to pick the better" in cli.run("check knight", terminal=True).err
    asked = cli.json("status")["waiting"]
    cli.run("check", "2\n", terminal=True)
    [ruling] = [r for r in cli.json("check")["rulings"] if r["figure"] == asked["who"]]
    assert ruling["dice"] == [throw["faces"][0] for throw in asked["throws"]]
    assert ruling["result"] == asked["options"][1]["outcome"]


def test_picks_are_asked_only_on_a_terminal(cli):
    line = "roll --rules fff-b --temper frightened --dice 1"
    assert "Attacks" in cli(line, "fight\n", terminal=True)
    assert "does not advance" in cli(f"{line} --auto", terminal=True)
    assert "does not advance" in cli(line)


def test_a_seed_repeats_and_no_seed_does_not(cli):
    assert cli("roll 40 --seed 3") == cli("roll 40 --seed 3") != cli("roll 40") != cli("roll 40")


def test_battles_are_listed_resumed_and_deleted(cli, raid):
    cli("new other -", "name\nOrc")
    cli("next --battle raid")
    assert cli.json("status")["turn"] == 0
    assert cli.json("use RAID")["turn"] == 1
    assert cli.run("delete other", "n\n", terminal=True).status
    cli("delete other")
    assert [(b["name"], b["current"]) for b in cli.json("battles")["battles"]] == [("raid", True)]


def test_the_next_fight_carries_rulebooks_wounds_and_attitudes(cli):
    cli("new raid - --rules bx --rules fff-a", ABBEY)
    cli("hit viking1,8 3")
    cli(f"call vikings --dice '{DICE}'")
    Path("wolves.csv").write_text("name,count\nWolf,30")
    began = cli.json("new next wolves.csv --from raid --side vikings")
    left = "Left behind: Viking 8,11-13 (fleeing) and Viking 14-15 (switched sides)."
    assert (began["notes"], began["rules"]) == ([left], ["fff-a", "hirelings", "bx"])
    assert (began["figures"][1]["wounds"], began["figures"][-1]["side"]) == (3, "wolves")
    assert cli.json("call vikings --dice ''")["totals"] == {"no-effect": 9}


def test_an_export_is_restored_whole_and_never_overwrites(cli, raid):
    for line in ("hit sigurd 2", "call vikings", "undo"):
        cli(line)
    cli("export -o raid.json")
    assert "exists" in cli.refused("export -o raid.json")
    assert "--name" in cli.refused("import raid.json")
    cli("import raid.json --name copy")
    for line in ("redo --json", "log"):
        assert cli(line) == cli(f"{line} --battle raid")


def test_everything_fits_80_columns(cli, raid):
    lines = ["demo", "rules", "rules fff-c", "rules hirelings", "odds 15", "check abbey", "log"]
    for line in [*lines, "status", "--help", "advise vikings --pay", "call vikings"]:
        assert max(map(len, cli(line).splitlines())) <= 80, line


def test_colour_goes_only_to_a_terminal_that_wants_it(cli, monkeypatch):
    assert "\x1b" not in cli("roll --dice 1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "32m" in cli("roll --dice 1")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "32m" not in cli("roll --dice 1")


def test_escapes_and_markup_in_names_stay_text(cli):
    cli(["new", "\x1b[2J", "-"], "name,side,notes\n[bold]\x1b]0;x\x07:smile:,\x9b31m<b>*,\u202ex")
    cli(["check", "[bold]\x1b]0;x\x07:smile:"])
    shown = [cli(line) for line in ("status", "log", "battles", "export", "export --format csv")]
    shown.append(cli.refused(["down", "\x1b[31m"]) + cli.refused(["add", "\x1b[31m"]))
    assert not set("".join(shown)) & set("\x1b\x07\x9b\u202e")
    assert "[bold]␛]0;x␇:smile:" in shown[0]
    assert r"\[bold\]" in shown[3]
    assert r"&lt;b&gt;\*" in shown[3]


def test_a_console_that_is_not_utf8(cli):
    cli("new x -", "name,side,role\nИван,Öst,hireling\nB,C,")
    for line in ("status", "odds 3", "rules mork-borg", "log", "--help"):
        assert process(*line.split(), PYTHONIOENCODING="ascii").stdout.isascii()
    status = json.loads(process("status", "--json", PYTHONIOENCODING="cp437").stdout)
    assert status["figures"][0]["name"] == "Иван"
    assert "Иван".encode() in process("export", PYTHONIOENCODING="cp437").stdout


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sta", "status"),
        ("hit sig", "Sigurd"),
        ("call ab", "Abbey"),
        ("use r", "raid"),
        ("roll --rules mo", "mork-borg"),
        ("set Sigurd temper=pa", "temper=panicked"),
        ("set Sigurd temper = pa", "panicked"),
    ],
)
def test_shell_completion(raid, typed, offered):
    words = {"COMP_WORDS": f"morale {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert process(_MORALE_COMPLETE="bash_complete", **words).stdout.split() == [
        f"plain,{offered}".encode()
    ]


def test_a_quick_roll_imports_only_what_it_uses():
    imported = process("roll", PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    assert "morale.referee.quick" in imported
    assert not [m for m in ("numpy", "starlette", "jinja2", "openpyxl", "sqlite3") if m in imported]


def test_every_command_works_with_2000_figures(cli):
    Path("host.csv").write_text("name,side,count,role,hp,ml\nH,A,1000,hireling,9,7\nT,B,999,,9,7")
    lines = """roster host.csv; new big host.csv --rules bx; hit h1-500 2; heal h 1; down "9 t";
        set b orders=unable; next; check --rules bx --skip; check; odds --side a;
        simulate a --policy half --battles 20;
        advise a; call a; rally a; undo; redo; status; log; export; export -o big.csv;
        roster big.csv; export -o big.json; import big.json --name copy; roll 2000; odds 2000"""
    for line in lines.split(";"):
        assert cli(line)
    cli("add -", "name\nLast")
    assert len(morale.open_battle().status().figures) == 2000
    assert "2,000 figures" in cli.refused("add -", "name\nOne more")


def test_a_battle_is_renamed(cli, raid):
    cli("new other")
    assert "already" in cli.refused("rename RAID")
    cli("rename Raid --battle raid")
    assert {battle["name"] for battle in cli.json("battles")["battles"]} == {"Raid", "other"}


def test_a_band_can_make_one_quick_roll(cli):
    assert cli.json("roll 6 --rules bx --score 7 --together --dice 8")["totals"] == {"flees": 6}
