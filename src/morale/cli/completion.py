"""What the shell offers when a player presses Tab."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import click

from morale.base.refusal import Refusal
from morale.battle.columns import PER_FIGURE
from morale.cli.saved import referee, store
from morale.report.offers import choices
from morale.rules import shelf

Completer = Callable[[click.Context, click.Parameter, str], list[Any]]


def completing(names: Callable[[click.Context], Iterable[str]]) -> Completer:
    def complete(ctx: click.Context, _: click.Parameter, typed: str) -> list[Any]:
        with suppress(Refusal):
            typed = typed.lstrip("\"'").casefold()
            return [name for name in dict.fromkeys(names(ctx)) if name.casefold().startswith(typed)]
        return []

    return complete


def _figures(ctx: click.Context) -> Iterable[str]:
    for figure in referee(ctx.params.get("battle")).status().figures:
        # With no space in it, a name needs no quotes.
        yield from (name.replace(" ", "") for name in (figure.side, figure.band, figure.name))


def _settings(ctx: click.Context) -> Iterable[str]:
    known = choices(referee(ctx.params.get("battle")).view())
    # bash takes = for the end of a word, and so asks for the value alone.
    typed = [word for word in ctx.params.get("pairs") or () if word != "="]
    if typed and typed[-1] in known:
        return known[typed[-1]]
    return (f"{key}={value}" for key in PER_FIGURE for value in known.get(key, [""]))


def _rules(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    return completing(lambda _: shelf.BUILT_IN)(ctx, param, typed) or [
        CompletionItem(typed, type="file")
    ]


def _in_rulebooks(names: Callable[[Any], Iterable[str]]) -> Completer:
    books = shelf.BUILT_IN
    return completing(lambda _: (n for book in books for n in names(shelf.built_in(book))))


BATTLES = completing(lambda _: (saved.name for saved in store().battles()))
SIDES = completing(lambda ctx: (s.name for s in referee(ctx.params.get("battle")).status().sides))
FIGURES = completing(_figures)
SETTINGS = completing(_settings)
RULES: Completer = _rules
TEMPERS = _in_rulebooks(lambda book: getattr(book, "tempers", ()))

FACTS = _in_rulebooks(lambda book: book.known_facts)
MODIFIERS = _in_rulebooks(lambda book: book.modifiers)
