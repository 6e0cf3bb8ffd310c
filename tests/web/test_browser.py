from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.kit import ABBEY_DICE, serving
from tests.web.thumb import button, fit_for_all, hit, tap, unfold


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
    expect(page.locator("#shut")).to_contain_text("This battle has been deleted.")
    expect(page.get_by_role("link", name="All battles")).to_be_visible()
    cli("new raid -", "name\nOrc")
    expect(button(page, "Orc is down")).to_be_visible(timeout=30_000)


def test_a_quick_check_is_one_tap_and_can_ask_for_a_pick(device, tab):
    page = tab(device.url)
    tap(page, "Impetuous")
    expect(page.locator("#ruling .verdict")).to_contain_text("Charge!")
    page.get_by_label("Rulebook").select_option("fff-b")
    expect(page.locator("#ruling")).to_be_empty()
    unfold(page, "More figures")
    page.get_by_label("Real dice").fill("3")
    tap(page, "Valiant")
    tap(page, "Flight")
    expect(page.locator("#ruling .verdict")).to_have_text("flight")


def test_it_plays_from_the_keyboard(device, tab):
    device.begin()
    page = tab(device.link())

    def press(key):
        page.wait_for_function("() => !document.querySelector('.pending')")
        page.keyboard.press(key)

    button(page, "Sigurd hit points").focus()
    press("Enter")
    expect(page.locator("dialog")).to_be_visible()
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


def test_a_solo_battle_to_its_end(device, tab):
    device.begin(paste="name,side,count,role,hp,modifiers\nH,Us,4,hireling,12,+2\nT,Them,4,,12,")
    page = tab(device.link())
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


def test_2000_figures_still_play(device, tab):
    device.begin(paste="name,side,count,role,hp\nH,A,1000,hireling,9\nT,B,1000,,9")
    page = tab(device.link())
    page.locator("#f2 .icon").click()
    page.locator(".horn").click()
    page.locator("dialog .bold").click()
    page.locator("#by-computer").click()
    expect(page.locator(".ruled li")).to_have_count(999)


@pytest.mark.parametrize("rules", ["fff-c", "hirelings", "adnd-1e"])
def test_a_card_prints_on_one_page(site, tab, rules):
    page = tab(site.url.replace("/?", f"/card?rules={rules}&"))
    fit_for_all(page)
    assert page.evaluate(
        "[...document.querySelectorAll('div')].every((e) => e.scrollWidth <= e.clientWidth)"
    )
    page.evaluate("window.print = () => (document.title = 'printed')")
    page.evaluate("document.title = ''")
    tap(page, "Print")
    expect(page).to_have_title("printed")
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == 1
    page.get_by_role("link", name="Back").click()
    expect(button(page, "Play the sample battle")).to_be_visible()


def test_any_real_die_is_mended_from_the_phone_that_entered_it(site, tab):
    keys = site.begin()
    vikings, abbey = (tab(site.link(keys[side])) for side in ("Vikings", "Abbey"))
    site.json("/api/act", {"do": "call", "side": "Vikings"}, keys["Abbey"])
    vikings.get_by_label("Or type a handful").fill("6 6 9")
    tap(vikings, "Enter")
    expect(vikings.locator(".fault")).to_contain_text("cannot show 9")
    vikings.get_by_label("Or type a handful").fill(" ".join(map(str, ABBEY_DICE)))
    tap(vikings, "Enter")
    expect(abbey.locator(".ruled .tally")).to_have_text("13 stay 2 switch")
    expect(abbey.locator(".mend")).to_have_count(0)
    vikings.locator(".mend").last.click()
    fit_for_all(vikings)
    vikings.locator("dialog").get_by_role("button", name="5").click()
    expect(abbey.locator(".ruled .tally")).to_have_text("14 stay 1 switches sides")
    expect(abbey.locator(".ruled li").last).to_contain_text("reliable · real dice")


