"""`serve --lan` for real, between two network namespaces that reach nothing but each other."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.kit import MORALE

LAPTOP, PHONE = "192.168.77.1", "192.168.77.2"
GET = """import sys, httpx
try: print(httpx.get(sys.argv[1], trust_env=False, timeout=20).text)
except httpx.ConnectError: print("refused")"""
PLAY = """import json, sys, httpx
from websockets.sync.client import connect
origin, _, key = sys.argv[1].partition("/?key=")
with connect(f"ws{origin[4:]}/api/live?key={key}", proxy=None, origin=origin) as live:
    live.recv(20)
    headers = {"Authorization": f"Bearer {key}", "Origin": origin}
    httpx.post(f"{origin}/api/act", json={"do": "next"}, headers=headers, trust_env=False)
    while json.loads(live.recv(20))["entries"] < 2: pass
    print(live.response.headers.get("Sec-WebSocket-Extensions", "uncompressed"))"""


@pytest.fixture
def network():
    """The start of a command that runs on the laptop, and of one that runs on the phone."""
    names = [f"morale-{device}-{os.getpid()}" for device in ("laptop", "phone")]
    with ExitStack() as stack:
        for name in names:
            if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", name]).returncode:
                pytest.skip("This machine does not let a test make network namespaces.")
            stack.callback(subprocess.run, ["ip", "netns", "delete", name], check=True)
        steps = [f"-n {names[0]} link add wifi type veth peer name wifi netns {names[1]}"]
        for name, address in zip(names, (LAPTOP, PHONE), strict=True):
            steps += [f"-n {name} address add {address}/24 dev wifi"]
            steps += [f"-n {name} link set {link} up" for link in ("lo", "wifi")]
        for step in steps:
            subprocess.run(["ip", *step.split()], check=True)
        yield [["ip", "netns", "exec", name] for name in names]


def run(device, script, url):
    command = [*device, sys.executable, "-c", script, url]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


@pytest.mark.parametrize("lan", [True, False])
def test_a_phone_joins_by_the_link_in_seats_and_only_with_lan(network, cli, lan):
    laptop, phone = network
    cli("new raid -", "name\nOrc")
    command = [*laptop, *MORALE, "serve", "--no-browser", "--json", *["--lan"] * lan]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            link = json.loads(run(laptop, GET, url.replace("/?", "/api/seats?")))["seats"][0]["url"]
            if lan:
                assert link.startswith(f"http://{LAPTOP}:8066/")
                assert "Orc is down" in run(phone, GET, link)
                assert run(phone, PLAY, link) == "uncompressed"
            else:
                assert run(phone, GET, link.replace("127.0.0.1", LAPTOP)) == "refused"
        finally:
            server.kill()
    assert cli.json("status")["turn"] == lan
