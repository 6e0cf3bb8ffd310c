"""The pocket app, in Chromium, against stock Pyodide."""

import gzip
import os
import shutil
import subprocess
import tarfile
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path

from playwright.sync_api import sync_playwright

from app.build import NPM
from benchmarks.measure import medians
from benchmarks.page import p95
from tests.app.hosting import Host, build, cached, phone, started

STOCK = """<script type="module">
const worker = new Worker("worker.js", { type: "module" });
worker.onmessage = () => document.documentElement.classList.add("started");</script>"""
STOCK_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(1);'
TAP_AT_ONCE = """addEventListener("DOMContentLoaded", () =>
    [...document.querySelectorAll("button")].find((e) => e.textContent === "Normal")?.click());"""
TAP = """(id) => new Promise((done) => {
    const [top, began] = [document.getElementById("top"), performance.now()];
    new MutationObserver(() => done((performance.now() - began) / 1000))
        .observe(top, { attributeFilter: ["data-entries"] });
    document.querySelector(id).click(); })"""
ADVISE = """async () => {
    const { ask } = await import(new URL("engine.js", document.scripts[0].src));
    ask("/api/advise", "side=Vikings&pay").then(() => { window.advised = true; }); }"""


def stock(folder):
    folder.mkdir()
    pack = [shutil.which("npm"), "pack", "--silent", f"pyodide@{NPM['pyodide']}"]
    subprocess.run(pack, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        for member in archive:
            (folder / Path(member.name).name).write_bytes(archive.extractfile(member).read())
    (folder / "index.html").write_text(STOCK)
    (folder / "worker.js").write_text(STOCK_WORKER)


def megabytes(folder, names):
    return sum(len(gzip.compress((folder / name).read_bytes())) for name in set(names)) / 1e6


def app():
    home = Path(os.environ["MORALE_HOME"])
    build(folder := home / "app")
    stock(home / "stock")
    with (
        closing(Host(folder, knows_wasm=True)) as host,
        closing(Host(home / "stock", knows_wasm=True)) as peer,
        sync_playwright() as playwright,
        phone(playwright, home / "profile") as context,
    ):

        def first_ruling(script=""):
            page = context.new_page()
            page.add_init_script(TAP_AT_ONCE + script)
            page.goto(host.url)
            page.locator("#ruling .verdict").wait_for()
            page.close()

        def stock_start():
            (page := context.new_page()).goto(peer.url)
            started(page).close()

        first_ruling("navigator.serviceWorker.register = async () => {};")
        needed = [name or "index.html" for name in host.sent]
        yield "app: download before the first ruling", megabytes(folder, needed), "MB", "<=", 8
        every = [path.relative_to(folder) for path in folder.rglob("*.*")]
        yield "app: download in all", megabytes(folder, every), "MB", "<=", 14
        (page := context.new_page()).goto(host.url)
        cached(page).close()
        stock_start()
        ours, theirs = medians(first_ruling, stock_start)
        yield "app: a first ruling, against stock Pyodide's start", ours / theirs, "x", "<=", 0.6
        yield from actions(context, host)


def actions(context, host):
    (page := context.new_page()).goto(host.url)
    page.get_by_role("button", name="Play the sample battle").click()
    page.locator("#next").wait_for()
    taps = cycle(["#f20 .icon", "#next", "#undo", "#undo", "#next"])

    def tap():
        time.sleep(0.1)
        return page.evaluate(TAP, next(taps))

    yield (
        "app: an action saved and drawn, 95th percentile",
        p95([tap() for _ in range(100)]),
        "ms",
        "<=",
        60,
    )
    page.evaluate(ADVISE)
    times = [tap() for _ in iter(lambda: page.evaluate("window.advised"), True)]
    yield "app: the same during advice", p95(times), "ms", "<=", 60
    heaps = (worker.evaluate("pyodide._module.HEAP8.length") for worker in page.workers)
    yield "app: the engines' memory after advice", sum(heaps) / 1e6, "MB", "<=", 200
