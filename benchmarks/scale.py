import shutil
import sys
from pathlib import Path

from benchmarks.measure import medians, megabytes, process
from morale.battle import acting, actions
from morale.battle.draft import drafting
from morale.battle.log import Log
from morale.battle.seats import HOST
from tests.kit import ABBEY, MORALE, battle, save


def start_up():
    command = shutil.which("morale", path=Path(sys.executable).parent)
    ours, peer = medians(
        lambda: process(command, "roll"),
        lambda: process(sys.executable, "-c", "import d20; d20.roll('1d6')"),
        rounds=21,
    )
    yield "morale roll: time against d20", ours / peer, "x", "<=", 1.25


def army(figures):
    return (
        f"name,side,count,role,hp,dx\nH,A,{figures // 2},hireling,12,11\nT,B,{figures // 2},,12,10"
    )


def growth():
    def play(figures):
        game = battle(army(figures))
        game.set("B", orders="unable")
        game.hit("H", 1)
        game.check()
        game.call("A")

    def simulate(figures, battles):
        battle(army(figures)).simulate("A", "half", battles, seed=1)

    turned = {n: battle(army(200 * n)) for n in (1, 10)}
    for game in turned.values():
        game.down("1 H")
        game.call("A", dice=[1] * game.status().sides[0].hirelings)

    for what, work in {
        "turncoats: loading": lambda n: Log(turned[n].view().log.entries).battle,
        "figures: a turn and a call": lambda n: play(200 * n),
        "figures: simulate": lambda n: simulate(40 * n, 10_000),
        "battles: simulate": lambda n: simulate(40, 20_000 * n),
    }.items():
        small, large = medians(lambda work=work: work(1), lambda work=work: work(10), rounds=3)
        yield f"time for ten times the {what}", large / small, "x", "<=", 15
    save("raid", battle())
    command = (*MORALE, "simulate", "Vikings", "--policy", "half", "--battles")
    small, large = (megabytes(*command, battles) for battles in ("50000", "500000"))
    yield "memory for ten times the battles", large / small, "x", "<=", 1.1


def long_log():
    game = battle(ABBEY)
    save("new", game)
    log = game.view().log
    moves = [
        actions.Hit([9], 1),
        actions.Check([20]),
        actions.Heal([9], 1),
        actions.Set([30], {"notes": "x"}),
        actions.Next(),
    ]
    for number in range(10_000):
        with drafting(log, str(number), HOST, game.services) as draft:
            acting.act(draft, moves[number % len(moves)])
    save("long", game)
    new, long = medians(
        *(lambda n=n: process(*MORALE, "status", "--battle", n) for n in ("new", "long"))
    )
    yield "status after 10,000 actions: time against a new battle", long / new, "x", "<=", 3
