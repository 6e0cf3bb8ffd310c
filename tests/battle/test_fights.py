"""One battle of several fights, and playing it solo from a side's link."""

import pytest

import morale
from morale.battle.state import Battle
from tests.kit import add, battle, conditions, due, figure, results, seated

PARTY = """name,side,role,count,hp,morale,attitude
Hero,Party,leader,1,8,8,
Squire,Party,,1,8,8,
Porter,Party,hireling,1,6,8,6
Coward,Party,hireling,1,6,8,3
Judas,Party,hireling,1,6,8,2
Orc,Orcs,,9,4,7,
"""


@pytest.fixture
def fought():
    game = battle(PARTY, "bx", together=False)
    game.hit("Hero", 8)
    game.hit("Porter", 2)
    game.set("Squire", state="berserk", orders="unwilling")
    game.call("Party")
    game.check("Porter", dice=[1, 1])
    return game


@pytest.fixture
def foes(tmp_path):
    (path := tmp_path / "room 12.txt").write_text("3 Orcs (HD 1; hp 4; ML 7)")
    return path


def test_the_party_goes_on_with_its_wounds_and_its_fallen(fought, foes):
    report = fought.onward(foes, keep="Party")
    assert "Left behind: Coward (fleeing) and Judas (switched sides)." in report.happened[0]
    now = report.status
    assert [(f.name, f.side, f.state, f.wounds) for f in now.figures] == [
        ("Hero", "Party", "down", 8),
        ("Squire", "Party", "fighting", 0),
        ("Porter", "Party", "fighting", 2),
        *((f"Orcs {n}", "Orcs", "fighting", 0) for n in (1, 2, 3)),
    ]
    assert (now.name, now.fight, now.turn, now.sides[0].called) == ("test", 2, 0, False)
    assert (now.sides[0].hirelings, now.sides[0].gone_over) == (1, 0)


def test_one_carried_in_down_is_no_loss_until_it_has_risen_and_fallen_again(fought, foes):
    fought.onward(foes, keep="Party")
    assert (conditions(fought, "Party"), due(fought)) == (["contact", "outnumbered"], {})
    party = seated(fought, "Party")
    party.heal("Hero", 2)
    party.plus("Porter", modifiers="double-pay")
    add(party, "name,side,role\nNew,Party,hireling")
    party.remove("New")
    assert fought.status().turn == 0
    party.hit("Hero", 2)
    assert due(fought) == {"Porter": "first figure down", "Squire": "first figure down"}


def test_an_emptied_side_keeps_its_seat_and_takes_figures_that_name_none(fought, foes):
    orcs = seated(fought, "Orcs")
    now = fought.onward(keep="Party").status
    assert ([side.count for side in now.sides], now.ending) == (
        ["2 of 3 in the fight", "no figures yet"],
        "",
    )
    fought.add(foes)
    assert orcs.down("Orcs 1").happened[1] == "Down: Orcs 1."


def test_both_sides_can_go_on_and_one_undo_takes_it_back(fought):
    before = fought.status()
    now = fought.onward(keep=["Party", "Orcs"]).status
    assert [(side.figures, side.turncoats) for side in now.sides] == [(3, 0), (10, 0)]
    after = fought.undo().status
    assert (after.fight, after.figures, after.sides) == (1, before.figures, before.sides)


def test_the_limit_on_figures_counts_this_fight_only():
    game = battle("name,side,count\nHero,Party,1\nOrc,Orcs,1999")
    game.onward(keep="Party")
    assert len(add(game, "name,side,count\nOrc,Orcs,1999").status.figures) == 2000
    assert morale.import_battle(game.export("json")).status() == game.status()


def test_a_rulebook_that_checks_at_contact_does_so_again():
    game = battle("name,side,morale\nHero,Party,\nOrc,Orcs,8")
    game.next()
    game.options(rules=["basic-fantasy"])
    game.onward(keep=["Party", "Orcs"])
    game.next()
    assert due(game) == {"Orc": "contact"}


def test_the_log_and_the_report_are_headed_by_fight(fought, cli):
    fought.onward(keep="Party")
    headings = [line for line in fought.export().decode().splitlines() if "# " in line][-5:]
    assert headings == ["## Fight 1", "### Contact", "### Turn 1", "## Fight 2", "### Contact"]
    assert [line.fight for line in fought.log()][-2:] == [1, 2]


