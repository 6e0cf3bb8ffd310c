import json

import morale
from benchmarks.measure import medians, megabytes, process
from tests.kit import MORALE, battle, save
from tests.oracles import plain_melee

WELL_PAID = """name,side,count,role,hp,dx,damage,armour,modifiers
H,Vikings,8,hireling,12,11,2d6,2,+2
T,Abbey,8,,12,11,2d6,2,"""


def against_a_plain_loop():
    raid = battle()
    for policy in ("never", "contact", "turn-1"):
        fast, plain = medians(
            lambda policy=policy: raid.simulate("Vikings", policy, 40_000, seed=1),
            lambda policy=policy: plain_melee.callers_share(plain_melee.ABBEY, policy, 2_000),
        )
        yield (
            f"abbey raids a second against a plain loop, {policy}",
            20 * plain / fast,
            "x",
            ">=",
            20,
        )


def advice():
    morale.new_battle("abbey raid", morale.SAMPLE, save=True)
    save("+2 battle", battle(WELL_PAID))
    for name in ("abbey raid", "+2 battle"):
        command = (*MORALE, "advise", "Vikings", "--battle", name, "--json")
        time, roll = medians(lambda c=command: process(*c), lambda: process(*MORALE, "roll"))
        output = process(*command)
        assert json.loads(output)["advice"] == "wait"
        yield f"advise, {name}: whole process", time, "s", "<=", 2
        yield f"advise, {name}: against morale roll", time / roll, "x", "<=", 10
        yield f"advise, {name}: peak memory", megabytes(*command), "MB", "<=", 300
        yield f"advise, {name}: margin", 100 * json.loads(output)["margin"], "pt", "<=", 1
