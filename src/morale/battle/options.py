"""How a battle is played: its rulebooks, and whether it is solo, by units or with a GM."""

from collections.abc import Collection

from morale.base import limits, text
from morale.base.refusal import Illegal, Invalid, at
from morale.battle import actions
from morale.battle import events as ev
from morale.battle.draft import Draft, effects
from morale.battle.figure import Figure
from morale.battle.naming import find_side
from morale.battle.state import Battle
from morale.rules import shelf
from morale.rules.book import Rulebook
from morale.rules.parse import parse

LOYALTY = "bx-loyalty"  # for a retainer, in a battle with no such rulebook of its own
_DUTIES = ("autopilot", "call", "temptation")


def set_options(draft: Draft, action: actions.SetOptions) -> None:
    draft.seat.need_host("change how the battle is played")
    books = dict(draft.battle.books.items())
    leaving = {name for words in action.without for name in meant_by(words, books.values())}
    for id, book in books.items():
        if book.name in leaving:
            draft.add(ev.BookLeft(id))
    for rules in action.rules:
        _bring_in(draft, _rulebook(rules))
    if action.rules or action.without:
        verify(draft.battle)
    now = draft.battle.options
    chosen = ev.OptionsSet(
        together=now.together if action.together is None else action.together,
        gm=now.gm if action.gm is None else action.gm,
        secret=now.secret if action.secret is None else action.secret,
        opponent=now.opponent if action.opponent is None else _opponent(draft, action.opponent),
    )
    if chosen != now:
        draft.add(chosen)
    if not draft.events:
        draft.notes.append("The battle is played that way already.")


def book_for_check(draft: Draft, rules: actions.Rules) -> int:
    """The battle's own copy of the rulebook. One that it lacks joins it now."""
    books = draft.battle.books
    if id := books.find(rules if isinstance(rules, str) else rules.name):
        if not isinstance(rules, str) and rules.toml != books[id].text:
            draft.notes.append(
                f"This battle keeps its own copy of {books[id].name}, which differs from the "
                "file. To play on with the file, give it in the battle's options."
            )
        return id
    book = _rulebook(rules)
    if id := books.find(book.name):
        return id
    if rules != LOYALTY:
        draft.seat.need_host("bring another rulebook into the battle")
    is_first = book.serves_as == "temptation" and not books.serving("temptation")
    id = join(draft, book, stands_in=book.serves_as != "neither" and not is_first)
    verify(draft.battle)
    return id


def join(draft: Draft, book: Rulebook, stands_in: bool = False, old: int | None = None) -> int:
    """As a new edition of `old`, it takes over what the figures have passed and answered."""
    battle, id = draft.battle, draft.new_book_id()
    if len(battle.books.in_play) >= limits.RULEBOOKS:
        raise Illegal(f"A battle can have at most {limits.RULEBOOKS} rulebooks. Leave one out.")

    def take_over(figure: Figure) -> None:
        for key in ("passes", "last_turn_checked"):
            if old in (counts := getattr(figure, key)):
                setattr(figure, key, counts | {id: counts[old]})

    since = battle.books.texts[old].since if old else battle.turn
    taken = effects(battle.figures.values() if old else (), take_over)
    draft.add(ev.BookJoined(id, book.name, book.text, since, stands_in, effects=taken))
    for was, owing in list(battle.owing.items()):
        if was.book == old:
            draft.add(ev.TriggerAnswered(id, was.trigger, was.side, (*sorted(owing),), was.within))
    return id


def _rulebook(rules: actions.Rules) -> Rulebook:
    if isinstance(rules, str):
        return shelf.built_in(rules)
    return parse(text.name(rules.name), rules.toml)


def _bring_in(draft: Draft, book: Rulebook) -> None:
    """In place of the battle's rulebook of that name, and of its autopilot or call if it is one."""
    old = None
    for id, other in list(draft.battle.books.items()):
        is_edition = text.folded(other.name) == text.folded(book.name)
        if is_edition or other.serves_as == book.serves_as != "neither":
            draft.add(ev.BookLeft(id))
            old = id if is_edition else old
    join(draft, book, old=old)


def meant_by(words: str, books: Collection[Rulebook]) -> list[str]:
    """The names of the rulebooks that `autopilot`, `call` or a name stands for."""
    name = text.one_of("rulebook here", words, [*_DUTIES, *(book.name for book in books)])
    return [book.name for book in books if name in (book.name, book.serves_as)]


def verify(battle: Battle) -> None:
    """The figures' tempers must all be in the table that they will roll on."""
    books = battle.books
    if not books.in_play:
        raise Invalid("That would leave the battle with no rulebook. Give one to play with.")
    books.verify()
    if table := books.table:
        for figure in battle.figures.values():
            with at(f"{figure.name}, played with {table.name}"):
                table.temper(books.temper_of(figure))


def _opponent(draft: Draft, words: str) -> int | None:
    if not words:
        return None
    # With one side so far, the opponent's figures may be still to come.
    several = len(draft.battle.sides()) > 1
    return find_side(draft.battle, words) if several else draft.side_named(text.name(words))