def test_the_keypad_takes_a_total_and_says_why_it_wants_another_die(device, tab):
    device.begin(paste="name,count,morale\nOrc,3,7\nImp,1,7", rules=["mork-borg"])
    device.json("/api/act", {"do": "down", "figures": "2 Orc"})
    page = tab(device.link())
    tap(page, "Real dice")
    fit_for_all(page)
    tap(page, "Total 9")
    expect(page.locator("#why")).to_contain_text('"flees" takes a second roll')
    expect(page.locator("[data-of]:enabled")).to_have_count(0)
    tap(page, "5", exact=True)
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    tap(page, "by computer")
    expect(page.locator(".ruled li").first).to_contain_text("surrenders")
    expect(page.locator("#asked")).to_have_count(0)
    assert "Leave the rest" in asked[0]


def test_a_fireball_on_five_is_one_action_and_one_undo(device, tab):
    device.begin()
    page = tab(device.link())
    tap(page, "Several")
    for number in (1, 2, 4, 5, 7, 9, 9):
        tap(page, f"Viking {number} hit points")
    device.json("/api/act", {"do": "next"})
    expect(page.locator("#turn")).to_have_text("Turn 1")
    fit_for_all(page)
    tap(page, "Act on 5")
    tap(page, "7", exact=True)
    expect(page.locator("#last")).to_have_text("Viking 1-2,4-5,7: hit for 7.")
    expect(button(page, "Next turn")).to_be_visible()
    tap(page, "Undo")
    expect(page.locator(".hurt")).to_have_count(0)


def test_where_a_seat_cannot_act_the_page_says_who_can(site, tab):
    keys = site.begin()
    abbey, screen = (tab(site.link(keys[seat])) for seat in ("Abbey", "Shared screen"))
    expect(screen.locator("#bar")).to_contain_text("This screen only watches.")
    for page, name in ((abbey, "Vikings: Whole side"), (screen, "Sigurd hit points")):
        tap(page, name)
        expect(page.locator("#barred")).to_contain_text("for Vikings or the host to enter")
        expect(page.locator("dialog")).not_to_contain_text("goes for")


def test_a_confirmation_against_a_battle_that_has_changed_is_shown_afresh(site, tab, line):
    abbey = tab(line.link(site.begin()["Abbey"]))
    tap(abbey, "Call on Vikings")
    expect(abbey.locator("dialog")).to_contain_text("Each of 15 hirelings")
    button(abbey, "Make the call").click(trial=True)
    line.frozen = True
    site.json("/api/act", {"do": "down", "figures": "3 Viking"})
    tap(abbey, "Make the call")
    line.mend()
    expect(abbey.locator("dialog")).to_contain_text("Each of 12 hirelings")
    expect(abbey.locator(".if-changed")).to_be_visible()
    assert not site.json("/api/status")["sides"][0]["called"]
    tap(abbey, "Make the call")
    expect(abbey.locator("#asked")).to_be_visible()


def test_a_sheet_follows_the_battle_keeps_what_is_typed_and_saves_it_before_a_hit(device, tab):
    device.begin()
    page = tab(device.link())
    tap(page, "Abbot hit points")
    unfold(page, "Edit")
    page.get_by_label("Hit points", exact=True).fill("none")
    tap(page, "Save")
    expect(page.locator(".fault")).to_contain_text("whole number")
    page.get_by_label("Hit points", exact=True).fill("20")
    page.get_by_label("Charisma").check()
    device.json("/api/act", {"do": "hit", "figures": "Abbot", "hits": 14})
    expect(page.locator("#about")).to_contain_text("hp -5/9")
    expect(page.locator("#about")).to_contain_text("Healing 6 or more stands it up.")
    for leave in (page.reload, page.go_back, lambda: page.keyboard.press("Escape")):
        leave()
        if leave != page.reload:
            expect(page.locator("dialog")).to_be_hidden()
            tap(page, "Abbot hit points")
        expect(page.get_by_label("Hit points", exact=True)).to_have_value("20")
    fit_for_all(page)
    page.get_by_label("Hit for").get_by_role("button", name="2", exact=True).click()
    expect(button(page, "Abbot hit points 4/20")).to_be_visible()
    assert device.json("/api/status")["figures"][16]["modifiers"] == ["charisma"]


