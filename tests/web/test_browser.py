from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.kit import ABBEY_DICE, house, serving

expect.set_options(timeout=15_000)


def button(page, name, exact=False):
    return page.get_by_role("button", name=name, exact=exact).first


def tap(page, name, exact=False):
    button(page, name, exact).click()


def unfold(page, name):
    page.locator("summary", has_text=name).first.click()


def hit(page, name, hits):
    tap(page, f"{name} hit points")
    tap(page, str(hits), exact=True)


def fit_for_all(page):
    """No serious axe violation, no sideways scroll, and no target under 44 px; light and dark."""
    page.wait_for_function("() => !document.querySelector('.busy, [aria-disabled]')")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        violations = Axe().run(page).response["violations"]
        serious = [v for v in violations if v["impact"] in ("serious", "critical")]
        assert not [(v["id"], v["nodes"][0]["html"], v["nodes"][0]["any"]) for v in serious]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not page.evaluate(
        """[...document.querySelectorAll("button, summary, select, a, .tick")]
            .filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44)
            .map((e) => e.outerHTML)"""
    )


def test_the_abbey_raid_on_two_phones_with_a_reload_in_the_middle(site, tab):
    host = tab(site.url)
    fit_for_all(host)
    tap(host, "Play the sample battle")
    tap(host, "Menu")
    fit_for_all(host)
    tap(host, "Seats and QR codes")
    links = [
        host.get_by_label(f"Link for {s}").input_value() for s in ("Vikings", "Abbey", "Shared")
    ]
    fit_for_all(host)
    vikings, abbey, screen = map(tab, links)
    fit_for_all(abbey)
    expect(button(vikings, "Call on")).to_have_count(0)
    expect(button(screen, "Next turn")).to_have_count(0)

    hit(vikings, "Viking 8", 3)
    tap(abbey, "Peasant 2 is down")
    expect(button(abbey, "Viking 8 hit points 9/12")).to_be_visible()
    tap(abbey, "Call on Vikings")
    fit_for_all(abbey)
    tap(abbey, "Make the call")
    expect(abbey.locator("#asked")).to_contain_text("Waiting for Vikings to roll")
    for number, face in enumerate(ABBEY_DICE, 1):
        expect(vikings.locator(".asking b")).to_have_text(f"Viking {number}")
        if number == 9:
            vikings.reload()
            fit_for_all(vikings)
        tap(vikings, str(face), exact=True)
    for page in (vikings, abbey, screen):
        expect(page.locator(".ruled .tally")).to_have_text("9 stay 4 run 2 switch")
    expect(screen.locator(".ruled li").nth(7)).to_contain_text("honest, wounded")
    fit_for_all(abbey)


def test_a_pick_across_seats_survives_a_reload_with_the_same_dice(site, tab):
    roster = "name,side,count,temper\nLevy,Red,30,panicked\nOrc,Blue,1,"
    keys = site.begin(paste=roster, rules=["fff-a"])
    red, blue = tab(site.link(keys["Red"])), tab(site.link(keys["Blue"]))
    tap(red, "Levy: Take out of command")
    tap(red, "Next turn")
    tap(red, "Roll all")
    expect(red.locator("#asked")).to_contain_text("Waiting for Blue to pick")
    expect(blue.locator(".option")).to_have_count(2)
    asked, waiting = blue.locator(".asking").inner_html(), site.json("/api/status")["waiting"]
    blue.reload()
    fit_for_all(blue)
    assert blue.locator(".asking").inner_html() == asked
    blue.locator(".option").last.click()
    ruling = red.locator(".ruled li", has=red.get_by_text(waiting["who"], exact=True))
    expect(ruling.locator(".verdict")).to_have_text(waiting["options"][1]["outcome"])


def test_seven_tabs_all_follow_the_terminal_and_can_still_act(site, tab, cli):
    keys = site.begin()
    tabs = [tab(site.link(keys["Abbey"])) for _ in range(7)]
    cli("next")
    for page in tabs:
        expect(page.locator("#turn")).to_have_text("Turn 1")
    tap(tabs[-1], "Next turn")
    expect(tabs[0].locator("#turn")).to_have_text("Turn 2")


@pytest.mark.parametrize("gap", [0, 120])
def test_a_double_tap_acts_once(site, tab, gap):
    site.begin()
    page = tab(site.link())

    def twice(name, exact=False):
        button(page, name, exact).click(trial=True)
        box = button(page, name, exact).bounding_box()
        # The page's clock stands still between the taps, however slow this computer is.
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
        for _ in range(2):
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.wait_for_timeout(gap)
        page.clock.resume()

    page.clock.install()
    twice("Next turn")
    expect(page.locator("#turn")).to_have_text("Turn 1")
    tap(page, "Sigurd hit points")
    twice("2", exact=True)
    tap(page, "Call on Vikings")
    tap(page, "Make the call")
    twice("6", exact=True)
    expect(page.locator(".asking b")).to_have_text("Viking 2")
    status = site.json("/api/status")
    assert (status["entries"], status["turn"], status["figures"][0]["wounds"]) == (5, 1, 2)


def test_a_phone_catches_up_after_the_server_restarts(home, tab, cli):
    with serving(home) as site:
        page = tab(site.link(site.begin()["Vikings"]))
    expect(page.locator("body.offline")).to_be_visible()
    cli("next")
    with serving(home, urlsplit(site.url).port):
        expect(page.locator("#turn")).to_have_text("Turn 1")
        tap(page, "Next turn")
        expect(page.locator("#turn")).to_have_text("Turn 2")


