"""Opening a temptation: a test of a hireling's attitude that needs no fight and spends no call."""

from morale.base.refusal import Illegal, Invalid
from morale.base.text import listed, one_of
from morale.battle import events as ev
from morale.battle.actions import Tempt
from morale.battle.attitudes import terms_of_hire
from morale.battle.draft import Draft
from morale.battle.naming import find, name_ranges
from morale.battle.options import join, verify
from morale.battle.situations import Situations
from morale.battle.state import Battle
from morale.rules import shelf
from morale.rules.book import Rulebook


def temptations(battle: Battle) -> Rulebook:
    """The battle's own chart of them, or else the built-in one."""
    id = battle.books.serving("temptation")
    return battle.books[id] if id else shelf.built_in("temptations")


def open_temptation(draft: Draft, tempt: Tempt) -> None:
    battle, book = draft.battle, temptations(draft.battle)
    named = find(battle, tempt.figures)
    draft.seat.need_figures(battle, named)
    draft.seat.need_to_know(battle, "test a hireling")
    said = [tempt.when] if isinstance(tempt.when, str) else tempt.when
    if len(said) != 1:
        raise Invalid(f"Name one temptation: {listed(book.facts, 'or')}.")
    fact = one_of("temptation", said[0], book.facts)
    if (call := battle.books.serving("call")) and battle.books[call].main_dice != book.main_dice:
        raise Illegal(
            f"The call rolls attitudes on {battle.books[call].dice}, and {book.name} on "
            f"{book.dice}. Play with a copy of {book.name} that has the same dice."
        )
    tempted = {f.id: f for f in named if f.role in book.roles and f.state == "fighting"}
    if passed_over := name_ranges(figure.name for figure in named if figure.id not in tempted):
        why = f"only a {listed(book.roles, 'or')} who is fighting can be tempted"
        if not tempted:
            raise Illegal(f"{passed_over}: {why}.")
        draft.notes.append(f"Passed over ({why}): {passed_over}.")
    id = battle.books.serving("temptation") or join(draft, book)
    verify(battle)
    situations = Situations(battle, {fact: 1})
    rolls = [ev.GroupRoll(id, f.side, (f.id,), situations.of(id, [f])) for f in tempted.values()]
    computer, terms = tempt.dice == "computer", terms_of_hire(battle, rolls)
    draft.add(ev.Opened((*rolls,), None, computer, book.facts[fact] or fact, effects=terms))
