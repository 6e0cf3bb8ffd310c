import morale
from morale.battle.seats import SHARED_SCREEN
from tests.kit import battle, figure, seated


def played(secret):
    game = battle(f"name,side,notes\nHero,A,brave\nOrc,B,{secret}")
    game.set("Orc", notes=f"{secret} still", hp=4)
    game.set("Orc", notes=f"{secret} again")
    game.undo()
    return game


def everything(referee):
    exports = [referee.export(format) for format in ("markdown", "csv", "json")]
    return repr([referee.status(), referee.log(), exports])


def test_notes_are_for_the_figures_own_side_and_the_host():
    game = played("a spy")
    for seat, hero, orc in [("A", True, False), ("B", False, True), (SHARED_SCREEN, False, False)]:
        known = everything(seated(game, seat))
        assert ("brave" in known, "a spy" in known) == (hero, orc)
    assert figure(game, "Orc").notes == "a spy still"


def test_a_seats_export_is_a_battle_that_opens():
    copy = morale.import_battle(seated(played("a spy"), "A").export("json"))
    assert [(f.notes, f.hp) for f in copy.status().figures] == [("brave", None), ("", 4)]


def test_a_turncoat_brings_its_note_and_none_that_it_once_had():
    game = battle("name,side,role,notes\nH,A,hireling,gold in the well\nT,B,,\nU,B,,")
    game.set("H", notes="ambush at dawn")
    game.undo()
    game.set("H", notes="lame")
    game.call("A", dice=[1])
    known = everything(seated(game, "B"))
    assert ("lame" in known, "gold" in known, "ambush" in known) == (True, False, False)
