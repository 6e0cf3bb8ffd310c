"""Every tap acts once and in order, on the figure that it was for, or the player is told."""

import random

import pytest
from playwright.sync_api import expect

from tests.kit import ABBEY_DICE
from tests.web.thumb import all_sent, button, drum, fit_for_all, hit, keys, spot, tap, unfold


def figures(site, key):
    return [figure[key] for figure in site.json("/api/status")["figures"]]


@pytest.fixture
def call(site, tab, line):
    """The Vikings' phone, with its keypad waiting."""
    seats = site.begin()
    site.json("/api/act", {"do": "hit", "figures": "Viking 8", "hits": 3})
    site.json("/api/act", {"do": "call", "side": "Vikings"}, seats["Abbey"])
    return tab(line.link(seats["Vikings"]))


def the_raid_came_out_right(page, site):
    expect(page.locator(".ruled .tally")).to_have_text("9 stay 4 run 2 switch", timeout=30_000)
    assert figures(site, "attitude")[1:16] == ABBEY_DICE


@pytest.mark.parametrize(("gap", "delay"), [(1 / 3, 0), (1 / 3, 0.25), (0.08, 0.1)])
def test_fifteen_dice_at_a_players_speed(site, line, call, gap, delay):
    spots, line.delay = keys(call, ABBEY_DICE), delay
    drum(call, spots, gap)
    the_raid_came_out_right(call, site)


def test_dice_tapped_through_an_outage_and_a_reload(site, line, call):
    spots = keys(call, ABBEY_DICE)
    drum(call, spots[:7], 1 / 3)
    line.cut()
    drum(call, spots[7:13], 0.5)
    expect(call.locator("#offline")).to_be_visible()
    expect(call.locator("#who")).to_have_text("Viking 14")
    expect(call.locator("#entered")).to_contain_text("4 4 4 3 3 3")
    line.mend()
    line.delay = 0.2
    call.reload()
    drum(call, keys(call, ABBEY_DICE[13:]), 1 / 3)
    the_raid_came_out_right(call, site)


def test_a_frozen_server_shows_within_seconds_and_loses_nothing(site, line, call):
    spots = keys(call, ABBEY_DICE)
    drum(call, spots[:5], 0.1)
    line.frozen = True
    drum(call, spots[5:], 0.1)
    expect(call.locator("#offline")).to_be_visible()
    line.mend()
    the_raid_came_out_right(call, site)
    expect(call.locator("#offline")).to_be_hidden()


def test_a_die_that_calls_for_another_keeps_the_keypad_on_that_figure_with_no_network(
    site, tab, line
):
    site.begin(paste="name,count,temper\nMob,3,panicked")
    site.json("/api/act", {"do": "check", "figures": "Mob", "dice": "ask"})
    page = tab(line.link())
    spots = keys(page, [3, 1, 2, 5])
    line.cut()
    drum(page, spots[:2], 0.1)
    expect(page.locator("#who")).to_have_text("Mob 2")
    expect(page.locator("#why")).to_contain_text("second roll")
    drum(page, spots[2:], 0.1)
    line.mend()
    all_sent(page)
    assert figures(site, "state") == ["fleeing", "berserk", "surrendered"]


def test_dice_after_one_that_is_refused_are_held_and_named(site, line, call):
    spots = keys(call, [1, 2, 3, 4])
    line.cut()
    drum(call, spots[:3], 0.1)
    site.json("/api/act", {"do": "answer", "face": 6})
    line.mend()
    expect(call.locator("#stopped")).to_contain_text("Not taken: 1 for Viking 1.")
    expect(call.locator("#stopped")).to_contain_text("2 for Viking 2, 3 for Viking 3")
    expect(call.locator("#who")).to_have_text("Viking 2")
    fit_for_all(call)
    tap(call, "4", exact=True)
    expect(call.locator("#stopped")).to_contain_text("4 for Viking 2")
    tap(call, "OK")
    tap(call, "5", exact=True)
    all_sent(call)
    assert figures(site, "attitude")[1:4] == [6, 5, None]


def test_only_the_taps_that_depend_on_a_refused_one_are_held(site, tab, line):
    site.begin()
    page = tab(line.link())
    line.cut()
    for name in ("Viking 1 is down", "Viking 2 is down", "Next turn"):
        tap(page, name)
    site.json("/api/act", {"do": "set", "figures": "Viking 1", "values": {"state": "down"}})
    line.mend()
    expect(page.locator("#stopped")).to_contain_text("Viking 1: down already.")
    expect(page.locator("#stopped")).to_contain_text("after it: Next turn.")
    expect(page.locator(".tiles .down")).to_have_count(2)
    tap(page, "Send again")
    expect(page.locator("#turn")).to_have_text("Turn 2")
    tap(page, "Discard")
    expect(page.locator("#stopped")).to_be_hidden()


