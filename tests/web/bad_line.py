"""A network that can be made slow, silent or broken: a relay on the loopback address."""

import queue
import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class BadLine:
    """Each fault is an attribute, and can be changed while pages are using the line."""

    def __init__(self, site):
        self.site, self._sockets = site, []
        self.delay = 0.0  # seconds, each way
        self.frozen = False  # nothing gets through, and nothing is refused
        self.loses_answers = False  # to POST requests, which do reach the server
        self._cut = False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        _in_background(self._accept)

    def link(self, key=None):
        return self.site.link(key).replace(self.site.origin, self.origin)

    def cut(self, broken=True):
        self._cut = broken
        while broken and self._sockets:
            _hang_up(self._sockets.pop())

    def mend(self):
        self.delay, self.frozen, self.loses_answers, self._cut = 0.0, False, False, False

    def close(self):
        self.frozen = False
        _hang_up(self._listener)
        self.cut()

    def _accept(self):
        while True:
            phone, _ = self._listener.accept()
            _in_background(self._relay, phone)  # a cut may end this, and must not end the loop

    def _relay(self, phone):
        self._sockets.append(phone)
        if self._cut:
            _hang_up(phone)
            return
        server = socket.create_connection(("127.0.0.1", urlsplit(self.site.origin).port))
        self._sockets.append(server)
        asked = []
        for source, sink, is_answer in ((phone, server, False), (server, phone, True)):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            under_way = queue.SimpleQueue()
            _in_background(self._read, source, under_way, asked, is_answer)
            _in_background(self._write, sink, under_way)

    def _read(self, source, under_way, asked, is_answer):
        with suppress(OSError):
            while data := source.recv(65536):
                if not is_answer and data.startswith((b"GET ", b"POST ")):
                    asked[:] = [data.split()[0]]
                if is_answer and self.loses_answers and asked == [b"POST"]:
                    break
                under_way.put((time.monotonic() + self.delay, data))
        under_way.put((0, b""))

    def _write(self, sink, under_way):
        try:
            while True:
                when, data = under_way.get()
                while self.frozen or time.monotonic() < when:
                    time.sleep(0.005)
                if not data:
                    return
                sink.sendall(data)
        finally:
            _hang_up(sink)


def _in_background(work, *arguments):
    def until_hung_up():
        with suppress(OSError):
            work(*arguments)

    threading.Thread(target=until_hung_up, daemon=True).start()


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