def test_a_heading_says_only_what_is_true_of_the_whole_band(device, tab):
    rows = "A,Mob,leader,,unable,\nB,Mob,,panicked,unable,\nC,Mob,,,,down"
    device.begin(paste=f"name,band,role,temper,orders,state\n{rows}")
    page = tab(device.link())
    expect(page.locator(".band h3 small")).to_have_text("unable")
    expect(page.locator(".tiles em")).to_have_text(["leader", "panicked", "down"])
    expect(page.locator("#bar")).to_contain_text("checks begin in turn 1")
    device.json("/api/act", {"do": "next"})
    device.json("/api/act", {"do": "check", "figures": "A"})
    expect(page.locator("#due")).to_contain_text("lapse at the next turn")
    tap(page, "Mob", exact=True)
    unfold(page, "Check morale")
    expect(page.locator("#checking")).to_contain_text("Due, and so rolled now: B")
    expect(page.locator("#checking .tick")).to_have_text(["The threat is supernatural or mindless"])
    expect(button(page, "Take out of command")).to_have_count(0)


def test_a_quick_check_uses_only_what_is_meant(device, tab):
    page = tab(device.url)
    unfold(page, "More figures")
    expect(page.locator("#quick .tick")).to_contain_text(
        ["(for shaken figures)", "(for panicked figures)"]
    )
    page.get_by_label("Real dice").fill("5")
    tap(page, "Attacked after surrender")
    expect(page.locator("#ruling li")).to_contain_text("panicked, attacked · real dice")
    page.get_by_label("Real dice").fill("5")
    unfold(page, "More figures")
    tap(page, "Valiant")
    expect(page.locator("#ruling li")).to_contain_text("valiant")
    expect(page.locator("#ruling li")).not_to_contain_text("real dice")
    page.get_by_label("Rulebook").select_option("bx")
    page.get_by_label("Morale score").fill("7")
    unfold(page, "More figures")
    page.get_by_label("Figures").fill("6")
    tap(page, "Roll", exact=True)
    expect(page.locator("#ruling li b")).to_have_text(["Figure 1-6"])


def test_it_plays_in_a_browser_with_blocked_storage_and_no_timeout_signal(site, tab, cli):
    site.begin()
    script = """delete AbortSignal.timeout;
        Object.defineProperty(window, "sessionStorage", { get() { throw new Error(); } });"""
    page = tab(site.link(), script)
    hit(page, "Sigurd", 2)
    expect(button(page, "Sigurd hit points 12/14")).to_be_visible()
    cli("next")
    expect(page.locator("#turn")).to_have_text("Turn 2")


@pytest.mark.parametrize(
    ("width", "height", "text"), [(740, 340, 100), (320, 640, 100), (390, 800, 200)]
)
def test_it_fits_a_phone_on_its_side_and_large_text(device, tab, width, height, text):
    device.begin(sample=True, rules=["bx"])
    device.json("/api/act", {"do": "set", "figures": "Militia", "values": {"morale": 7}})
    device.json("/api/act", {"do": "down", "figures": "Abbot"})
    page = tab(device.link())
    page.set_viewport_size({"width": width, "height": height})
    page.add_style_tag(content=f"html {{ font-size: {text}%; }}")
    page.mouse.wheel(0, 900)
    for name in ("Real dice", "Facts", "Next turn", "Undo"):
        expect(button(page, name)).to_be_in_viewport(ratio=0.99)
    assert page.locator("#bar").bounding_box()["height"] < height * 0.45
    fit_for_all(page)
    tap(page, "Real dice")
    expect(button(page, "6", exact=True)).to_be_visible()
    fit_for_all(page)
