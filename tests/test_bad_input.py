"""Whatever comes in, the answer is a result or a refusal. Any other exception fails the test."""

import copy
import io
import json
import os
import subprocess
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import morale
from morale.battle.columns import COLUMNS
from morale.referee.rosters import Rosters
from morale.referee.setup import SetUp, begin
from morale.referee.store import Store
from morale.report.card import card
from morale.roster.sources import Roster
from morale.rules import shelf
from morale.rules.steps import typed_faces
from tests.kit import ABBEY, MORALE, ROOT, battle

ODD = [
    "",
    " ",
    "0",
    "-1",
    "1e9",
    "9" * 5000,
    "½",
    "²",
    "٣",
    "\x00",
    "\x1b[2J",
    '"',
    "(",
    ")",
    "=1",
    "d",
]
WORDS = [*ODD, "1", "7", "2d6", "1-1", "hireling", "panicked", "bard", "Viking", "Abbey", "rout"]
JSON = st.recursive(
    st.sampled_from([*WORDS, None, True, -1, 0, 1, 2, 41, 2**70, 1.5]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=2)
    ),
    max_leaves=4,
)


def soup(*pieces):
    return st.lists(st.sampled_from([*pieces, *WORDS]) | st.text(max_size=3), max_size=25).map(
        "".join
    )


@st.composite
def spliced(draw, whole, pieces):
    """The whole, with a piece of it replaced."""
    rng = draw(st.randoms(use_true_random=True))
    start = rng.randrange(len(whole))
    return whole[:start] + draw(pieces) + whole[start + rng.randrange(12) :]


