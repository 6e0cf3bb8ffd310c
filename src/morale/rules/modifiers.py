"""Which modifiers count, and for how much."""

import re
from collections.abc import Iterable, Sequence

from morale.base.refusal import Invalid
from morale.base.text import dashed, one_of, quoted, spoken
from morale.rules.book import Rulebook
from morale.rules.steps import Items, Situation

_NUMBER = re.compile(r"[+-]?\d{1,4}")


def recognised(texts: Sequence[str], books: Iterable[Rulebook]) -> tuple[str, ...]:
    """Modifiers as typed, checked against the rulebooks: names, or numbers with their sign."""
    rulebooks = list(books)
    known = [name for book in rulebooks for name in book.modifiers]
    what = "modifier named"
    if not known and (odd := [t for t in texts if not _NUMBER.fullmatch(dashed(t).strip())]):
        raise Invalid(
            f"{quoted(odd[0])} is not a modifier here. Give a number, such as +1.", "with"
        )
    names = tuple(
        f"{int(dashed(text)):+}"
        if _NUMBER.fullmatch(dashed(text).strip())
        else one_of(what, text, known)
        for text in texts
    )
    for book in rulebooks:
        _by_group(book, names)
    return names


def among(names: Iterable[str], books: Sequence[Rulebook]) -> list[str]:
    """Those that are numbers, or that one of the rulebooks has."""
    return [n for n in names if _NUMBER.fullmatch(n) or any(n in book.modifiers for book in books)]


def changed(
    names: Sequence[str], items: Sequence[str], books: Iterable[Rulebook], adding: bool
) -> list[str]:
    """A figure's modifiers with some taken off, or put on in place of others of their group."""
    kept, rulebooks = list(names), list(books)
    for item in items:
        if not adding and item in kept:
            kept.remove(item)
        elif adding and _NUMBER.fullmatch(item):
            kept.append(item)
        elif adding:
            groups = {(book.name, _group(book, item)) for book in rulebooks}
            kept = [n for n in kept if not groups & {(b.name, _group(b, n)) for b in rulebooks}]
            kept.append(item)
    return kept


def standing(book: Rulebook, own: Sequence[str], leaders: Iterable[Sequence[str]] = ()) -> Items:
    """One of each group counts: the figure's own, or else the best among its leaders'.

    Plain numbers have no group. The best leader's is added to the figure's own.
    """
    groups: dict[str, tuple[str, int]] = {}
    from_leaders = []
    for leader in leaders:
        if numbers := _numbers(leader):
            from_leaders.append(sum(numbers))
        for group, item in _by_group(book, leader).items():
            if group not in groups or item[1] > groups[group][1]:
                groups[group] = item
    groups |= _by_group(book, own)
    plain = sum(_numbers(own)) + max(from_leaders, default=0)
    return (*groups.values(), *([("", plain)] if plain else []))


def across(
    books: Sequence[Rulebook], own: Sequence[str], leaders: Sequence[Sequence[str]]
) -> Items:
    """As the first rulebook reads them, with any that only the second has."""
    first, second = books[0], books[-1]
    more = (i for i in standing(second, own, leaders) if i[0] and i[0] not in first.modifiers)
    return (*standing(first, own, leaders), *(() if first is second else more))


def rates_of_pay(book: Rulebook) -> list[str]:
    return [name for name in book.modifiers if book.modifier(name).group == "pay"]


def named(names: Iterable[str]) -> list[str]:
    """Without the plain numbers."""
    return [name for name in names if not _NUMBER.fullmatch(name)]


def _numbers(names: Iterable[str]) -> list[int]:
    return [int(name) for name in names if _NUMBER.fullmatch(name)]


def _group(book: Rulebook, name: str) -> str:
    """A modifier of no group is a group of its own."""
    group = book.modifier(name).group if name in book.modifiers else ""
    return f"group {group}" if group else name


def _by_group(book: Rulebook, names: Iterable[str]) -> dict[str, tuple[str, int]]:
    groups: dict[str, tuple[str, int]] = {}
    for name in names:
        if name in book.modifiers:
            group, value = _group(book, name), book.modifier(name).value
            other, earlier = groups.setdefault(group, (name, value))
            if value != earlier:
                raise Invalid(f"{other} and {name} are both of the {group}. Keep one of them.")
    return groups


def itemised(book: Rulebook, situation: Situation) -> Items:
    """Every modifier in a check, in words. Of a group, the one furthest from 0 counts."""
    facts = {name: count for name, count in situation.facts if name in book.modifiers}
    found = [(name, spoken(name), n) for name, n in situation.modifiers if name not in facts]
    for name, count in facts.items():
        words = f"{count} {book.fact_words(name)}" if count > 1 else book.fact_words(name)
        found.append((name, words, book.modifier(name).value * count))
    groups: dict[str, tuple[str, int]] = {}
    for name, words, value in found:
        group = _group(book, name)
        if group not in groups or abs(value) > abs(groups[group][1]):
            groups[group] = words, value
    return tuple(groups.values())


def total(items: Items) -> int:
    return sum(value for _, value in items)
