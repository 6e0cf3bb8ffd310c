import json

import pytest

import morale
from tests.kit import battle, notes


def read(actor):
    [figure] = battle(json.dumps(actor)).status().figures
    return figure


def test_an_old_school_monster_and_retainer():
    system = {"hp": {"hd": "2d8+1", "value": 7, "max": 10}, "details": {"morale": "8"}}
    gnoll = read({"name": "Gnoll", "system": system})
    assert (gnoll.name, gnoll.hp, gnoll.wounds, gnoll.hd, gnoll.morale) == (
        "Gnoll",
        10,
        3,
        "2+1",
        8,
    )
    porter = read({"name": "Pip", "system": system | {"retainer": {"enabled": True, "loyalty": 6}}})
    assert (porter.role, porter.loyalty, porter.morale) == ("hireling", 6, None)


@pytest.mark.parametrize(("given", "expected"), [(9, 9), (None, None), (0, None)])
def test_a_basic_fantasy_actor_may_leave_its_numbers_blank(given, expected):
    orc = read({"name": "Orc", "system": {"hitPoints": {"max": given}, "morale": {"value": given}}})
    assert (orc.hp, orc.morale) == (expected, expected)


def test_only_readied_items_count_in_the_fantasy_trip():
    def item(location, damage, stops):
        system = {"attacks": [{"baseDamage": damage}], "defenses": [{"hitsStopped": stops}]}
        slows = {"changes": [{"key": "system.dx.value", "mode": 2, "value": "-2"}]}
        return {"system": system | {"location": location}, "effects": [slows]}

    items = [item("packed", "3d6", 5), item("readied", "1d6+2", 2)]
    ulf = read({"name": "Ulf", "system": {"st": {"max": 11}, "dx": {"max": 12}}, "items": items})
    assert (ulf.hp, ulf.dx, ulf.damage, ulf.armour) == (11, 10, "1d6+2", 2)


def test_what_is_not_an_actor_is_named():
    sword, orc = {"name": "Sword", "system": {}}, {"name": "Orc", "system": {"hp": {"max": 4}}}
    assert "Sword" in notes(json.dumps([sword, orc]))
    with pytest.raises(morale.Invalid, match="Sword"):
        read(sword)
