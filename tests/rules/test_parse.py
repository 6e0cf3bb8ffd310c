from pathlib import Path

import pytest

import morale
from morale.rules import shelf
from tests.kit import house

PANIC = '["berserk", "berserk", "rout", "rout", "surrender", "surrender"]'


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("fff", "3-4 =", "4 =", ["[tempers] impetuous", "gap", "covers 3"]),
        ("fff", "3-4 =", "2-4 =", ["[tempers] impetuous", "overlap at 2"]),
        ("fff", "5-6 =", "5 =", ["gap", "covers 6"]),
        ("fff", '5-6 = "freeze"', '5-6 = "freeze", 7 = "fight"', ["1d6 cannot make 7"]),
        ("fff", "3-4 =", "three =", ['"three" is not a total']),
        ("fff", '"d6"', '"d8"', ["gap", "7-8"]),
        ("fff", '"d6"', '"six"', ["dice", "not dice"]),
        ("fff", '"d6"', '"20d100"', ["dice", "100,000"]),
        ("fff", "format = 1", "format = 2", ["newer morale"]),
        ("fff", "format = 1", "", ["format = 1"]),
        ("fff", '"table"', '"tabel"', ["kind", "Did you mean table"]),
        ("fff", "dice =", "dise =", ['key "dise"', "Did you mean dice"]),
        ("fff", "[tempers]", "[tempers", ["line 7"]),
        ("fff", "normal     =", "steady =", ["default-temper", '"normal"']),
        ("fff", '"valiant"', '"brave"', ["[aliases] veteran"]),
        ("fff", "Attacks the", "\\u001b[2J", ["fight", "control characters"]),
        ("fff-a", '"freeze", "flight"]', '"freeze"]', ["best-first", "Add flight"]),
        ("fff-a", '"player"', '"me"', ["impetuous", "player or gm"]),
        ("fff-b", 'pick = "player", ', "", ["impetuous", "needs a picker"]),
        ("fff-c", '"yield", "charge"', '"yeild", "charge"', ["[tempers] valiant", "mean yield"]),
        ("fff-c", '"yield", "charge"', '"yield"', ["[tempers] valiant", "5 entries", "needs 6"]),
        ("fff-c", "heals = 1", "heal = 1", ["[outcomes]", "berserk", "Did you mean heals"]),
        ("fff-c", "heals = 1", 'heals = "one"', ["berserk", "heals", "whole number"]),
        ("fff-c", 'state = "fleeing"', 'state = "running"', ["rout", "state", "fleeing"]),
        ("fff-c", 'when = "must-charge"', 'when = "charging"', ["shaken", "[facts]"]),
        ("fff-c", PANIC, '{ 1-6 = "rout" }', ["[follow-ups] cornered", "never end"]),
        ("fff-c", 'after = "surrender"', 'after = ""', ["[follow-ups] attacked", "blank"]),
        ("fff-c", 'when = "must-charge"', 'when = ""', ["[second-roll] shaken", "blank"]),
        ("mork-borg", 'on = "flees"', 'on = "flees"\nwhen = ""', ["[second-roll] when", "blank"]),
        ("fff", 'dice = "d6"', "[triggers]\nhalf = 1", ["[triggers] half", "Put 0"]),
        ("fff", 'dice = "d6"', 'steadiest-first = ["bold"]', ["steadiest-first", '"bold"']),
        ("opr", '"1/2"', '"half"', ["[counts] half-strength", "not a share"]),
        ("opr", '"1/2"', '"3/2"', ["[counts] half-strength", "not a share"]),
        ("opr", '"band", lost', '"unit", lost', ["half-strength", "over", "band"]),
        ("opr", 'marks = ["shaken"]', 'marks = ["shook"]', ["[outcomes] shaken", "[marks]"]),
        ("opr", '"each-time"', '"turn-start"', ["[triggers] lost-melee", "needs a mark"]),
        ("opr", '"each-time"', '"each-loss"', ["[triggers] lost-melee", "counts losses"]),
        ("opr", "natural-holds = 6", "natural-holds = 7", ["natural-holds", "cannot make 7"]),
        (
            "opr",
            '"lost-melee", "half-',
            '"lost-mele", "half-',
            ["[instead] routs", "mean lost-melee"],
        ),
        ("opr", "fearless = {", "half = {", ["[marks] half", "fact already"]),
        ("lion-rampant", "figures-lost = -1", "figure-lost = -1", ["mean figures-lost"]),
        ("lion-rampant", '"1+" =', "1 =", ["fail", "gap"]),
        ("hirelings", "4 = {", "7 = {", ["[chart]", "covers 4"]),
        ("hirelings", ', "switches"] }', "] }", ["[chart] 1", "3 cells"]),
        ("hirelings", '"half"]', '"halved"]', ["columns", "mean half"]),
        ("hirelings", '["switches", ', "[", ["worst-first", "Add switches"]),
        ("hirelings", "charisma  ", '"Big Hat"', ["[modifiers]", "small letters"]),
        ("adnd-1e", "16-30", "17-30", ["fail", "covers 16"]),
        ("adnd-1e", '"51+"', "51-99", ["fail", "covers 100+"]),
        ("bx", 'pass = "holds"', "", ["needs pass"]),
        ("bx", "always-holds = 12", "always-holds = 1", ["always-holds", "not what the dice"]),
        ("bx", "half       = 0", "half = 0\ntarget = 9", ["[triggers] target", "above the first"]),
        ("bx", "half       = 0", "half = –1", ['"half = –1"', "plain hyphens"]),
        ("adnd-1e", "friends-down ", "friend-down ", ["[modifiers]", "mean friends-down"]),
        ("adnd-1e", "losing ", "half ", ["[triggers] half", "twice"]),
        ("bx", "first-down =", "wounded =", ["[triggers]", "modifier"]),
    ],
)
def test_a_fault_is_refused_with_its_place_and_cure(name, old, new, words):
    with pytest.raises(morale.Invalid) as refusal:
        house(name, old, new)
    assert all(word in str(refusal.value) for word in words), refusal.value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rulebook_saved_by_windows_reads_the_same(encoding):
    text = shelf.built_in("mork-borg").text
    Path("mine.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert shelf.rulebook("mine.toml").text == text


def test_editing_the_file_never_alters_a_battle_already_begun(cli):
    path = Path("mine.toml")
    path.write_text(cli("rules fff --toml"), encoding="utf-8")
    cli("new old - --rules mine.toml", "name\nOrc")
    path.write_text(path.read_text("utf-8").replace('1-2 = "fight"', '1-2 = "freeze"'), "utf-8")
    assert cli.json("check Orc --dice 1")["totals"] == {"fight": 1}
    assert cli.json("roll --rules mine.toml --dice 1")["totals"] == {"freeze": 1}


def test_a_hand_over_needs_a_temper_that_the_table_has():
    book = house("bx-autopilot", '"frightened"', '"terrified"')
    with pytest.raises(morale.Invalid, match=r"breaks, played with fff-c.*terrified"):
        morale.new_battle("x", rules=[book])