def test_a_tab_never_acts_on_a_new_battle_as_if_it_were_the_old(site, tab, cli):
    cli("new raid -", "name\nElf")
    page = tab(site.link())
    cli("next")
    expect(page.locator("#turn")).to_have_text("Turn 1")
    cli("delete raid")
    expect(page.locator("#board[inert]")).to_be_attached()
    cli("new raid -", "name\nOrc")
    expect(button(page, "Orc is down")).to_be_visible(timeout=30_000)


def test_a_gm_sets_up_from_a_form_a_paste_and_a_house_rule_and_goes_on_to_the_next_fight(site, tab):
    Path("mine.toml").write_text(house("bx", "Runs from the fight.", "Legs it.").text, "utf-8")
    page, odd = tab(site.url), "<img src=x onerror=alert(1)> {{7*7}}"
    page.get_by_role("link", name="New battle").click()
    page.get_by_label("Name", exact=True).first.fill(odd)
    unfold(page, "Paste or upload")
    page.get_by_label("Stat lines").fill("3 Orcs (AC 6; HD 1; hp 4; ML 8)")
    page.get_by_label("House rules").set_input_files("mine.toml")
    tap(page, "Show how it reads")
    expect(page.locator("#reading")).to_contain_text("Orcs 1-3")
    assert site.json("/api/battles") == {"battles": []}
    fit_for_all(page)
    tap(page, "Begin the battle")
    hit(page, "Orcs 1", 4)
    tap(page, "Real dice")
    tap(page, "6", exact=True)
    tap(page, "Wrong die")
    for face in "54":
        tap(page, face, exact=True)
    expect(page.locator(".ruled")).to_contain_text("Legs it.")
    tap(page, "Rally Orcs 2")
    tap(page, odd)
    unfold(page, "Edit")
    page.get_by_label("Wounds").fill("2")
    fit_for_all(page)
    tap(page, "Save")
    expect(page.locator("#last")).to_contain_text(f"{odd}: wounds now 2.")
    tap(page, "Undo")
    tap(page, "Redo")
    tap(page, "Menu")
    tap(page, "The log")
    expect(page.locator("dialog .log")).to_contain_text("Redone")
    fit_for_all(page)
    assert page.locator("img").count() == 0
    page.keyboard.press("Escape")
    tap(page, "Menu")
    tap(page, "Go on with Monsters")
    expect(page.get_by_role("alert")).to_contain_text("Orcs 1 (down) and Orcs 3 (fleeing)")
    status = site.json("/api/status")
    assert ([f["name"] for f in status["figures"]], status["rules"][-1]) == (["Orcs 2"], "mine")


def test_a_quick_check_is_one_tap_and_can_ask_for_a_pick(site, tab):
    page = tab(site.url)
    tap(page, "Impetuous")
    expect(page.locator("#ruling .verdict")).to_contain_text("Charge!")
    page.get_by_label("Rulebook").select_option("fff-b")
    expect(page.locator("#ruling")).to_be_empty()
    unfold(page, "More figures")
    page.get_by_label("Real dice").fill("3")
    tap(page, "Valiant")
    tap(page, "Flight")
    expect(page.locator("#ruling .verdict")).to_have_text("flight")


def test_it_plays_from_the_keyboard(site, tab):
    site.begin()
    page = tab(site.link())

    def press(key):
        page.wait_for_function("() => !document.querySelector('.busy')")
        page.keyboard.press(key)

    button(page, "Sigurd hit points").focus()
    press("Enter")
    press("3")
    press("Enter")
    expect(button(page, "Sigurd hit points 11/14")).to_be_focused()
    button(page, "Call on Vikings").focus()
    press("Enter")
    button(page, "Make the call").focus()
    press("Enter")
    expect(page.locator("#asked-title")).to_be_focused()
    press("6")
    page.keyboard.type("543")  # faster than the server answers
    attitudes = ["mediocre", "honest", "reliable", "fanatic"]
    expect(page.locator(".ruled li")).to_contain_text(attitudes)


def test_a_solo_battle_to_its_end(site, tab):
    site.begin(paste="name,side,count,role,hp,modifiers\nH,Us,4,hireling,12,+2\nT,Them,4,,12,")
    page = tab(site.link())
    expect(page.get_by_text("Wait.")).to_have_count(0)
    tap(page, "Call now, or wait?")
    expect(page.locator(".lead")).to_contain_text("Wait.")
    fit_for_all(page)
    tap(page, "Close")
    tap(page, "Menu")
    unfold(page, "Solo play")
    page.get_by_label("The program makes").select_option("Them")
    tap(page, "Save")
    tap(page, "Next turn")
    expect(page.locator("#turn")).to_have_text("Turn 1")
    expect(page.locator("#asked")).to_have_count(0)
    for name in ("H 1", "H 2", "T 1", "T 2"):
        tap(page, f"{name} is down")
    tap(page, "Next turn")
    expect(page.locator("#asked")).to_contain_text("Them calls on Us")
    for face in "16":
        tap(page, face, exact=True)
    expect(page.locator(".ruled .tally")).to_have_text("1 stays 1 runs away")
    for name in ("T 3", "T 4"):
        tap(page, f"{name} is down")
    expect(page.locator("#ending")).to_contain_text("The field is left to Us.")


def test_2000_figures_still_play(site, tab):
    site.begin(paste="name,side,count,role,hp\nH,A,1000,hireling,9\nT,B,1000,,9")
    page = tab(site.link())
    page.locator("#f2 .icon").click()
    page.locator(".horn").click()
    page.locator("dialog .bold").click()
    page.locator("#asked .primary").click()
    expect(page.locator(".ruled li")).to_have_count(999)


@pytest.mark.parametrize("rules", ["fff-c", "hirelings", "adnd-1e"])
def test_a_card_prints_on_one_page(site, tab, rules):
    page = tab(site.url.replace("/?", f"/card?rules={rules}&"))
    fit_for_all(page)
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == 1
