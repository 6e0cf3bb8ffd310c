"""Format 1 to format 2, for stores and exports. Loaded only when one of format 1 turns up.

Format 1 said what was done, and left the effects to the rules of its release. Those rules are
frozen here. Both formats are handled as plain JSON, so that neither follows later code.
"""

import os
import sqlite3
import zlib
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import msgspec

from morale.base.refusal import Invalid, Refusal
from morale.base.text import folded
from morale.referee.checksum import checksum
from morale.referee.damage import free_names
from morale.rules.book import Rulebook
from morale.rules.parse import parse_kept
from morale.rules.steps import Situation, faces_of, play

Json = dict[str, Any]

_MOST_WOUNDS = 1_000_000
_DEFAULTS = {
    "state": "fighting",
    "role": "troop",
    "orders": "obeying",
    "wounds": 0,
    "hexes": 1,
    "modifiers": [],
    "morale_note": "",
    "notes": "",
    "attacked": False,
}


def upgrade_export(content: str) -> str:
    old = msgspec.json.decode(content)
    entries, _ = _upgrade(old.get("entries"))
    return msgspec.json.encode(old | {"format": 2, "entries": entries}).decode()


def keep_a_copy(path: Path) -> None:
    """Beside the store, under a name that no earlier copy has."""
    copy = next(free_names(path, "format-1"))
    unfinished = copy.with_suffix(".part")
    unfinished.unlink(missing_ok=True)
    unfinished.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path)) as old, closing(sqlite3.connect(unfinished)) as new:
            old.backup(new)
        os.replace(unfinished, copy)
    finally:
        unfinished.unlink(missing_ok=True)


