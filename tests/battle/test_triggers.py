import pytest

import morale
from tests.kit import add, battle, due, figure, house, results

LAIR = "name,count,role,morale,hp\nChief,1,leader,9,9\nGoblin,5,,7,3\nWolf,2,,8,5"
OGRE = "name,morale,hp\nOgre,8,12"


def whys(game):
    return set(due(game).values())


def test_bx_checks_at_the_first_fall_and_at_half_and_each_band_rolls_once():
    game = battle(LAIR, "bx")
    game.hit("Goblin 1", 2)
    assert not due(game)
    game.hit("Goblin 1", 1)
    assert whys(game) == {"first figure down"}
    assert results(game.check(dice=[4, 5, 3, 4, 4, 4])) == ["holds"] * 3
    game.down("2 Goblin")
    assert not due(game)
    game.down("Wolf 1")
    assert whys(game) == {"half down"}
    assert results(game.check(dice=[1, 1, 4, 4, 1, 1])) == ["holds", "flees", "holds"]
    assert figure(game, "Goblin 5").state == "fleeing"
    assert not due(game)


def test_two_passes_end_a_bx_bands_checks():
    game = battle(LAIR, "bx")
    for _ in range(2):
        game.check("Wolf", dice=[1, 1])
    game.down("Chief")
    assert not [name for name in due(game) if "Wolf" in name]
    assert results(game.check("Wolf", dice=[])) == ["holds"]


def test_bx_mercenaries_check_as_monsters_do():
    game = battle("name,count,role,morale\nPike,3,hireling,7", "bx")
    game.down("Pike 1")
    assert results(game.check(dice=[4, 4])) == ["flees"]


def test_in_bx_those_who_fled_do_not_count_toward_half():
    game = battle("name,count,morale\nGoblin,5,7\nOgre,3,10", "bx")
    game.down("Goblin 1")
    assert results(game.check(dice=[4, 4, 4, 4])) == ["flees", "holds"]
    assert not due(game)
    game.down("Goblin 2-4")
    assert whys(game) == {"half down"}


def test_a_rulebook_of_the_first_release_keeps_its_meaning():
    old = house(
        "bx", 'half = { over = "side", lost = "1/2", only = "down", words = "half down" }', ""
    )
    game = battle("name,count,morale\nGoblin,5,7\nOgre,3,10", old)
    game.down("Goblin 1")
    game.check(dice=[4, 4, 4, 4])
    assert whys(game) == {"half lost"}


@pytest.mark.parametrize("rules", ["bx", "basic-fantasy", "mork-borg"])
def test_figures_that_cannot_fail_are_not_due(rules):
    game = battle("name,count,role,morale\nKing,1,leader,\nGhoul,2,,12\nOrc,1,,11", rules)
    game.down("King, Ghoul 1")
    assert list(due(game)) == ["Orc"]


def test_checking_a_group_passes_over_and_names_those_with_no_score():
    game = battle("name,side,count,morale\nHero,Party,2,\nPike,Party,2,7", "bx")
    report = game.check("Party", dice=[3, 3])
    assert (report.totals, report.notes) == (
        {"holds": 2},
        ["Passed over (no morale score): Hero 1-2."],
    )
    with pytest.raises(morale.Illegal, match="Hero 1-2: no morale score"):
        game.check("Hero")
    assert game.check("Hero", rules="autopilot", dice=[1, 1]).totals == {"fight": 2}


@pytest.mark.parametrize(
    ("cell", "with_king", "without"),
    [
        ("7 (9 with king)", 9, 7),
        ("7 (9 with their King)", 9, 7),
        ("7 (9 with chief or goblin king)", 9, 7),
        ("7, 9 if leader present", 9, 7),
        ("7 (9 when led by a king)", 9, 7),
        ("7 (5 without leader)", 7, 5),
        ("7 (5 if leader is slain)", 7, 7),
        ("7 (9 with queen)", 7, 7),
        ("7 to 9 (see below)", 7, 7),
    ],
)
def test_a_score_with_a_condition(cell, with_king, without):
    game = battle(
        f'name,side,role,morale\nGoblin,A,,"{cell}"\nGoblin King,A,leader,\nQueen,B,,', "bx"
    )
    for score in (with_king, without):
        assert figure(game, "Goblin").score == score
        assert game.check("Goblin 1", dice=[4, 4]).totals == {"holds" if score >= 8 else "flees": 1}
        game.undo()
        game.set("Goblin King", state="fleeing")