@st.composite
def altered(draw, data):
    """The JSON, with one value anywhere in it replaced or removed."""
    rng, data, places = draw(st.randoms(use_true_random=True)), copy.deepcopy(data), []

    def walk(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            places.append((node, key))
            if isinstance(node[key], dict | list):
                walk(node[key])

    walk(data)
    node, key = rng.choice(places)
    alike = [n[k] for n, k in places if type(n[k]) is type(node[key])]
    node[key] = copy.deepcopy(rng.choice(alike)) if rng.random() < 0.5 else draw(JSON)
    if rng.random() < 0.2:
        del node[key]
    return data


def workbook(**cells):
    book = openpyxl.Workbook()
    for place, value in ({"A1": "name", "A2": "Orc"} | cells).items():
        book.active[place] = value
    book.save(data := io.BytesIO())
    return data.getvalue()


def exercise(game):
    """A battle that was let in must go on working."""
    for step in (game.check, game.undo, game.redo, lambda: game.answer("computer"), game.next):
        with suppress(morale.Refusal):
            step()
    assert game.export()
    assert morale.import_battle(game.export("json")).status() == game.status()


ITEM = {"system": {"location": "readied", "attacks": [{"baseDamage": "1d6"}]}, "effects": [{}]}
ACTORS = [
    {"name": "A", "system": {"st": {"max": 9}, "dx": {"max": 9}}, "items": [ITEM]},
    {"name": "B", "system": {"hp": {"max": 3, "value": 1}, "details": {"morale": "7"}}},
    {"name": "C", "system": {"hitPoints": {"max": 3}, "hitDice": {"number": 1, "mod": 1}}},
]
SHEETS = st.lists(st.sampled_from(list(COLUMNS)), max_size=3).flatmap(
    lambda heads: soup(",", ",", "\n", ";").map(
        lambda body: ",".join(["name", *heads]) + "\nA," + body
    )
)
ROSTERS = (
    (
        SHEETS
        | spliced(ABBEY, soup(",", "\n"))
        | soup(
            " AC ",
            " HD ",
            " hp ",
            " ML ",
            " ST ",
            " DX ",
            "Orc",
            ", ",
            "\n",
            "\n\n",
            ": ",
            ". ",
            "two ",
        )
        | altered(ACTORS).map(json.dumps)
    ).map(str.encode)
    | st.binary(max_size=40)
    | spliced(workbook(), st.binary(max_size=8))
)


@settings(max_examples=500)
@given(ROSTERS, st.sampled_from([[], [], [], ["2 Orc"], ["9" * 5000 + " A"], [""]]))
def test_rosters(data, picks):
    try:
        rosters = Rosters([Roster(data)], picks=picks)
        game = begin(SetUp("x", rosters, rules=[shelf.built_in("adnd-1e")]), Store())
    except morale.Refusal as refusal:
        assert str(refusal)
    else:
        exercise(game)


@settings(max_examples=400)
@given(
    st.sampled_from(shelf.BUILT_IN).flatmap(
        lambda name: spliced(
            shelf.built_in(name).text,
            st.sampled_from([*WORDS, "\n", "[", "{}", "[]", "#", "true", ".a", "1979-05-27", "+"]),
        )
    )
)
def test_rulebooks(text):
    try:
        book = shelf.from_bytes("mine.toml", text.encode())
        game = battle("name,role,morale,orders\nA,hireling,7,unable\nB,,7,", book)
    except morale.Refusal as refusal:
        assert str(refusal).startswith("mine")
    else:
        assert card(book)
        game.down("B")
        exercise(game)


FROZEN = [json.loads((ROOT / f"tests/frozen/battle-{n}.json").read_bytes()) for n in (1, 2)]


@settings(max_examples=700)
@given(st.one_of(*map(altered, FROZEN)))
def test_imports(data):
    try:
        game = morale.import_battle(json.dumps(data).encode())
    except morale.Refusal as refusal:
        assert str(refusal)
    else:
        with suppress(morale.Refusal):
            while True:
                assert game.undo().happened
        assert game.export()


@given(soup(" ", ",", "6", "3"), st.sampled_from(shelf.BUILT_IN[:5]))
def test_dice(text, rules):
    try:
        faces = typed_faces(text)
        assert morale.roll(rules=rules, dice=faces).rulings[0].dice == faces
    except morale.Invalid as refusal:
        assert str(refusal)


@settings(max_examples=300)
@given(soup("-", ",", "/", " ", "viking", "3", "peasant", "999999999"))
def test_figure_names(words):
    try:
        assert battle().hit(words, 1).happened
    except morale.Refusal as refusal:
        assert str(refusal)


ROLLING = {"dice": [1], "choose": ["fight"], "auto": True, "when": ["must-charge"], "with": ["+1"]}
REQUESTS = [
    ("/api/act", {"do": "hit", "figures": [1, 2], "hits": 1, "id": "x"}),
    ("/api/act", {"do": "set", "figures": "Viking 2", "values": {"hp": 3, "side": "Abbey"}}),
    ("/api/act", {"do": "check", "figures": "Abbot", "rules": "table", **ROLLING}),
    ("/api/act", {"do": "call", "side": "Vikings", "by": "Abbey", "dice": "ask"}),
    ("/api/act", {"do": "answer", "face": 2, "choose": []}),
    ("/api/act", {"do": "undo", "die": False}),
    ("/api/act", {"do": "next", "turn": 1, "seen": 1}),
    ("/api/act", {"do": "add", "rows": [{"cells": {"name": "A", "side": "B", "hd": "1"}}]}),
    (
        "/api/add",
        {"rows": [{"name": "A"}], "side": "B", "files": [{"name": "a", "data": "bmFtZQpB"}]},
    ),
    ("/api/battles", {"name": "", "sample": True, "rules": ["bx"], "opponent": "", "picks": ""}),
    (
        "/part/ruling",
        {"rules": "adnd-1e", "count": 2, "score": 5, "hd": "2", "dice": "", "seed": 1},
    ),
]
PAGES = [
    "/api/odds",
    "/api/simulate",
    "/api/export",
    "/card",
    "/part/figures",
    "/part/call",
    "/part/log",
]
KEYS = ["side", "id", "band", "end", "format", "rules", "when", "battles", "policy", "battle"]


def test_the_json_api(site):
    site.begin()
    bodies = st.sampled_from(REQUESTS).flatmap(lambda r: st.tuples(st.just(r[0]), altered(r[1])))
    queries = st.dictionaries(st.sampled_from(KEYS), st.sampled_from(WORDS), max_size=2)

    @settings(max_examples=300)
    @given(bodies, st.sampled_from(PAGES), queries, st.binary(max_size=9))
    def send(request, page, query, noise):
        for response in (
            site.send(*request),
            site.send(request[0], content=noise),
            site.send(page, params={"policy": "never", "battles": 5, **query}),
        ):
            assert response.is_success or (response.status_code < 500 and response.text)
            assert response.is_success or response.url.path == "/card" or response.json()["error"]

    send()


def packed(texts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", texts)
    return data.getvalue()


def rulebook(old, new):
    return lambda: shelf.built_in("bx").text.replace(old, new).encode()


def doubling_yaml():
    lines = (f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}" for n in range(22))
    return "\n".join(["name: a", "a0: &a0 {hp: 1}", *lines]).encode()


PAST_THE_LIMITS = {
    "large file": ("roster", lambda: b"name\n" + b"a" * 20_000_000, "20 MB"),
    "many rows": ("roster", lambda: b"name\n" + b"a\n" * 9_000_000, "2,000 figures"),
    "many stat lines": ("roster", lambda: b"Orc (HD 1; ML 7)\n" * 1_100_000, "2,000 figures"),
    "many actors": ("roster", lambda: json.dumps(ACTORS * 40_000).encode(), "2,000 figures"),
    "large count": ("roster", lambda: b"name,count\na,1000000000000", "2,000 figures"),
    "long name": ("roster", lambda: b"name\n" + b"a" * 100_000, "characters"),
    "far-off cell": ("roster", lambda: workbook(XFD1048576="x", B1="count", B2=9999), "2,000"),
    "packed workbook": ("roster", lambda: packed(bytes(200_000_000)), "20 MB"),
    "many texts": ("roster", lambda: packed(b"<si><t>a</t></si>" * 10**6), "50,000"),
    "many scraps": ("roster", lambda: b"AC 1 " * 3_900_000, "10,000"),
    "many table rows": (
        "roster",
        lambda: b"|NPC|HD|ML|\n|-|-|-|\n" + b"|a|1|7|\n" * 2 * 10**6,
        "2,000",
    ),
    "many headings": ("roster", lambda: b"# Orc\nHD 1, ML 7\n" * 10**6, "2,000 figures"),
    "many actors, one to a line": ("roster", lambda: b'{"name":"a","hp":1}\n' * 900_000, "2,000"),
    "many units": ("roster", lambda: b"999x Orc [1] Q4+ D4+\n" * 900_000, "2,000 figures"),
    "long yaml": ("roster", lambda: b"- name: a\n  hp: 1\n" * 10**6, "characters of YAML"),
    "deep yaml": ("roster", lambda: b"name: a\nhp: " + b"[" * 500_000 + b"\n", "50 deep"),
    "yaml within itself": ("roster", lambda: b"name: a\nhp: &a [*a]\n", "50 deep"),
    "yaml that doubles": ("roster", doubling_yaml, "aliases"),
    "large rulebook": ("rules", lambda: b"#" * 256_001, "256 kB"),
    "exploding dice": ("rules", rulebook("2d6", "30d100"), "100,000"),
    "vast die": ("rules", rulebook("2d6", "999999d999999"), "limit"),
    "dotted key": ("rules", rulebook("passes", "a." * 100_000 + "a"), "60 dots"),
    "deep list": ("rules", rulebook("2\n", "[" * 50_000), "TOML"),
}


def under_a_memory_cap(command, path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    return subprocess.run([*MORALE, command, path], capture_output=True, text=True, preexec_fn=cap)


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="the memory cap needs Linux")
@pytest.mark.parametrize("name", PAST_THE_LIMITS)
def test_past_a_limit_the_refusal_names_it_under_a_1_gb_cap(name):
    command, make, words = PAST_THE_LIMITS[name]
    Path("input.txt").write_bytes(make())
    ran = under_a_memory_cap(command, "input.txt")
    assert ran.returncode == 1
    assert words in ran.stderr
    assert "Traceback" not in ran.stderr
