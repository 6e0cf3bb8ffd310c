"""A battle holds any number of rulebooks, each rolled on its own occasions."""

from pathlib import Path

import pytest

import morale
from morale.rules.parse import parse
from morale.rules.shelf import built_in
from tests.kit import ABBEY, battle, due, figure, house, results, seated

LAIR = "name,count,role,morale,hp\nChief,1,leader,9,9\nGoblin,5,,7,3"


def whys(game):
    return {(each.rules, each.why) for each in game.status().due}


def test_two_score_rulebooks_each_keep_their_own_triggers():
    game = battle(LAIR, "bx", "mork-borg")
    game.down("Chief")
    assert whys(game) == {("bx", "first figure down"), ("mork-borg", "leader down")}
    game.check(rules="mork-borg", dice=[1, 1])
    assert whys(game) == {("bx", "first figure down")}


def test_a_rulebook_joins_in_mid_battle_and_leaves_with_an_undo():
    game = battle(LAIR)
    game.down("Goblin 1")
    report = game.check("Goblin", rules="bx", dice=[4, 4])
    assert (report.happened[0], report.totals) == (
        "Now played with B/X and Old-School Essentials morale.",
        {"flees": 4},
    )
    assert due(game) == {"Chief": "first figure down"}
    assert game.undo().status.rules == ["fff-c", "hirelings"]
    assert game.log()[2].rulings[0].rules == "bx"


def test_a_rulebook_that_joins_late_is_owed_no_check_for_contact():
    game = battle(LAIR)
    game.next()
    assert game.check(rules="basic-fantasy").happened == ["Now played with Basic Fantasy morale."]
    assert not due(game)


def test_a_file_joins_as_it_is_then_and_the_options_take_a_later_edit(cli):
    path = Path("mine.toml")
    path.write_text(built_in("bx").text, "utf-8")
    cli("new x -", LAIR)
    cli("down goblin1")
    assert cli.json("check --rules mine.toml --dice '1 1 1 1'")["totals"] == {"holds": 5}
    path.write_text(built_in("bx").text.replace("Fights on.", "Stands."), "utf-8")
    assert "keeps its own copy" in cli("check chief --rules mine.toml --dice '1 1'")
    assert cli.json("options --rules mine.toml")["due"] == []
    assert "Stands." in cli("check goblin --rules mine.toml --dice '1 1'")


def test_another_autopilot_stands_in_for_one_check_and_the_options_replace_it():
    game = battle("name,count,orders\nLost,2,unable")
    game.next()
    assert results(game.check("Lost 1", rules="fff", dice=[3])) == ["flight"]
    assert list(due(game)) == ["Lost 2"]
    assert [each.rules for each in game.next().status.due] == ["fff-c"] * 2
    game.check("Lost 1")
    status = game.options(rules=["fff-a"]).status
    assert (status.autopilot, sorted(status.rules)) == ("fff-a", ["fff-a", "hirelings"])
    assert [(each.figure, each.rules) for each in status.due] == [("Lost 2", "fff-a")]


def test_a_table_can_be_rolled_when_a_trigger_fires():
    table = house("fff", 'dice = "d6"', 'serves-as = "neither"\n[triggers]\nhalf = 0')
    game = battle("name,count\nOrc,4", table)
    assert game.status().rules == ["fff-c", "hirelings", "mine"]
    game.down("2 Orc")
    assert results(game.check(dice=[1, 3])) == ["fight", "flight"]
    assert not game.next().status.due


def test_a_roll_against_a_score_can_be_the_call():
    book = house("basic-fantasy", "always-holds = 12", 'serves-as = "call"')
    game = battle("name,side,role,morale\nH,A,hireling,7\nT,B,,", book)
    assert game.odds("A").json()["leaving"] == ["7/12", "5/12"]
    assert results(game.call("A", dice=[4, 4])) == ["flees"]


def test_a_side_cannot_bring_a_rulebook_in():
    with pytest.raises(morale.Forbidden):
        seated(battle(), "Abbey").check("Abbot", rules="fff")


def test_a_table_that_lacks_a_figures_temper_is_refused():
    game = battle("name,temper\nA,valiant")
    table = parse("mine", built_in("fff").text.replace("valiant", "brave"))
    with pytest.raises(morale.Invalid, match="A, played with mine"):
        game.options(rules=[table])