def test_five_skulls_on_a_slow_line_with_checks_falling_due_and_no_tile_moving(site, tab, line):
    site.begin(sample=True, rules=["bx"])
    site.json(
        "/api/act", {"do": "set", "figures": "Viking", "values": {"morale": 7, "role": "troop"}}
    )
    page = tab(line.link())
    skulls = [button(page, f"Viking {number} is down") for number in range(1, 6)]
    spots, line.delay = list(map(spot, skulls)), 0.25
    before = page.locator("#f6").bounding_box()
    drum(page, spots[:1], 0)
    expect(page.locator("#f2.pending")).to_be_visible()
    drum(page, spots[1:], 0.4)
    all_sent(page)
    expect(page.locator("#due")).to_be_visible()
    assert figures(site, "state")[1:7] == ["down"] * 5 + ["fighting"]
    assert page.locator("#f6").bounding_box() == pytest.approx(before, abs=1)


def test_a_lost_answer_to_add_them_adds_them_once(site, tab, line):
    site.begin()
    page = tab(line.link())
    tap(page, "Menu")
    tap(page, "Add figures")
    for label, words in {"Side": "Pack", "Name": "Wolf", "How many": "3"}.items():
        page.get_by_label(label, exact=True).fill(words)
    add, line.loses_answers, line.delay = spot(button(page, "Add them")), True, 0.3
    drum(page, [add, add], 0.4)
    expect(page.locator("dialog")).to_be_hidden()
    all_sent(page)
    assert figures(site, "name")[40:] == ["Wolf 1", "Wolf 2", "Wolf 3"]


def test_with_every_answer_lost_the_board_says_that_a_hit_has_landed(site, tab, line):
    site.begin()
    page, line.loses_answers = tab(line.link()), True
    for left in (9, 6):
        hit(page, "Viking 8", 3)
        expect(button(page, f"Viking 8 hit points {left}/12")).to_be_visible()
    all_sent(page)
    expect(page.locator("#notices > :visible")).to_have_count(0)
    assert figures(site, "wounds")[8] == 6


def test_undo_twice_and_redo_twice_stay_under_the_finger(site, tab, line):
    site.begin()
    for name in ("Sigurd", "Abbot"):
        site.json("/api/act", {"do": "hit", "figures": name, "hits": 1})
    page, line.delay = tab(line.link()), 0.1
    for name, hurt in (("Undo", 0), ("Redo", 2)):
        drum(page, [spot(button(page, name))] * 2, 0.3)
        all_sent(page)
        expect(page.locator(".hurt")).to_have_count(hurt)
    assert site.json("/api/status")["turn"] == 1


@pytest.mark.parametrize("gap", [0, 120])
def test_a_double_tap_acts_once(site, tab, gap):
    site.begin()
    page = tab(site.link())

    def twice(name, exact=False):
        place = spot(button(page, name, exact))
        # The page's clock stands still between the taps, however slow this computer is.
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 0.9)
        drum(page, [place] * 2, gap / 1000)
        page.clock.resume()
        all_sent(page)

    page.clock.install()
    twice("Next turn")
    twice("Viking 1 is down")
    tap(page, "Sigurd hit points")
    twice("2", exact=True)
    status = site.json("/api/status")
    assert (status["entries"], status["turn"], status["figures"][0]["wounds"]) == (4, 1, 2)
    expect(page.locator("dialog, #stopped").locator("visible=true")).to_have_count(0)


def test_a_control_that_has_just_changed_takes_no_tap_and_says_so(site, tab):
    site.begin()
    page = tab(site.link())
    page.clock.install()
    skull = spot(button(page, "Viking 1 is down"))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 0.9)
    site.json("/api/act", {"do": "set", "figures": "Viking 1", "values": {"state": "fleeing"}})
    expect(button(page, "Rally Viking 1")).to_be_visible()
    drum(page, [skull], 0)
    expect(page.locator("#alert")).to_contain_text("the tap did nothing")
    assert figures(site, "state")[1] == "fleeing"


