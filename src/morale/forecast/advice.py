"""Call now, or wait? And who wins, under a given policy?"""

import re
from functools import lru_cache
from math import hypot, sqrt
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from morale.base import limits
from morale.base.refusal import Illegal, Invalid
from morale.base.text import counted, listed, one_of, percent, slug, spoken
from morale.battle.checks import calls
from morale.battle.checks.waiting import need_no_open_check
from morale.battle.naming import find_side, name_ranges
from morale.battle.state import Battle
from morale.battle.view import View
from morale.forecast import POLICIES
from morale.forecast.melee import CALLER, EMPLOYER, OUT, STOCK, Melee, melee
from morale.forecast.playout import Policy, Progress, Simulator, at_once
from morale.forecast.progress import part
from morale.forecast.timing import Timing
from morale.rules.modifiers import rates_of_pay

_SCORING = 10_000  # battles: enough for one point either way, 19 times in 20


class Forecast(Struct):
    battles: int
    policy: str
    wins: dict[str, float]
    draws: float
    margin: float
    assumes: list[str]


class Choice(Struct):
    """The caller's chances of winning."""

    advice: Literal["call", "wait"]
    too_close: bool
    win_if_call: float
    win_if_wait: float
    win_if_never: float
    margin: float
    by_turn: dict[int, float]  # calling when this turn ends; turn 0 is contact
    employer_wins: float  # against the better of the two

    @property
    def verdict(self) -> str:
        return (
            "Too close to tell"
            if self.too_close
            else {"call": "Call now", "wait": "Wait"}[self.advice]
        )


class Pay(Struct):
    pay: str
    choice: Choice


class Advice(Choice):
    side: str
    caller: str
    sentence: str
    pay: list[Pay]
    assumes: list[str]

    def by_pay(self) -> list[tuple[str, float]]:
        return [(each.pay, each.choice.employer_wins) for each in self.pay]

    def moments(self) -> list[tuple[str, float]]:
        """The chart by turn."""
        now, *later = self.by_turn
        return [
            ("now", self.win_if_call),
            *((f"in {counted(turn - now, 'turn')}", self.by_turn[turn]) for turn in later[:7]),
            ("never", self.win_if_never),
            ("best later moment", self.win_if_wait),
        ]


def simulate(
    view: View,
    side: str,
    policy: str,
    battles: int,
    seed: int | None,
    progress: Progress | None,
) -> Forecast:
    if not 1 <= battles <= limits.BATTLES:
        raise Invalid(f"Simulate 1 to {limits.BATTLES:,} battles, not {battles:,}.")
    view.need_all("see the forecast")
    battle = view.battle
    employer, enemy = _two_sides(battle, side)
    side, caller = battle.side_names[employer], battle.side_names[enemy]
    turns = re.fullmatch(r"turn-(\d{1,6})", slug(policy))
    policy = turns[0] if turns else one_of("policy", policy, POLICIES)
    if policy == "turn-N":
        raise Invalid("Put a number in place of N, as in turn-2.")
    simulator, assumes = (
        Simulator(melee(battle, employer), seed),
        _assumptions(battle, employer, enemy),
    )
    if not simulator.melee.callable:
        policy = "never"
        assumes.append(f"No call on {side} is left to make.")
    elif policy == "contact" and battle.turn:
        raise Illegal(f"Contact is over. To call now, take turn-{battle.turn}.", "policy")
    calling: Policy | None
    if policy == "never":
        calling = None
    elif policy == "best":
        with part(0, 0.5):
            calling = _weigh(simulator)[1]
    elif turns:
        calling = lambda _, turn: battle.turn + turn >= int(turns[1])  # noqa: E731
    else:
        calling = lambda field, turn: simulator.call.facts(field, turn)[policy]  # noqa: E731
    with part(0.5 * (policy == "best"), 1):
        shares = (simulator.run(calling, battles, progress) / battles).tolist()
    wins = {caller: shares[CALLER], side: shares[EMPLOYER]}
    margin = max(_margin(share, battles) for share in wins.values())
    return Forecast(battles, policy, wins, shares[OUT], margin, assumes)


def advise(view: View, side: str, pay: bool, seed: int | None) -> Advice:
    view.need_all("see the forecast")
    battle = view.battle
    employer, enemy = _two_sides(battle, side)
    side, caller = battle.side_names[employer], battle.side_names[enemy]
    calls.call_rolls(battle, employer)  # refuses if no call is left to make
    fight = melee(battle, employer)
    if pay and not rates_of_pay(fight.chart):
        raise Invalid(f'{fight.chart.name} has no modifiers in the group "pay" to compare.')
    fights = [fight, *(fight.paying(rate) for rate in [None, *rates_of_pay(fight.chart)] * pay)]
    choices = []
    for number, each in enumerate(fights):
        with part(number / len(fights), (number + 1) / len(fights)):
            choices.append(_choice(each, seed or 0))
    choice, *paid = choices
    pays = list(map(Pay, map(spoken, ["normal-pay", *rates_of_pay(fight.chart)]), paid))
    return Advice(
        **asdict(choice),
        side=side,
        caller=caller,
        sentence=_for_the_employer(pays, side) if pay else _for_the_caller(choice, caller),
        pay=pays,
        assumes=_assumptions(battle, employer, enemy),
    )