@pytest.mark.parametrize(
    "keep, words", [([], "Say who goes on: Party or Orcs"), (["Parti"], "mean Party")]
)
def test_going_on_needs_a_side(fought, keep, words):
    with pytest.raises(morale.Invalid, match=words):
        fought.onward(keep=keep)


def test_only_the_host_goes_on_unless_the_game_is_solo(fought):
    with pytest.raises(morale.Forbidden):
        seated(fought, "Party").onward(keep="Party")
    fought.options(opponent="Orcs")
    assert seated(fought, "Party").onward(keep="Party").status.opponent == "Orcs"


def test_the_programs_call_in_one_fight_does_not_bind_it_in_the_next():
    game = battle("name,side,role,attitude\nH,Party,hireling,6\nOrc,Orcs,,", opponent="Orcs")
    minds = iter([True, False])
    game.services = game.services._replace(would_call=lambda *_: next(minds))
    assert game.next().rulings
    game.onward(keep=["Party", "Orcs"])
    assert not game.next().rulings


@pytest.mark.parametrize("link", ["Party", "Orcs"])
def test_solo_from_any_link(link):
    game = battle("name,side,role,count\nHero,Party,,1\nThug,Orcs,hireling,3", opponent="Orcs")
    player = seated(game, link)
    called = player.call("Orcs", dice="ask")
    assert (len(results(called)), called.waiting) == (3, None)
    player.hit("Thug 1, Hero", 2)
    assert figure(game, "Thug 1").wounds == figure(game, "Hero").wounds == 2


def test_real_dice_go_to_the_players_figures_and_the_program_rolls_its_own():
    game = battle(
        "name,side,orders\nA,Party,unable\nB,Orcs,unable\nC,Party,unable", opponent="Orcs"
    )
    game.next()
    game.check(dice="ask")
    rulings = game.answer(faces=[1, 5]).rulings
    assert [(each.who, each.real) for each in rulings] == [("A", True), ("B", False), ("C", True)]
    assert (rulings[0].dice, rulings[2].dice) == ([1], [5])


def test_more_foes_that_name_no_side_join_the_same_one_also_from_a_solo_link(fought, foes):
    fought.options(opponent="Orcs")
    fought.onward(foes, keep="Party")
    assert seated(fought, "Party").add(foes).happened[0] == "For Orcs: Orcs 4-6."


def test_a_thief_on_the_road_is_no_loss_in_the_next_fight(foes):
    game = battle("name,side,role,attitude\nAsta,Party,,\nGrim,Party,hireling,1\nOrc,Orcs,,")
    game.onward(keep="Party")
    game.tempt("Grim", "treasure")
    game.add(foes)
    assert conditions(game, "Party") == ["contact", "outnumbered"]


def test_a_unit_begins_the_next_fight_at_the_strength_that_it_brought():
    game = battle("name,side,count,morale\nGuard,A,10,4\nOrc,B,5,5", "opr")
    game.down("6 guard")
    game.onward(keep=["A", "B"])
    game.down("1 guard")
    assert not due(game)
    game.down("1 guard")
    assert set(due(game).values()) == {"at half strength"}


def test_setting_modifiers_says_which_it_took_off():
    game = battle("name,role,modifiers\nGrim,hireling,hostile-race")
    assert "took off hostile-race" in game.set("Grim", modifiers="double-pay").notes[0]


def test_a_long_lived_reader_follows_fights_undo_and_a_store_that_is_put_back(home, foes):
    game = morale.new_battle("x", morale.SAMPLE, save=True, seed=1)
    moves = [lambda g: g.onward(foes, keep="Vikings"), lambda g: g.hit("Sigurd", 1)] * 2
    moves += [lambda g: g.undo()] * 3 + [lambda g: g.redo(), lambda g: g.call("Vikings")]
    early = (home / "battles.sqlite3").read_bytes()
    for move in [*moves, lambda _: (home / "battles.sqlite3").write_bytes(early), *moves[:2]]:
        move(game)
        plain = Battle()
        for entry in morale.open_battle().view().log.done:
            plain.replay(entry)
        assert game.view().battle.everyone == plain.everyone
        assert game.status() == morale.open_battle().status()
