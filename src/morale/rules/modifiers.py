"""Which modifiers count, and for how much."""

import re
from collections.abc import Iterable, Sequence

from morale.refusal import Invalid
from morale.rules.book import Rulebook
from morale.rules.facts import in_words
from morale.rules.steps import Items, Situation
from morale.text import dashed, listed, one_of, spoken

_NUMBER = re.compile(r"[+-]?\d{1,4}")


def named(texts: Iterable[str], books: Iterable[Rulebook]) -> tuple[str, ...]:
    """Modifiers as typed, checked against the rulebooks: names, or numbers with their sign."""
    rulebooks = list(books)
    known = [name for book in rulebooks for name in book.modifiers]
    what = f"modifier in {listed((book.name for book in rulebooks), 'or')} named"
    names = tuple(
        f"{int(dashed(text)):+}"
        if _NUMBER.fullmatch(dashed(text).strip())
        else one_of(what, text, known)
        for text in texts
    )
    for book in rulebooks:
        _by_group(book, names)
    return names


def standing(book: Rulebook, own: Sequence[str], leaders: Iterable[Sequence[str]] = ()) -> Items:
    """One of each group counts: the figure's own, or else the best among its leaders'."""
    groups: dict[str, tuple[str, int]] = {}
    numbers = [name for name in own if _NUMBER.fullmatch(name)]
    for leader in leaders:
        numbers += [name for name in leader if _NUMBER.fullmatch(name)]
        for group, item in _by_group(book, leader).items():
            if group not in groups or item[1] > groups[group][1]:
                groups[group] = item
    groups |= _by_group(book, own)
    plain = sum(map(int, numbers))
    return (*groups.values(), *([("", plain)] if plain else []))


def _by_group(book: Rulebook, names: Iterable[str]) -> dict[str, tuple[str, int]]:
    groups: dict[str, tuple[str, int]] = {}
    for name in names:
        if name in book.modifiers:
            modifier = book.modifier(name)
            group = f"group {modifier.group}" if modifier.group else name
            other, value = groups.setdefault(group, (name, modifier.value))
            if value != modifier.value:
                raise Invalid(f"{other} and {name} are both of the {group}. Keep one of them.")
    return groups


def itemised(book: Rulebook, situation: Situation) -> Items:
    """Every modifier in a check, in words: those that stand, and value x count for each fact."""
    facts = {name: count for name, count in situation.facts if name in book.modifiers}
    items = [(spoken(name), value) for name, value in situation.modifiers if name not in facts]
    for name, count in facts.items():
        words = in_words(name)
        items.append(
            (f"{count} {words}" if count > 1 else words, book.modifier(name).value * count)
        )
    return tuple(items)


def total(items: Items) -> int:
    return sum(value for _, value in items)