def test_without_the_call_or_the_autopilot_nothing_of_them_shows(cli, site):
    cli("new x - --rules bx --without call,autopilot", ABBEY.replace("armour", "ml"))
    cli("down sigurd")
    shown = cli("status") + cli("log") + cli("export")
    shown += "".join(site.send(f"/part/{p}").text for p in ("board", "figures?id=2"))
    for words in ("called", "Call on", "outnumbered", "command", "emper", "ttitude", "fff"):
        assert words not in shown
    assert "without the call" in cli.refused("call vikings")
    assert "no morale score" in cli.refused("check abbot")
    cli("options --rules hirelings")
    assert cli.json("call vikings")["rulings"]


@pytest.mark.parametrize(
    ("temper", "now"), [("valiant", "frightened"), ("", "frightened"), ("panicked", "panicked")]
)
def test_a_failure_worsens_a_temper_for_this_fight_and_never_improves_one(temper, now):
    game = battle(f"name,morale,temper\nOrc,7,{temper}", "bx-autopilot")
    game.check("Orc", dice=[6, 6])
    assert figure(game, "Orc").temper == now
    again = morale.new_battle("next", from_battle=game, side="Monsters")
    assert figure(again, "Orc").temper == (temper or "normal")


def test_a_pass_can_still_hearten():
    book = house("bx-autopilot", 'many = "hold",', 'temper = "valiant",')
    game = battle("name,morale\nOrc,7", book)
    game.check("Orc", dice=[1, 1])
    assert figure(game, "Orc").temper == "valiant"


def test_the_default_temper_follows_the_rulebook(cli, site):
    Path("mine.toml").write_text(house("fff", 'dice = "d6"', 'default-temper = "shaken"').text)
    status = cli("new x - --rules mine.toml", "name,count,temper\nPlain,2,\nOdd,2,normal")
    for shown in (status, site.send("/part/board").text):
        assert "normal" in shown
        assert "shaken" not in shown


def test_a_new_edition_keeps_the_passes_and_what_is_owed():
    game = battle(LAIR, "bx", "basic-fantasy")
    for _ in range(2):
        game.check("Goblin", rules="bx", dice=[1, 1])
    game.down("Chief")
    game.options(rules=["bx", "basic-fantasy"])
    assert whys(game) == {("basic-fantasy", "contact")}


def test_one_check_never_brings_back_an_autopilot_or_a_call_that_was_left_out():
    game = battle(
        "name,role,orders\nH,hireling,unable\nF,new-follower,", "bx", without=["call", "autopilot"]
    )
    game.check("H", rules="fff", dice=[1])
    assert [line.who for line in game.check("Monsters", rules="hirelings", dice=[6]).rulings] == [
        "H"
    ]
    status = game.next().status
    assert (status.autopilot, status.call, status.due) == (None, None, [])
    with pytest.raises(morale.Illegal, match="only a hireling"):
        game.check("F", rules="hirelings")


def test_a_second_autopilot_waits_to_be_asked_for():
    game = battle(LAIR, "fff-a", "fff-b")
    assert (game.status().autopilot, "fff-b waits" in game.notes[0]) == ("fff-a", True)


def test_a_trigger_on_the_calls_own_chart_is_rolled_by_a_plain_check():
    chart = house("hirelings", "[modifiers]", "[triggers]\nhalf = 0\n[modifiers]")
    game = battle("name,count,role\nH,2,hireling", chart)
    game.down("H 1")
    assert results(game.check(dice=[5])) == ["runs-away"]


def test_dice_for_a_check_that_is_not_due_bring_no_rulebook_in():
    game = battle(LAIR)
    with pytest.raises(morale.Illegal, match="No check is due"):
        game.check(rules="bx", dice=[3, 3])
    assert game.status().entries == 1


def test_modifiers_outlive_their_rulebook_or_are_said_to_be_left_off():
    book = house("bx", "[outcomes]", "[modifiers]\nfed = 1\n[outcomes]")
    game = battle('name,modifiers\nH,"double-pay, fed, +1"', book)
    game.options(without=["call", "mine"])
    again = morale.new_battle("next", from_battle=game, side="Monsters")
    assert (figure(again, "H").modifiers, again.notes[1][-4:]) == (["double-pay", "+1"], "fed.")