@pytest.mark.parametrize("seed", range(4))
def test_random_taps_through_random_faults(site, tab, line, seed):
    """Skulls, and then dice. On odd seeds, the host sometimes gets there first."""
    rng = random.Random(seed)
    site.begin(paste="name,side,count,role\nH,A,12,hireling\nT,B,9,")
    site.json("/api/act", {"do": "next"})
    page = tab(line.link(site.json("/api/seats")["seats"][1]["key"]))

    def play(taps, first_from_the_host):
        for number, place in enumerate(taps):
            fault = rng.choice(
                [None, None, "mend", "mend", "cut", "delay", "frozen", "loses_answers"]
            )
            if fault in ("mend", "cut"):
                getattr(line, fault)()
            elif fault:
                setattr(line, fault, 0.15 if fault == "delay" else True)
            if seed % 2 and rng.random() < 0.15:
                site.send("/api/act", first_from_the_host(number))
            drum(page, [place], rng.choice([0.03, 0.1, 0.3]))
        line.mend()
        all_sent(page)
        return page.locator("#notices").inner_text()

    def log(seat):
        return [entry for entry in site.json("/api/log")["log"] if entry["seat"] == seat]

    names = [f"T {number}" for number in rng.sample(range(1, 10), 8)]
    skulls = [spot(button(page, f"{name} is down")) for name in names]
    told = play(skulls, lambda number: {"do": "down", "figures": names[number]})
    by_host = [entry["text"] for entry in log("Host")]
    assert [e["text"] for e in log("B")] == [
        w for n in names if (w := f"Down: {n}.") not in by_host
    ]
    assert seed % 2 or not told.count("Not taken")

    site.json("/api/act", {"do": "call", "side": "A", "dice": "ask"})
    page = tab(line.link(site.json("/api/seats")["seats"][0]["key"]))
    faces = [rng.randint(1, 6) for _ in range(12)]
    told = play(keys(page, faces), lambda _: {"do": "answer", "face": 6})
    applied = [(r["figure"], *r["dice"]) for entry in log("A") for r in entry["rulings"]]
    assert applied == [(f"H {n}", face) for n, face in enumerate(faces, 1)][: len(applied)]
    assert (len(applied) < 12) == ("Not taken" in told)
    assert seed % 2 or len(applied) == 12


def test_percentile_dice_typed_faster_than_the_line_answers(site, tab, line):
    site.begin(paste="name,hd\nA,1\nB,1\nC,1\nD,1", rules=["adnd-1e"])
    site.json("/api/act", {"do": "check", "figures": "Monsters", "dice": "ask"})
    page = tab(line.link())
    page.get_by_label("What it shows").click()
    line.delay = 0.25
    page.keyboard.type("45\n78\n00\n61\n", delay=120)
    all_sent(page)
    rolled = [r["dice"] for entry in site.json("/api/log")["log"] for r in entry["rulings"]]
    assert rolled == [[45], [78], [100], [61]]


def test_a_figure_is_hit_with_the_line_down_and_the_pad_is_where_it_always_is(site, tab, line):
    site.begin()
    page = tab(line.link())
    tile = spot(button(page, "Viking 1 hit points"))
    drum(page, [tile], 0)
    expect(page.locator("#editing")).to_be_visible()
    three = spot(button(page, "3", exact=True))
    tap(page, "Close")
    spot(button(page, "Viking 1 hit points"))
    line.cut()
    drum(page, [tile, three], 0.33)
    expect(page.locator("#sending")).to_have_text("Sending: hit Viking 1 for 3")
    line.mend()
    all_sent(page)
    assert [entry["text"] for entry in site.json("/api/log")["log"][1:]] == [
        "Turn 1 begins. Viking 1: hit for 3."
    ]


def test_deliberate_repeats_in_an_outage_all_count(site, tab, line):
    site.begin()
    site.json("/api/act", {"do": "next"})
    page = tab(line.link())
    line.cut()
    for name in (
        "Viking 2 is down",
        "Undo",
        "Viking 2 is down",
        "Next turn",
        "Viking 3 is down",
        "Next turn",
    ):
        tap(page, name)
    line.mend()
    expect(page.locator("#turn")).to_have_text("Turn 3")
    assert figures(site, "state")[2:4] == ["down", "down"]


def test_what_has_been_sent_is_not_offered_again_after_a_reload(site, tab, line):
    site.begin()
    page = tab(line.link())
    tap(page, "Viking 1 hit points")
    unfold(page, "Edit")
    page.get_by_label("Another, as a number").fill("+1")
    line.cut()
    tap(page, "2", exact=True)
    line.mend()
    line.delay = 0.2
    page.reload()
    tap(page, "Viking 1 hit points")
    expect(page.locator("#editing")).to_be_visible()
    tap(page, "3", exact=True)
    all_sent(page)
    assert (figures(site, "modifiers")[1], figures(site, "wounds")[1]) == (["+1"], 5)


def test_a_sheet_for_mending_a_die_closes_when_another_check_begins(site, tab):
    site.begin()
    site.json("/api/act", {"do": "check", "figures": "Abbot", "dice": [3]})
    page = tab(site.link())
    tap(page, "Mend the 3")
    expect(page.locator("dialog")).to_contain_text("Abbot")
    site.json("/api/act", {"do": "check", "figures": "Sigurd", "dice": [6]})
    expect(page.locator("#alert")).to_contain_text("Play has moved on")
    expect(page.locator("dialog")).to_be_hidden()