def test_the_other_score_is_no_modifier_and_the_king_is_not_his_own_company():
    game = battle("name,morale\nKing,6 (12 with king)\nGuard,6 (12 with king)", "bx")
    assert (figure(game, "King").score, results(game.check("Guard", dice=[]))) == (6, ["holds"])


def test_a_condition_that_fits_no_figure_is_a_fact_to_declare():
    game = battle("name,morale\nOrc,8 (10 in lair)\nImp,8", "bx")
    assert results(game.check("Monsters", when="in lair", dice=[5, 5, 5, 5])) == ["holds", "flees"]
    assert results(game.check("Orc", dice=[5, 5])) == ["flees"]
    game.rally("Monsters")
    with pytest.raises(morale.Invalid, match="in-lair plays no part"):
        game.check("Imp", when="in lair")


def test_an_adnd_superior_enemy_is_a_mark_and_a_check_each_turn_while_it_stays():
    game = battle("name,count,hd\nOrc,3,1", "adnd-1e")
    game.next()
    game.check("Orc", dice=[1])
    game.plus("Orc", marks="superior-enemy")
    for _ in range(2):
        assert whys(game) == {"superior enemy"}
        assert (game.check(dice=[50]).totals, due(game)) == ({"holds": 3}, {})
        game.next()
    game.minus("Orc", marks="superior-enemy")
    assert not due(game)


def test_an_unconscious_adnd_leader_adds_10_in_place_of_30_and_of_a_friend_down():
    game = battle("name,count,role,hd\nChief,1,leader,3\nOrc,9,,1", "adnd-1e")
    game.down("Chief, Orc 1")
    assert game.check(when="leader-unconscious", dice=[1]).rulings[0].shift == "+20"  # 10 + Orc 1
    assert not due(game)


def test_adnd_hirelings_and_bands_of_one_roll_alone_and_mind_their_own_wounds():
    game = battle("name,count,role,hd,hp\nH,9,hireling,1,8\nOgre,1,,4,20\nOrc,9,,1,8", "adnd-1e")
    game.hit("H 1, Orc 1", 2)
    game.hit("Ogre", 10)
    quarter = "a quarter of its hit points lost"
    assert due(game) == {"H 1": quarter, "Ogre": f"{quarter} and at half its hit points"}
    assert [line.shift for line in game.check(dice=[1, 1]).rulings] == ["+5", "+15"]
    game.hit("H 2", 2)
    assert list(due(game)) == ["H 2"]
    game.down("3 Orc")
    game.check(skip=True)
    game.down("2 Orc")
    assert [len(line.figures) for line in game.check(dice=[1] * 11).rulings] == [1] * 10 + [4]


def test_triggers_that_fire_together_make_one_check():
    game = battle("name,count,morale\nOrc,2,7", "bx")
    game.down("Orc 1")
    assert due(game) == {"Orc 2": "first figure down and half down"}
    game.check(dice=[1, 1])
    assert not due(game)


def test_one_band_can_answer_while_another_still_owes_and_latecomers_owe_nothing():
    game = battle(LAIR, "bx")
    game.down("Chief")
    game.check("Goblin", skip=True)
    add(game, "name,morale\nTroll,10")
    assert list(due(game)) == ["Wolf 1", "Wolf 2"]


def test_basic_fantasy_checks_at_contact_and_alone_at_half_hit_points():
    game = battle(OGRE, "basic-fantasy")
    assert whys(game) == {"contact"}
    game.check(dice=[1, 1])
    game.hit("Ogre", 5)
    assert not due(game)
    game.hit("Ogre", 1)
    assert whys(game) == {"at half its hit points"}


def test_an_unrolled_contact_check_is_still_owed_after_the_first_blow():
    game = battle(OGRE, "basic-fantasy")
    game.hit("Ogre", 1)
    assert whys(game) == {"contact"}


