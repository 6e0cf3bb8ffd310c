"""Format 1, as the release that wrote it showed it."""

import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

import morale
from morale.referee import migration
from tests.kit import ROOT

FROZEN = ROOT / "tests/frozen"
OLD_STORE = (FROZEN / "store-1.sqlite3").read_bytes()
PLAYED = [json.loads(line) for line in (FROZEN / "random-play-1.jsonl").read_bytes().splitlines()]
KEYS = ["name", "side", "band", "role", "state", "temper", "orders", "wounds", "attitude", "doing"]


@pytest.mark.parametrize("played", PLAYED, ids=lambda played: played["export"]["name"])
def test_random_play_shows_what_it_did_at_its_end_and_after_every_undo(played):
    game = morale.import_battle(json.dumps(played["export"]).encode())
    steps = {"redo": game.redo, "undo": game.undo, "die": lambda: game.undo(die=True)}
    for step, *shown in played["shown"]:
        now = steps[step]().status if step else game.status()
        assert shown == json.loads(
            msgspec.json.encode(
                [
                    [[getattr(figure, key) for key in KEYS] for figure in now.figures],
                    {side.name: side.conditions for side in now.sides},
                    [[each.figure, each.why] for each in now.due],
                    now.waiting and [now.waiting.who, now.waiting.throws],
                ]
            )
        )


@pytest.fixture
def store(home):
    home.mkdir()
    (path := home / "battles.sqlite3").write_bytes(OLD_STORE)
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def test_a_store_is_upgraded_once_and_the_old_one_is_kept_beside_it(store):
    old = dump(store)
    for _ in range(2):
        assert morale.open_battle().status().turn == 2
    [copy] = set(store.parent.iterdir()) - {store}
    assert (copy.name, dump(copy), dump(store)[0]) == ("battles-format-1.sqlite3", old, 2)
    assert os.name != "posix" or copy.stat().st_mode & 0o077 == 0


def test_an_earlier_copy_is_never_overwritten(store):
    (earlier := store.with_name("battles-format-1.sqlite3")).write_bytes(b"mine")
    morale.open_battle()
    assert earlier.read_bytes() == b"mine"
    assert dump(store.with_name("battles-format-1-2.sqlite3"))[0] == 1


def test_an_upgrade_that_is_cut_short_changes_nothing(store, monkeypatch):
    upgrade = migration.upgrade_store

    def interrupted(db):
        upgrade(db)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(migration, "upgrade_store", interrupted)
        morale.open_battle()
    assert store.read_bytes() == OLD_STORE
    assert morale.open_battle().status().turn == 2


def test_one_damaged_battle_does_not_hold_up_the_others(store):
    with closing(sqlite3.connect(store)) as db, db:
        db.execute("INSERT INTO battles VALUES (7, 'Broken', 'broken', 0, 0)")
        db.execute("INSERT INTO entries SELECT 7, number, entry, crc + (number = 3) FROM entries")
    assert morale.open_battle("Frozen").status().turn == 2
    with pytest.raises(morale.StoreTrouble, match="damaged"):
        morale.open_battle("Broken").status()


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_an_old_store_in_a_read_only_folder_still_reads(store, monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(store, folder))
        copy.chmod(0o444)
        copy.parent.chmod(0o555)
        expected, user = morale.open_battle().status(), os.geteuid()
        monkeypatch.setenv("MORALE_HOME", folder)
        os.seteuid(user or 65534)  # root may write anywhere
        try:
            assert morale.open_battle().status() == expected
            with pytest.raises(morale.StoreTrouble, match="MORALE_HOME"):
                morale.open_battle().undo()
        finally:
            os.seteuid(user)
        assert copy.read_bytes() == OLD_STORE


def test_a_battle_keeps_a_rulebook_that_would_now_be_refused():
    old = json.loads((FROZEN / "battle-1.json").read_bytes())
    table = old["entries"][0]["events"][0]["rulebooks"][0]
    table["toml"] = table["toml"].replace('after = "runs"', 'after = ""')
    game = morale.import_battle(json.dumps(old).encode())
    game.answer("computer")
    assert game.hit("Spear 2", 0).status.due == game.status().due
    assert "Spear 2" not in [each.figure for each in game.status().due]


def test_passes_that_format_1_counted_for_nothing_do_not_split_a_band():
    old = json.loads((FROZEN / "battle-1.json").read_bytes())
    score = old["entries"][0]["events"][0]["rulebooks"][2]
    score["toml"] = score["toml"].replace("passes = 3", "").replace('"figure"', '"band"')
    game = morale.import_battle(json.dumps(old).encode())
    game.answer(face=1)
    game.set("Orc", state="fighting")
    assert [line.who for line in game.check("Orc", rules="score-1").rulings] == ["Orc"]
