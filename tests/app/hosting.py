"""The pocket app as a player has it: on a plain static host, under a path, in a browser."""

import json
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.kit import BROWSERS, ROOT

PATH = "/games/pocket/"
PHONE = {"width": 360, "height": 740}
ASK = """async ([path, query, body]) => {
    const { ask } = await import(new URL("engine.js", document.scripts[0].src));
    const response = await ask(path, query, body);
    if (body) new BroadcastChannel("morale").postMessage("changed");
    return [response.status, await response.text()];
}"""


def build(target):
    subprocess.run([sys.executable, "-m", "app.build", target], cwd=ROOT, check=True)


def chromium():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


class Host:
    """It sends no header of its own, and does not know what a .wasm file is unless it is told."""

    def __init__(self, folder, knows_wasm=False):
        self.folder, self.sent, self.is_down = folder, [], False
        self.hold = lambda name: None  # may wait; a true answer drops the request
        host = self

        class Handler(SimpleHTTPRequestHandler):
            extensions_map = {} if knows_wasm else {".wasm": "application/octet-stream"}

            def translate_path(self, path):
                self.directory = str(host.folder)
                return super().translate_path(path.removeprefix(PATH[:-1]))

            def do_GET(self):
                if not (host.is_down or host.hold(self.path)) and self.path.startswith(PATH):
                    host.sent.append(self.path.removeprefix(PATH))
                    super().do_GET()

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.server.handle_error = lambda *_: None  # a page that is closed hangs up
        self.url = f"http://127.0.0.1:{self.server.server_port}{PATH}"
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()


def ask(page, address, body=None):
    """The referee's JSON answer, through this page's own engine."""
    path, _, query = address.partition("?")
    status, text = page.evaluate(ASK, [path, query, None if body is None else json.dumps(body)])
    assert status == 200, text
    return json.loads(text)


def started(page):
    page.locator("html.started").wait_for(timeout=60_000)
    return page


def cached(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    return page


class Pocket:
    """What `Site` is to a server. Its requests go through the newest tab, or one of its own."""

    def __init__(self, host, tab):
        self.url, self._tab, self._pages = f"{host.url}?", tab, tab.pages

    def json(self, address, body=None):
        if not self._pages:
            self._tab(self.url)
        return ask(started(self._pages[-1]), address, body)

    def begin(self, **form):
        self.json("/api/battles", form or {"sample": True})

    def link(self):
        return f"{self.url}battle={self.json('/api/status')['name']}"


@contextmanager
def phone(playwright, profile, **options):
    """A browser that keeps its storage from one run to the next."""
    launch = playwright.chromium.launch_persistent_context
    context = launch(profile, executable_path=chromium(), viewport=PHONE, **options)
    context.set_default_timeout(30_000)
    try:
        yield context
    finally:
        context.close()