def test_a_declared_trigger_makes_the_score_check_even_while_the_autopilot_is_due():
    game = battle("name,hd,orders\nOrc,1,unable", "adnd-1e")
    game.next()
    assert game.check("Orc", when=["leader-unconscious"], dice=[41]).totals == {"falls-back": 1}
    with pytest.raises(morale.Invalid, match="takes no modifiers"):
        game.check(modifiers=["+1"])


def test_mork_borg_checks_for_the_leader_and_alone_at_a_third():
    lair, ogre = battle(LAIR, "mork-borg"), battle(OGRE, "mork-borg")
    lair.down("Goblin 1")
    ogre.hit("Ogre", 7)
    assert not due(lair) | due(ogre)
    lair.down("Chief")
    ogre.hit("Ogre", 1)
    assert (whys(lair), whys(ogre)) == ({"leader down"}, {"at a third of its hit points"})
    assert results(lair.check(dice=[6, 6, 3, 6, 6, 4])) == ["flees", "surrenders"]


@pytest.mark.parametrize("rules", ["basic-fantasy", "mork-borg"])
def test_half_lost_is_a_trigger(rules):
    game = battle(LAIR, rules)
    game.down("3 Goblin")
    if rules == "basic-fantasy":
        game.check(skip=True)
    assert not due(game)
    game.set("Wolf 1", state="surrendered")
    assert whys(game) == {"half lost"}


def test_adnd_counts_every_modifier_that_the_battle_knows():
    game = battle("name,side,count,hd\nOrc,A,8,1\nHero,B,4,", "adnd-1e")
    game.down("2 Orc")
    assert whys(game) == {"a quarter lost"}
    assert game.check(dice=[1]).rulings[0].shift == "+35"  # 5 + 2 down + none dealt
    game.down("Hero 1")
    game.set("Hero 2", state="fleeing")
    game.set("Orc 3-4", state="fleeing")
    [line] = game.check(dice=[16]).rulings
    assert (line.shift, line.result) == ("+50", "retreats")  # 15 + 20 + 30 - 10 - 5; missed by 16


def test_adnd_takes_the_largest_addition_and_assumes_nothing_of_an_unlisted_enemy():
    game = battle("name,count,role,hd\nChief,1,leader,3\nOrc,1,,1", "adnd-1e")
    game.down("Chief")
    assert game.check(dice=[1]).rulings[0].shift == "+40"  # 30 + 1 down
    game.undo()
    assert game.check(when=["enemies-down=0"], dice=[1]).rulings[0].shift == "+50"


def test_a_lone_adnd_figures_hit_points_count_as_its_numbers():
    game = battle("name,hd,hp\nOgre,4+1,20", "adnd-1e")
    for shift in ("+5", "+15"):
        game.hit("Ogre", 4)
        assert not due(game)
        game.hit("Ogre", 1)
        assert game.check(dice=[1]).rulings[0].shift == shift


def test_a_figure_with_no_score_never_checks_against_one():
    game = battle("name,count,morale\nHero,2,", "bx")
    game.down("Hero 1")
    assert not due(game)
    assert game.status().sides[0].no_score == ["Hero 1", "Hero 2"]
    with pytest.raises(morale.Illegal, match="no morale score"):
        game.check("Hero", rules="bx")
    assert results(game.check("Hero 2", dice=[1])) == ["charge"]


def test_score_checks_go_first_and_those_who_flee_skip_the_autopilot():
    game = battle("name,count,morale,orders\nA,2,7,unable\nB,1,7,unable", "bx")
    game.down("A 1")
    assert results(game.check(dice=[6, 6, 1, 1, 5])) == ["flees", "holds", "stand-fast"]


def test_a_failed_check_can_hand_the_band_to_the_autopilot():
    game = battle("name,count,morale\nOrc,3,7", "bx-autopilot")
    game.down("Orc 1")
    game.check(dice=[6, 6])
    assert due(game) == {"Orc 2": "unwilling", "Orc 3": "unwilling"}
    assert results(game.check(dice=[2, 6])) == ["retreat", "pinned"]


def test_the_rest_of_a_morale_cell_is_shown_with_the_check():
    game = battle("name,ml\nGoblin,7 (9 with king)", "bx")
    assert "9 with king" in game.check("Goblin").rulings[0].why
