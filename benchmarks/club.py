"""A server for a whole club: idle phones, a rush for advice, and a long campaign."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from websockets.sync.client import connect

from benchmarks.measure import medians, process, seconds
from benchmarks.page import p95
from morale.battle import acting, actions
from morale.battle.draft import drafting
from morale.battle.seats import HOST
from tests.kit import ABBEY, MORALE, battle, rows, save, serving


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def idle_phones():
    with serving(os.environ["MORALE_HOME"]) as site, ExitStack() as phones:
        address = site.origin.replace("http", "ws")
        for key in (key for _ in range(20) for key in site.begin().values()):
            phones.enter_context(
                connect(f"{address}/api/live?key={key}", proxy=None, max_queue=None)
            ).recv()
        before = cpu_seconds(site.pid)
        time.sleep(20)
        yield "60 idle phones", 100 * (cpu_seconds(site.pid) - before) / 20, "%", "<=", 3


def rush_for_advice():
    with serving(os.environ["MORALE_HOME"]) as site, ThreadPoolExecutor(12) as pool:
        site.begin(name="other", sample=True)
        site.begin()
        taps = []

        def advise(requests):
            site.json("/api/act", {"do": "hit", "figures": "Sigurd", "hits": 1})
            asking = [pool.submit(site.json, "/api/advise?side=Vikings") for _ in range(requests)]
            while not all(each.done() for each in asking):
                time.sleep(0.05)
                taps.append(seconds(lambda: site.json("/api/act?battle=other", {"do": "next"})))

        advise(1)
        one, twelve = medians(lambda: advise(1), lambda: advise(12))
        yield "twelve like requests for advice, against one", twelve / one, "x", "<=", 1.5
        yield "a tap meanwhile, 95th percentile", p95(taps), "ms", "<=", 50


def campaign():
    game = battle(ABBEY)
    save("first", game)
    log, foes = game.view().log, [row for row in rows(ABBEY) if row.cells["side"] == "Abbey"]
    moves = [actions.Next(), actions.Hit([9], 1), actions.Check([1]), actions.Heal([9], 1)]
    for number in range(1, 10_000):
        action = moves[number % 4] if number % 200 else actions.Onward(["Vikings"], foes)
        with drafting(log, str(number), HOST, game.services) as draft:
            acting.act(draft, action)
    assert log.battle.fight == 50
    save("fiftieth", game)
    names = ("first", "fiftieth")
    first, last = medians(*(lambda n=n: process(*MORALE, "next", "--battle", n) for n in names))
    yield "a command in the 50th fight, against the first", last / first, "x", "<=", 2
    with serving(os.environ["MORALE_HOME"]) as site:
        acts = (lambda n=n: site.json(f"/api/act?battle={n}", {"do": "next"}) for n in names)
        first, last = medians(*acts, rounds=21)
    yield "a tap in the 50th fight, against the first", last / first, "x", "<=", 2
