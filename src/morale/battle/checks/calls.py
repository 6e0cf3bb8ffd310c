"""Opening a call: the one check that the opponent asks for."""

from collections.abc import Iterable, Sequence

from morale.base import text
from morale.base.refusal import Illegal, Invalid
from morale.battle import actions
from morale.battle import events as ev
from morale.battle.attitudes import terms_of_hire
from morale.battle.conditions import uncounted
from morale.battle.draft import Draft
from morale.battle.figure import Figure
from morale.battle.naming import find_side
from morale.battle.situations import Situations
from morale.battle.state import Battle
from morale.rules.facts import declared
from morale.rules.score import Score


def would_roll(battle: Battle, figures: list[Figure]) -> list[Figure]:
    """Those of a side's figures who would roll if it were called now."""
    if not (id := battle.books.serving("call")) or (figures and figures[0].side in battle.called):
        return []
    book = battle.books[id]
    hired = (f for f in figures if f.role in book.roles and f.state == "fighting")
    if isinstance(book, Score):
        hired = (f for f in hired if book.score(getattr(f, book.score_from), f.hd) is not None)
    return [figure for figure in hired if not figure.answered_call]


def call_book(battle: Battle) -> int:
    if not (id := battle.books.serving("call")):
        raise Illegal("This battle is played without the call. The host can add it in the options.")
    return id


def call_rolls(battle: Battle, side: int, when: Iterable[str] = ()) -> list[ev.GroupRoll]:
    """What a call on the side would roll now."""
    book, figures, name = call_book(battle), battle.sides()[side], battle.side_names[side]
    if side in battle.called:
        raise Illegal(f"{name} has been called already. Each side can be called once.")
    if not (rolling := would_roll(battle, figures)):
        but = " that have not answered a call" if any(f.answered_call for f in figures) else ""
        raise Illegal(f"{name} has no hirelings fighting{but}, so there is nobody to call on.")
    situations = Situations(battle, declared(when, battle.books[book].known_facts))
    return [ev.GroupRoll(book, side, (f.id,), situations.of(book, [f])) for f in rolling]


def open_call(draft: Draft, call: actions.Call) -> None:
    battle, seat = draft.battle, draft.seat
    side = find_side(battle, call.side)
    rolls, book = call_rolls(battle, side, call.when), battle.books[call_book(battle)]
    if declared(call.when, book.known_facts).keys() - uncounted(battle, [book]).keys():
        seat.need_host("overrule what the battle has counted")
    by = _caller(draft, side, call.by)
    if by == side:
        name = battle.side_names[side]
        raise Illegal(f"{name} cannot call on its own hirelings. The call is the opponent's.")
    seat.need_side(battle, by)
    computer = call.dice == "computer" and seat.rolls(battle, rolls[0])
    make_call(draft, ev.CallMade(side, by, battle.turn, fight=battle.fight), rolls, computer)


def make_call(
    draft: Draft, call: ev.CallMade, rolls: Sequence[ev.GroupRoll], computer: bool = False
) -> None:
    answering = ev.Effect(tuple(id for r in rolls for id in r.figures), {"answered_call": True})
    terms = terms_of_hire(draft.battle, rolls)
    draft.add(ev.Opened(tuple(rolls), call, computer, effects=(answering, *terms)))


def _caller(draft: Draft, side: int, by: str | None) -> int:
    battle = draft.battle
    others = {other: figures for other, figures in battle.sides().items() if other != side}
    enemies = [other for other, figures in others.items() if figures] or list(others)
    if by:
        return find_side(battle, by) if enemies else draft.side_named(text.name(by))
    if draft.seat.side and not (draft.seat.side == battle.options.opponent == side):
        return draft.seat.side
    if len(enemies) > 1:
        names = text.listed((battle.side_names[other] for other in enemies), "or")
        raise Invalid(f"Say who calls: {names}.", "by")
    return draft.enemy_of(side)
