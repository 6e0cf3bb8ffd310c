from playwright.sync_api import expect

from tests.web.thumb import all_sent, button, drum, fit_for_all, spot, tap

SIZES = [20, 20, 20, 10, 5, 20, 20, 20, 15, 1]
TEN_UNITS = "name,side,count,quality\n" + "".join(
    f"Unit {letter},{'Red' if n < 5 else 'Blue'},{size},4+\n"
    for n, (letter, size) in enumerate(zip("ABCDEFGHIJ", SIZES, strict=True))
)


def unit(page, name):
    return page.locator(".unit > button:first-child", has=page.get_by_text(name, exact=True))


def test_ten_units_take_at_most_two_screens_and_open_into_figures(device, tab):
    device.begin(paste=TEN_UNITS, rules=["opr"], without=["call"])
    page = tab(device.link())
    assert page.evaluate("document.documentElement.scrollHeight <= 2 * innerHeight")
    fit_for_all(page)
    drum(page, [spot(button(page, "Unit A loses one"))] * 6, 0.25)
    expect(unit(page, "Unit A")).to_contain_text("14 of 20")
    page.locator("summary", has_text="The figures of Unit A").click()
    tap(page, "Unit A 20 is down")
    expect(unit(page, "Unit A")).to_contain_text("13 of 20")
    fit_for_all(page)


def test_losses_and_a_check_after_a_melee_are_three_taps(site, tab, line):
    keys = site.begin(paste=TEN_UNITS, rules=["opr"], without=["call"])
    site.json("/api/act", {"do": "set", "figures": "Unit B", "plus": {"marks": "shaken"}})
    page = tab(line.link(keys["Red"]))
    unit(page, "Unit B").click()
    fit_for_all(page)
    line.delay = 0.25
    drum(page, [spot(button(page, "11", exact=True)), spot(button(page, "Lost melee: roll"))], 0.3)
    expect(page.locator(".ruled .tally")).to_have_text("1 unit routs")
    expect(page.locator(".side").first).to_contain_text("4 of 5 units in the fight")


def test_two_seats_play_the_sample_wargame_to_a_rout(site, tab):
    host = tab(site.url)
    tap(host, "Play the sample wargame")
    expect(host.locator("#turn")).to_have_text("Contact")
    keys = {seat["title"]: seat["key"] for seat in site.json("/api/seats")["seats"]}
    marchers, rebels = (tab(site.link(keys[side])) for side in ("Marchers", "Rebels"))
    expect(unit(marchers, "The Miller")).to_contain_text("under Red Hugh; leads Slings, Mob")

    unit(rebels, "Mob").click()
    tap(rebels, "3", exact=True)
    rebels.locator("#unit-turn").get_by_role("button", name="Real dice", exact=True).click()
    tap(rebels, "Total 7")
    expect(unit(marchers, "Mob")).to_contain_text("9 of 12")
    expect(unit(marchers, "Mob")).to_contain_text("battered")

    tap(marchers, "Sir Odo is down")
    expect(rebels.locator("#due")).to_contain_text("Spears, Archers, Levy")
    tap(marchers, "Hand Spears, Archers, Levy on")
    fit_for_all(marchers)
    marchers.locator("dialog").get_by_role("button", name="Lady Aveline").click()
    expect(unit(rebels, "Levy")).to_contain_text("under Lady Aveline")
    expect(rebels.locator("#due")).to_have_count(0)

    tap(marchers, "Next turn")
    expect(rebels.locator("#due")).to_contain_text("Mob rally test")
    tap(rebels, "Real dice")
    for face in "12":
        tap(rebels, face, exact=True)
    all_sent(rebels)
    expect(marchers.locator(".ruled .tally")).to_have_text("1 unit routs")
    expect(unit(host, "Mob")).to_contain_text("0 of 12")
    fit_for_all(rebels)
