"""The page with 40 figures, through a real server and Chromium."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from statistics import quantiles

from playwright.sync_api import sync_playwright

from benchmarks.measure import seconds
from tests.kit import BROWSERS, serving

MOVES = [
    {"do": "hit", "figures": "Viking 3", "hits": 2},
    {"do": "check", "figures": "Militia"},
    {"do": "heal", "figures": "Viking 3", "hits": 2},
    {"do": "next"},
]
WEIGHT = """performance.getEntries().filter((e) => "decodedBodySize" in e)
    .reduce((sum, e) => sum + e.decodedBodySize, 0)"""
ARRIVAL = """(entries) => { window.arrived = new Promise((done) => {
    const top = document.getElementById("top");
    new MutationObserver(() => top.dataset.entries == entries && done(Date.now()))
        .observe(top, { attributes: true }); }); }"""


def p95(times):
    return 1000 * quantiles(times, n=20)[-1]


def actions():
    with serving(os.environ["MORALE_HOME"]) as site, sync_playwright() as playwright:
        keys, moves = site.begin(), cycle(MOVES)
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, BROWSERS)))
        )
        phone = browser.new_page(viewport={"width": 360, "height": 740})
        phone.goto(site.link())
        yield (
            "a battle page, with all that it loads",
            phone.evaluate(WEIGHT) / 1000,
            "kB",
            "<=",
            150,
        )
        phone.goto(site.link(keys["Abbey"]))

        def act():
            return site.json("/api/act", next(moves))["entries"]

        yield (
            "an action answers, 95th percentile",
            p95([seconds(act) for _ in range(200)]),
            "ms",
            "<=",
            50,
        )
        entries, delays = act(), []
        for number in range(60):
            time.sleep(0.1 + number / 700)  # at no fixed point in the server's watch
            phone.evaluate(ARRIVAL, entries + 1)
            start, entries = time.time(), act()
            delays.append(phone.evaluate("window.arrived") / 1000 - start)
        yield "an action shows on another device, 95th percentile", p95(delays), "ms", "<=", 60
        browser.close()
        with ThreadPoolExecutor() as pool:
            advice, times = pool.submit(site.json, "/api/advise?side=Vikings&pay"), []
            while not advice.done():
                time.sleep(0.02)
                times.append(seconds(lambda: site.json("/api/act", {"do": "next"})))
        assert advice.result()["pay"]
        yield "an action answers during advice, 95th percentile", p95(times), "ms", "<=", 50
