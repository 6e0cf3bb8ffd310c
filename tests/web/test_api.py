import base64
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from websockets.sync.client import connect

from morale.web import server
from tests.kit import ABBEY_DICE, serving

NEXT = {"do": "next"}


def test_a_bot_plays_the_abbey_raid(site):
    keys = site.begin()
    site.json("/api/act", {"do": "hit", "figures": "Viking 8", "hits": 3}, keys["Vikings"])
    assert len(site.json("/api/odds?side=Vikings", key=keys["Abbey"])["leaving"]) == 16
    called = site.json("/api/act", {"do": "call", "side": "Vikings"}, keys["Abbey"])
    assert (called["waiting"]["who"], called["waiting"]["die"]) == ("Viking 1", 6)
    rolled = site.json("/api/act", {"do": "answer", "dice": ABBEY_DICE}, keys["Vikings"])
    assert rolled["totals"] == {"no-effect": 9, "runs-away": 4, "switches": 2}
    seats = [entry["seat"] for entry in site.json("/api/log", key=keys["Shared screen"])["log"]]
    assert seats == ["Host", "Vikings", "Abbey", "Vikings"]


def test_every_address_needs_a_key_and_a_link_alone_changes_nothing(site):
    site.begin()
    for path in ("/", "/new", "/card", "/api/status", "/api/export", "/part/board", "/part/seats"):
        assert site.client.get(path).status_code == 401
        assert site.send(path, key="guess").status_code == 401
    assert site.client.post(f"/api/act?key={site.key}", json=NEXT).status_code == 401
    assert site.send("/api/act", NEXT, headers={"Origin": "http://example.com"}).status_code == 403
    assert site.json("/api/status")["turn"] == 0


def test_a_seat_keeps_to_its_own_battle_and_out_of_the_hosts_business(site):
    keys = site.begin()
    site.begin(name="Other", paste="name\nOrc")
    for key in (keys["Abbey"], keys["Shared screen"]):
        assert site.json("/api/status", key=key)["name"] == "Abbey raid"
        for path, body in [
            ("/api/status?battle=Other", None),
            ("/api/battles", None),
            ("/api/battles", {"sample": True}),
            ("/api/seats", None),
            ("/api/seats", {}),
            ("/api/seats", {"host": True}),
            ("/part/seats", None),
            ("/api/delete", {"name": "Other"}),
            ("/api/import", {}),
            ("/api/act", {"do": "down", "figures": "Sigurd"}),
            ("/api/add", {"paste": "name,side\nSpy,Vikings"}),
        ]:
            assert site.send(path, body, key).status_code == 403, path
        seen = "".join(
            site.send(p, key=key).text for p in ("/", "/part/menu", "/api/export?format=json")
        )
        assert site.key not in seen
        assert keys["Vikings"] not in seen


def test_a_request_cannot_name_a_file_on_the_servers_computer(site, tmp_path, cli):
    (tmp_path / "mine.toml").write_text(cli("rules bx --toml"), encoding="utf-8")
    assert site.send("/api/battles", {"sample": True, "rules": ["mine.toml"]}).status_code == 400
    site.begin()
    for action in (
        {"do": "check", "rules": "mine.toml"},
        {"do": "arrange", "rules": ["mine.toml"]},
    ):
        assert site.send("/api/act", action).status_code == 400
    assert site.send("/card?rules=mine.toml").status_code == 400


def test_links_survive_a_restart_until_the_host_replaces_them(home):
    with serving(home) as first:
        keys = first.begin()
    with serving(home) as site:
        assert site.key == first.key
        with connect(f"ws{site.origin[4:]}/api/live?key={keys['Abbey']}", proxy=None) as live:
            assert json.loads(live.recv(10)) == {"battle": 1, "entries": 1}
            fresh = site.json("/api/seats", {})["seats"]
            assert any("replaced" in message for message in live)
        assert site.send("/api/status", key=keys["Abbey"]).status_code == 401
        assert site.json("/api/act", NEXT, fresh[0]["key"])["turn"] == 1
        key = site.json("/api/seats", {"host": True})["key"]
        assert [site.send("/", key=k).status_code for k in (site.key, key)] == [401, 200]


def test_oversized_bodies_are_refused_whether_or_not_they_say_their_size(site):
    site.begin()
    assert site.send("/api/act", content=b" " * 300_000).status_code == 413
    assert site.send("/api/act", content=iter([b" " * 100_000] * 3)).status_code == 413


def test_two_players_at_once(site):
    keys = list(site.begin().values())[:2]

    def both(action):
        with ThreadPoolExecutor() as pool:
            return list(pool.map(lambda key: site.send("/api/act", action, key), keys))

    assert [r.json()["turn"] for r in both({"do": "next", "turn": 0})] == [1, 1]
    keys[:] = [site.key] * 2
    answers = sorted(both({"do": "down", "figures": "Abbot"}), key=lambda r: r.status_code)
    assert [r.status_code for r in answers] == [200, 409]
    assert answers[1].json() == {"error": "Abbot: down already."}


def test_an_export_downloads_under_any_name_and_imports(site):
    site.begin(name='a"; b\r\nSet-Cookie: ✓/..', paste="name\nOrc")
    response = site.send("/api/export?format=json")
    assert "set-cookie" not in response.headers
    assert response.headers["content-disposition"].endswith("%E2%9C%93%2F...json")
    upload = {"name": "x.json", "data": base64.b64encode(response.content).decode()}
    site.json("/api/import", {"files": [upload], "name": "Copy"})
    assert site.json("/api/status?battle=copy")["figures"][0]["name"] == "Orc"


def test_markup_in_names_stays_text_in_every_part_of_the_page(site):
    odd = "<x>\"'{{7*7}}"
    cells = dict.fromkeys(["name", "side", "notes"], odd) | {"count": "2", "role": "hireling"}
    site.begin(
        name=odd, rows=[cells | {"morale": f"7 {odd}"}, {"name": "T", "side": "B"}], rules=["bx"]
    )
    site.json("/api/act", {"do": "check", "figures": [1]})
    site.json("/api/act", {"do": "set", "figures": [1], "values": {"state": "fighting"}})
    parts = ["board", "figures", "call", "advice", "log", "seats", "menu", "add"]
    for path in ["/", *(f"/part/{part}" for part in parts)]:
        for battle in ({"battle": odd}, {}):
            html = site.send(path, params={"side": odd, **battle}).raise_for_status().text
            assert "&lt;x&gt;" in html
            assert "<x>" not in html


def test_a_port_in_use_is_named(site, cli):
    port = urlsplit(site.url).port
    assert f"Port {port} is in use" in cli.refused(f"serve --port {port} --no-browser")


@pytest.mark.parametrize(("lan", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_it_listens_on_loopback_unless_asked(monkeypatch, lan, address):
    asked = []
    pretend = SimpleNamespace(setsockopt=lambda *_: None)
    monkeypatch.setattr(socket, "create_server", lambda where: asked.append(where) or pretend)
    server.listen(lan, 8066)
    assert asked == [(address, 8066)]


def test_the_lan_address_comes_from_the_list_of_interfaces(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 0), "169.254.1.1", "192.168.1.7"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=each) for each in addresses])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    monkeypatch.delattr(socket, "socket")
    assert server.lan_addresses() == ["192.168.1.7", "172.17.0.1"]
