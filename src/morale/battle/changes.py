"""What players say happened to figures: blows, healing, rallies and removal."""

from msgspec.structs import replace

from morale.base import limits
from morale.base.refusal import Illegal
from morale.base.text import listed
from morale.battle import actions, turns
from morale.battle import events as ev
from morale.battle.draft import Draft, cleared_from_the_fallen, effects
from morale.battle.edits import edit
from morale.battle.figure import Figure
from morale.battle.naming import Who, find, name_ranges, singled_out, so_many


def change(draft: Draft, action: actions.Change) -> None:
    named = find(draft.battle, action.figures)
    draft.seat.need_figures(draft.battle, named)
    if isinstance(action, actions.Set):
        return edit(draft, named, action)
    if isinstance(action, actions.Heal):
        named = _without_the_fallen(draft, named, action.figures)
    if isinstance(action, actions.Down) and action.count:
        named = so_many(draft.battle, named, action.count, draft.battle.bands[named[0].band].name)
    rallied = {name for name, mark in draft.battle.books.marks.items() if mark.rally}
    figures = _affected(named, action, rallied)
    if turns.begins_a_turn(draft.battle, action):
        # The opponent's call may change these figures, so the blow is worked out again after it.
        turns.begin_turn(
            draft, falling=set(_event(draft, figures, action, rallied).with_new_state())
        )
    draft.add(_event(draft, figures, action, rallied))


def remove(draft: Draft, action: actions.Remove) -> None:
    figures = find(draft.battle, action.figures)
    draft.seat.need_figures(draft.battle, figures)
    if draft.battle.turn:
        draft.seat.need_host("remove a figure once the fight has begun")
    gone = {figure.id: figure.commander for figure in figures}

    def pass_up(follower: Figure) -> None:
        for _ in gone:
            if follower.commander is None or follower.commander not in gone:
                return
            follower.commander = gone[follower.commander]

    followers = (f for f in draft.battle.figures.values() if f.id not in gone)
    draft.add(ev.Removed(tuple(gone), effects=effects(followers, pass_up)))


def _without_the_fallen(draft: Draft, named: list[Figure], who: Who) -> list[Figure]:
    """Healing a band or a side passes over its fallen, unless they are all that it has."""
    asked = singled_out(draft.battle, who)
    passed = [f for f in named if f.state == "down" and f.wounds and f.id not in asked]
    if not passed or all(figure.state == "down" for figure in named):
        return named
    note = f"Down, and healed only if named: {name_ranges(figure.name for figure in passed)}."
    if not any(figure.wounds for figure in named if figure.state != "down"):
        raise Illegal(f"Nobody standing has wounds to heal. {note}")
    draft.notes.append(note)
    return [figure for figure in named if figure.state != "down" or figure.id in asked]


def _affected(named: list[Figure], action: actions.Change, rallied: set[str]) -> list[Figure]:
    match action:
        case actions.Heal():
            able, otherwise = [f for f in named if f.wounds], "no wounds to heal"
        case actions.Down():
            able, otherwise = [f for f in named if f.state != "down" or f.fell_from], "down already"
        case actions.Rally():
            standing = [f for f in named if f.state != "down"]
            able = [f for f in standing if f.state != "fighting" or rallied.intersection(f.marks)]
            ills = listed(["berserk", "fleeing", "surrendered", *sorted(rallied)], "or")
            otherwise = f"not {ills}, so no rally"
        case _:
            return [f for f in named if f.state != "down"] or named
    if not able:
        down = any(f.state == "down" for f in named) and not isinstance(action, actions.Down)
        cure = " To stand up a figure that is down, set its state to fighting." if down else ""
        raise Illegal(f"{name_ranges(figure.name for figure in named)}: {otherwise}.{cure}")
    return able


def _event(
    draft: Draft, figures: list[Figure], action: actions.Change, rallied: set[str]
) -> ev.Struck | ev.Healed | ev.Downed | ev.Rallied:
    ids = tuple(figure.id for figure in figures)
    match action:
        case actions.Hit(hits=hits):
            return ev.Struck(ids, hits, effects=effects(figures, lambda f: _strike(f, hits)))
        case actions.Heal(hits=hits):
            healed = ev.Healed(ids, hits, effects=effects(figures, lambda f: f.heal(hits)))
            risen = set(healed.with_new_state())
            still = (f.id for f in figures if f.state == "down" and f.id not in risen)
            return replace(healed, still_down=tuple(still))
        case actions.Down():
            return ev.Downed(ids, effects=effects(figures, lambda f: f.put("down")))
        case _:
            fallen = cleared_from_the_fallen(draft.battle, figures, rallied)
            return ev.Rallied(ids, effects=effects(figures, lambda f: _rally(f, rallied)) + fallen)


def _rally(figure: Figure, marks: set[str]) -> None:
    figure.put("fighting")
    if marks.intersection(figure.marks):
        figure.marks, figure.last_outcome = [m for m in figure.marks if m not in marks], None


def _strike(figure: Figure, hits: int) -> None:
    figure.wounds = min(figure.wounds + hits, limits.NUMBER)
    figure.attacked = figure.state != "down"
    if hits:
        figure.fall_if_out_of_hp()