def upgraded_in_memory(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    with closing(sqlite3.connect(path)) as old:
        old.backup(db)
    db.execute("BEGIN")
    upgrade_store(db)
    return db


def upgrade_store(db: sqlite3.Connection) -> None:
    """Within the caller's transaction. A damaged battle is left as it is, and the rest go on."""
    db.execute("ALTER TABLE battles ADD length INTEGER NOT NULL DEFAULT 0")
    db.execute("UPDATE battles SET length = (SELECT count(*) FROM entries WHERE battle = id)")
    for [battle] in db.execute("SELECT id FROM battles").fetchall():
        query = "SELECT entry, crc FROM entries WHERE battle = ? ORDER BY number"
        rows = db.execute(query, [battle]).fetchall()
        entries: list[Json] = []
        sides: dict[str, int] = {}
        with suppress(Refusal, TypeError, msgspec.DecodeError):
            if all(zlib.crc32(blob) == crc for blob, crc in rows):
                entries, sides = _upgrade([msgspec.json.decode(blob) for blob, _ in rows])
        for entry in entries:
            blob = msgspec.json.encode(entry)
            db.execute(
                "UPDATE entries SET entry = ?, crc = ? WHERE battle = ? AND number = ?",
                [blob, checksum(battle, blob), battle, entry["number"]],
            )
        query = "SELECT key, seat FROM seats WHERE battle = ? AND seat LIKE 'side:%'"
        for key, seat in db.execute(query, [battle]).fetchall():
            side = sides.get(seat.removeprefix("side:"))
            db.execute("UPDATE seats SET seat = ? WHERE key = ?", [f"side:{side or ''}", key])
    db.execute("PRAGMA user_version = 2")


def _upgrade(entries: Any) -> tuple[list[Json], dict[str, int]]:
    """The entries in format 2, and the id of each side's name."""
    try:
        battle = _OldBattle()
        upgraded = [battle.take(entry) for entry in entries]
        upgraded[0]["events"][1:1] = battle.names()
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Invalid("The log is damaged, and cannot be followed. Export it again.") from None
    return upgraded, battle.sides


class _OldBattle:
    """Format 1's replay, which writes down each event's effects.

    All that undo can change is in `state`. Each entry's changes to it are kept, so that an undo
    takes no second replay.
    """

    def __init__(self) -> None:
        self.sides: dict[str, int] = {}
        self.bands: dict[tuple[int, str], int] = {}
        self.band_names: list[tuple[int, str]] = [(0, "")]
        self.books: dict[str, tuple[int, Rulebook]] = {}  # by kind
        self.options: list[Json] = []
        self.state: dict[Hashable, Any] = {"turn": 0, "queue": ()}
        self.changes: dict[int, list[tuple[Hashable, Any, Any]]] = {}

    def take(self, entry: Json) -> Json:
        self.number, kinds = entry["number"], [event["event"] for event in entry["events"]]
        self.changes[self.number] = []
        events = [new for old in entry["events"] for new in self._event(old)]
        if "rolled" in kinds:
            nothing = {"event": "rolled", "number": 0, "faces": [], "real": True}
            events = [*events, *self._deal_ahead()] or [nothing]
        new = {"number": self.number, "id": entry["id"], "events": events}
        if entry["seat"] != "host":
            new["side"] = self._side(entry["seat"].removeprefix("side:"))
        return new | ({"answers": True} if kinds[0] in ("rolled", "ruled") else {})

    def names(self) -> list[Json]:
        """Every side and band of the battle. One is not shown until it has figures."""
        present = {figure["side"] for figure in self._figures()}
        for options in self.options:  # an opponent was named in any letter case, and perhaps early
            wanted = options["opponent"]
            alike = [id for name, id in self.sides.items() if folded(name) == folded(wanted)]
            options["opponent"] = max(alike or [self._side(wanted)], key=present.__contains__)
        return [
            *({"event": "side-named", "id": id, "name": name} for name, id in self.sides.items()),
            *(
                {"event": "band-named", "id": id, "side": side, "name": name}
                for (side, name), id in self.bands.items()
            ),
        ]

    def _put(self, key: Hashable, value: Any) -> None:
        self.changes[self.number].append((key, self.state.get(key), value))
        self.state[key] = value

    def _side(self, name: str) -> int:
        return self.sides.setdefault(name, len(self.sides) + 1)

    def _band(self, side: int, name: str) -> int:
        if (side, name) not in self.bands:
            self.bands[side, name] = len(self.band_names)
            self.band_names.append((side, name))
        return self.bands[side, name]

    def _figures(self) -> Iterator[Json]:
        return (figure for key, figure in self.state.items() if isinstance(key, int) and figure)

    def _home(self, figure: Json) -> int:
        return self.band_names[figure.get("left_band") or figure["band"]][0]

    def _event(self, old: Json) -> list[Json]:
        kind, changing = old["event"], partial(self._effects, old.get("figures", ()))
        match kind:
            case "began":
                for id, book in enumerate(old["rulebooks"], 1):
                    parsed = parse_kept(book["name"], book["toml"])
                    self.books[parsed.kind] = id, parsed
                books = enumerate(old["rulebooks"], 1)
                return [
                    {"event": kind},
                    *({"event": "book-joined", "id": n, **b} for n, b in books),
                ]
            case "arranged":
                new = old | {"event": "options-set"}
                self.options += [new] if new.get("opponent") else []
                return [new]
            case "joined":
                return [old | {"figures": [self._join(stats) for stats in old["figures"]]}]
            case "turned":
                self._put("turn", old["turn"])
            case "struck":
                hit = changing(partial(_strike, hits=old["hits"]))
                return [{"event": kind, "figures": old["figures"], "hits": old["hits"], **hit}]
            case "healed":
                return [old | changing(partial(_heal, hits=old["hits"]))]
            case "downed" | "rallied":
                state = "down" if kind == "downed" else "fighting"
                return [old | changing(partial(_declare, state=state))]
            case "edited":
                cells = {k: _cell(v) for k, v in old["values"].items() if k != "morale_note"}
                edit = changing(partial(self._edit, values=old["values"]))
                return [{"event": kind, "figures": old["figures"], "cells": cells, **edit}]
            case "spent":
                ids = {"book": self.books["score"][0], "side": self._side(old["side"])}
                return [old | ids | {"event": "trigger-answered"}]
            case "skipped":
                skip = changing(self._settle) if old["kind"] == "table" else {}
                book = self.books[old["kind"]][0]
                return [{"event": kind, "book": book, "figures": old["figures"], **skip}]
            case "opened":
                return [self._open(old)]
            case "rolled":
                dice = ((face, old.get("real", False)) for face in old["faces"])
                self._put("queue", (*self.state["queue"], *dice))
                return []
            case "ruled":
                return self._rule(old)
            case "undone":
                for number in reversed(old["entries"]):
                    self.state |= {key: was for key, was, _ in reversed(self.changes[number])}
            case "redone":
                for number in old["entries"]:
                    self.state |= {key: now for key, _, now in self.changes[number]}
        return [old]

    def _effects(self, ids: list[int], change: Callable[[Json], None]) -> Json:
        effects = []
        for id in ids:
            before = self.state[id]
            change(after := dict(before))
            self._put(id, after)
            effects.append((id, {k: v for k, v in after.items() if v != before.get(k)}))
        alike = groupby(effects, key=lambda effect: effect[1])
        found = [{"figures": [id for id, _ in run], "values": new} for new, run in alike if new]
        return {"effects": found}

    def _join(self, stats: Json) -> Json:
        side = self._side(stats["side"])
        figure = _DEFAULTS | stats | {"side": side, "band": self._band(side, stats["band"])}
        _fall(figure)
        self._put(figure["id"], figure)
        return figure

    def _edit(self, figure: Json, values: Json) -> None:
        side = self._side(values["side"]) if "side" in values else figure["side"]
        band = self._band(side, values.get("band") or self.band_names[figure["band"]][1])
        if side != figure["side"]:
            figure["left_band"] = None
        figure |= {k: v for k, v in values.items() if k != "state"} | {"side": side, "band": band}
        if "temper" in values:
            figure["fight_temper"] = None
        if "hp" in values or "wounds" in values:
            _heal(figure, 0)
            _fall(figure)
        if "state" in values:
            _declare(figure, values["state"])

    def _settle(self, figure: Json) -> None:
        turns = {str(self.books["table"][0]): self.state["turn"]}
        figure |= {"last_turn_checked": turns, "attacked": False}

    def _roll(self, case: Json) -> Json:
        ids = {"book": self.books[case["kind"]][0], "side": self._side(case["side"])}
        return ids | {"figures": case["figures"], "situation": case["situation"]}

    def _open(self, old: Json) -> Json:
        new = {"event": "opened", "rolls": list(map(self._roll, old["cases"]))}
        new["computer"] = old.get("computer", False)
        if call := old.get("call"):
            new["call"] = call | {"side": self._side(call["side"]), "by": self._side(call["by"])}
            called = [id for case in old["cases"] for id in case["figures"]]
            new |= self._effects(called, lambda figure: figure.update(answered_call=True))
        self._put("check", (self.number, old["cases"], call and self._side(call["by"])))
        self._put("queue", ())
        self._put("next", 0)
        return new

    def _deal(self, number: int, dice: tuple[tuple[int, bool], ...]) -> list[Json]:
        """Format 1 kept one queue of faces. Format 2 gives each roll its own, once."""
        key = "dealt", self.state["check"][0], number
        fresh = dice[self.state.get(key) or 0 :]
        self._put(key, len(dice))
        return [
            {"event": "rolled", "number": number, "faces": [face for face, _ in run], "real": real}
            for real, run in groupby(fresh, key=lambda die: die[1])
        ]

    def _deal_ahead(self) -> list[Json]:
        """The faces that no ruling has taken yet, to the rolls that will take them."""
        (check, cases, _), queue, events = self.state["check"], self.state["queue"], []
        for number in range(self.state["next"], len(cases)):
            case, faces = cases[number], (face for face, _ in queue)
            if not queue:
                break
            if all(self.state.get(("changed", check, id)) for id in case["figures"]):
                continue
            situation = msgspec.convert(case["situation"], Situation)
            steps = partial(self.books[case["kind"]][1].check, situation)
            taken = len(faces_of(play(steps, partial(_next, faces), lambda _: None).throws))
            events += self._deal(number, queue[:taken])
            queue = queue[taken:]
        return events

    def _rule(self, old: Json) -> list[Json]:
        case, ruling, number = old["case"], old["ruling"], old["number"]
        (id, book), name = self.books[case["kind"]], ruling["verdict"]["outcome"]
        outcome, (check, _, caller) = book.outcomes[name], self.state["check"]
        faces = [face for throw in ruling.get("throws", ()) for face in throw["faces"]]
        dice = self.state["queue"][: len(faces)]

        def change(figure: Json) -> None:
            temper = figure.get("fight_temper") or figure["temper"]
            before = figure["state"], temper, figure["side"]
            figure |= {"last_outcome": [id, name, self.state["turn"]], "attacked": False}
            figure |= {"state": outcome.state, "orders": outcome.orders or figure["orders"]}
            if outcome.temper and outcome.temper != temper:
                figure["fight_temper"] = temper = outcome.temper
            _heal(figure, outcome.heals)
            if outcome.changes_side:
                self._go_over(figure, caller)
            if book.kind == "table":
                self._settle(figure)
            elif book.kind == "chart":
                figure["attitude"] = sum(faces) or figure.get("attitude")
            elif name == getattr(book, "passed", None):
                figure["passes"] = {str(id): figure.get("passes", {}).get(str(id), 0) + 1}
            if before != (figure["state"], temper, figure["side"]):
                self._put(("changed", check, figure["id"]), True)

        self._put("queue", self.state["queue"][len(faces) :])
        self._put("next", number + 1)
        ruled = {"event": "ruled", "number": number, "roll": self._roll(case), "ruling": ruling}
        ruled |= {"real": any(real for _, real in dice)} | self._effects(case["figures"], change)
        return [*self._deal(number, dice), ruled]

    def _go_over(self, figure: Json, caller: int | None) -> None:
        sides = chain(map(self._home, self._figures()), (f["side"] for f in self._figures()))
        side = caller or next((each for each in sides if each != figure["side"]), figure["side"])
        left = None if side == self._home(figure) else figure.get("left_band") or figure["band"]
        band = self._band(side, "Turncoats")
        figure |= {"side": side, "band": band, "role": "troop", "left_band": left}


def _next(faces: Iterator[int], sides: int) -> int | None:
    return next(faces, None)


def _cell(value: Any) -> str:
    words = ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    return words[:2_000]


def _out_of_hp(figure: Json) -> bool:
    return figure.get("hp") is not None and bool(figure["wounds"] >= figure["hp"])


def _fall(figure: Json) -> None:
    if _out_of_hp(figure) and figure["state"] != "down":
        figure |= {"state": "down", "fell_from": figure["state"], "attacked": False}


def _strike(figure: Json, hits: int) -> None:
    wounds = min(figure["wounds"] + hits, _MOST_WOUNDS)
    figure |= {"wounds": wounds, "attacked": figure["state"] != "down"}
    if hits:
        _fall(figure)


def _heal(figure: Json, hits: int) -> None:
    figure["wounds"] = max(0, figure["wounds"] - hits)
    if figure.get("fell_from") and not _out_of_hp(figure):
        figure |= {"state": figure["fell_from"], "fell_from": None}


def _declare(figure: Json, state: str) -> None:
    if state != figure["state"]:
        figure |= {"last_outcome": None, "attacked": False}
    figure |= {"state": state, "fell_from": None}
