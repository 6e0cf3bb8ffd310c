"""A solo party through three fights and a betrayal, in a browser."""

from playwright.sync_api import expect

from tests.web.thumb import all_sent, fit_for_all, tap, unfold

# Grim's race hates the party's, so much that no face could make it loyal. Olaf is the opposite.
PARTY = """name,side,role,hp,modifiers
Asta,Party,leader,12,
Grim,Party,hireling,10,-5
Olaf,Party,hireling,10,+5
Rat,Monsters,,2,
"""


def next_fight(page, foes):
    tap(page, "The next fight")
    tap(page, "Go on", exact=True)
    tap(page, "Add figures to Monsters")
    page.locator("dialog [data-row] [name=name]").fill(foes)
    tap(page, "Add them")
    expect(page.locator("#side-2")).to_contain_text(foes)


def tempt(page, who, how):
    tap(page, f"{who} hit points")
    expect(page.locator("#tempting")).to_be_visible()
    page.wait_for_timeout(600)  # as long as a player takes to find it
    unfold(page, "Tempt")
    tap(page, how)


def test_three_fights_and_a_betrayal(site, tab):
    host = tab(f"{site.origin}/new?key={site.key}&game=tft")
    unfold(host, "Paste or upload a roster")
    host.locator("[name=paste]").fill(PARTY)
    unfold(host, "Solo play")
    host.locator("[name=opponent]").fill("Monsters")
    expect(host.locator("[name=secret]")).to_be_checked()
    tap(host, "Begin the battle")
    expect(host.locator("#turn")).to_have_text("Contact")
    page = tab(site.json("/api/seats")["seats"][0]["url"])

    tempt(page, "Grim", "A talent")
    expect(page.locator(".moment .verdict")).to_have_text("lied")
    fit_for_all(page)
    tap(page, "Rat is down")
    all_sent(page)
    if (grim := site.json("/api/status")["figures"][1])["state"] == "fleeing":
        tap(page, f"Rally {grim['name']}")  # the program's call at contact sent it running
    next_fight(page, "Wolf")
    expect(host.locator("#top")).to_contain_text("Fight 2")

    tempt(page, "Olaf", "Left alone with the treasure")
    expect(page.locator(".moment .verdict")).to_have_text("faithful")
    tempt(page, "Grim", "Its employer is asleep")
    expect(page.locator(".moment .verdict")).to_have_text("stabs")
    expect(page.locator("#side-2")).to_contain_text("Grim")
    tap(page, "Asta hit points")
    tap(page, "5", exact=True)
    tap(page, "Grim is down")
    tap(page, "Wolf is down")
    next_fight(page, "Troll")

    now = site.json("/api/status")
    assert (now["fight"], now["secret"], now["opponent"]) == (3, True, "Monsters")
    assert [(f["name"], f["wounds"]) for f in now["figures"]] == [
        ("Asta", 5),
        ("Olaf", 0),
        ("Troll", 0),
    ]
    assert not any(r["dice"] for line in site.json("/api/log")["log"] for r in line["rulings"])
    tap(host, "Menu")
    tap(host, "The log")
    expect(host.locator("dialog h3")).to_have_text(["Fight 3", "Fight 2", "Fight 1"])
    fit_for_all(host)