def would_call(battle: Battle, side: int) -> bool:
    """The solo opponent's mind. The seed is fixed, so the same fight gets the same answer."""
    return _choice(melee(battle, side), 1).advice == "call"


@lru_cache(maxsize=32)
def _choice(fight: Melee, seed: int) -> Choice:
    return _weigh(Simulator(fight, seed))[0]


def _weigh(simulator: Simulator) -> tuple[Choice, Policy]:
    with part(0, 0.6):
        later, turn = Timing(simulator), simulator.melee.headcount.turn
    battles = max(1_000, min(_SCORING, 1_500_000 // len(simulator.melee.fighters)))
    with part(0.6, 0.8):
        now = (simulator.run(at_once, battles) / battles).tolist()
    with part(0.8, 1):
        waiting = (simulator.run(later, battles) / battles).tolist()
    margins = _margin(now[CALLER], battles), _margin(waiting[CALLER], battles)
    bites = later.bites_now()
    # Where the timing cannot change who wins, the call is not kept past the first blows.
    calls_now = bites and (
        now[CALLER] > waiting[CALLER] or (now[CALLER] == waiting[CALLER] and turn > 0)
    )
    choice = Choice(
        advice="call" if calls_now else "wait",
        too_close=bites and abs(now[CALLER] - waiting[CALLER]) <= hypot(*margins),
        win_if_call=now[CALLER],
        win_if_wait=waiting[CALLER],
        win_if_never=later.never,
        margin=max(margins),
        by_turn={turn: now[CALLER]} | {turn + n: win for n, win in later.by_turn.items()},
        employer_wins=(now if calls_now else waiting)[EMPLOYER],
    )
    return choice, at_once if calls_now else later


def _margin(share: float, battles: int) -> float:
    """Half of a 95% interval (Agresti and Coull's, which does not shrink to 0 at a clean sweep)."""
    share = (share * battles + 2) / (battles + 4)
    return 1.96 * sqrt(share * (1 - share) / (battles + 4))


def _for_the_employer(pays: list[Pay], side: str) -> str:
    usual, *more = (each.choice for each in pays)
    gain = max(each.employer_wins for each in more) - usual.employer_wins
    matters = gain > 2 * max(each.choice.margin for each in pays)
    chances = listed(f"{percent(each.choice.employer_wins)} on {each.pay}" for each in pays)
    return (
        f"More pay {'helps' if matters else 'makes little difference'}. If the enemy calls at its "
        f"best moment, the chance of a win for {side} is {chances}."
    )


def _for_the_caller(choice: Choice, caller: str) -> str:
    return (
        f"{choice.verdict}. The chance of a win for {caller} "
        f"is {percent(choice.win_if_call)} with the call now, and {percent(choice.win_if_wait)} "
        "with the call kept for the best later moment."
    )


def _two_sides(battle: Battle, words: str) -> tuple[int, int]:
    need_no_open_check(battle)
    side, names = find_side(battle, words), battle.side_names
    fighting = [id for id, f in battle.sides().items() if any(e.in_the_fight for e in f)]
    if side not in fighting or len(fighting) != 2:
        raise Illegal(
            f"The forecast needs {names[side]} and one enemy side in the fight. "
            f"In the fight now: {listed(names[id] for id in fighting) or 'nobody'}."
        )
    return side, fighting[1 - fighting.index(side)]


def _assumptions(battle: Battle, side: int, caller: int) -> list[str]:
    notes = [
        "The model has no map: everyone strikes a random enemy. A real fight can differ far more."
    ]
    missing: dict[str, list[str]] = {}
    for figure in battle.figures.values():
        stock = [f"{key} {STOCK[key]}" for key in STOCK if getattr(figure, key) is None]
        if stock and figure.in_the_fight:
            missing.setdefault(listed(stock), []).append(figure.name)
    notes += [
        f"The stock warrior's {s} stood in for {name_ranges(who)}." for s, who in missing.items()
    ]
    if (call := battle.books.serving("call")) and battle.books[call].counts:
        notes.append("What the chart has under [counts] is taken as it stands now.")
    if calls.would_roll(battle, battle.sides()[caller]):
        by, on = battle.side_names[side], battle.side_names[caller]
        notes.append(f"The call of {by} on {on} is unspent; the model never makes it.")
    return notes
