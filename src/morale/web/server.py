"""Listening: on this computer alone, or on the local network."""

import errno
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr
import uvicorn

from morale.base.refusal import Illegal
from morale.referee.keys import host_key
from morale.referee.store import Store
from morale.web.app import build


def lan_addresses() -> list[str]:
    """From the list of interfaces, the likeliest home network first. Nothing is contacted."""
    found = {
        IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    usable = (str(ip) for ip in sorted(found) if not (ip.is_loopback or ip.is_link_local))
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def listen(lan: bool, port: int) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = "is in use, perhaps by another morale serve" if in_use else "cannot be used"
        raise Illegal(f"Port {port} {cause}. Choose another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(store: Store, lan: bool, port: int, listening: Callable[[str, str | None], None]) -> None:
    """Serve until interrupted. `listening` is told the host's link, and the address for phones."""
    with listen(lan, port) as listener, suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        key = host_key(store)
        origins = [f"http://{address}:{port}" for address in lan_addresses()] if lan else []
        config = uvicorn.Config(
            build(store, origins),
            log_level="error",  # the access log would print the keys
            ws_max_size=1024,
            ws_per_message_deflate=False,  # compression breaks early Safari 15
            timeout_graceful_shutdown=2,
            proxy_headers=False,
        )
        sys.setswitchinterval(0.001)  # so that taps get their turn while advice is worked out
        listening(f"http://127.0.0.1:{port}/?key={key}", next(iter(origins), None))
        uvicorn.Server(config).run([listener])
