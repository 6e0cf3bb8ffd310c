"""Options and arguments that several commands share."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import click

from morale import rulebooks
from morale.battle.actions import Faces
from morale.battle.columns import PER_FIGURE, choices
from morale.referee import Referee
from morale.refusal import Refusal
from morale.rules.steps import typed_faces

if TYPE_CHECKING:
    from morale.store import Store

F = TypeVar("F", bound=Callable[..., Any])
Completer = Callable[[click.Context, click.Parameter, str], list[Any]]


def command(name: str, *examples: str) -> Callable[[Callable[..., Any]], click.Command]:
    """A subcommand with `--json`, and with examples at the end of its help."""

    def make(function: Callable[..., Any]) -> click.Command:
        epilog = "\b\nExample:\n" + "\n".join(
            f"  morale {name} {each}".rstrip() for each in examples
        )
        made = click.command(name, epilog=epilog)(function)
        made.params.append(
            click.Option(["--json", "as_json"], is_flag=True, help="Answer in JSON.")
        )
        return made

    return make


def several(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def store() -> "Store":
    from morale.store import Store

    return Store()


def referee(battle: str | None, seed: int | None = None) -> Referee:
    saved = store()
    return Referee(saved.find(battle), saved, seed=seed)


def on_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def faces(text: str | None) -> Faces:
    if text is None:
        return "computer"
    return "ask" if text.strip().lower() == "ask" else typed_faces(text)


def words(texts: Iterable[str]) -> list[str]:
    """An option that is given again, or once with commas."""
    return [word.strip() for text in texts for word in text.split(",") if word.strip()]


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
    known = choices(referee(ctx.params.get("battle")).load().battle.books)
    # bash takes = for the end of a word, and so asks for the value alone.
    typed = [word for word in ctx.params.get("pairs") or () if word != "="]
    if typed and typed[-1] in known:
        return known[typed[-1]]
    return (f"{key}={value}" for key in PER_FIGURE for value in known.get(key, [""]))


def _rules(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    return completing(lambda _: rulebooks.BUILT_IN)(ctx, param, typed) or [
        CompletionItem(typed, type="file")
    ]


def _in_rulebooks(names: Callable[[Any], Iterable[str]]) -> Completer:
    books = rulebooks.BUILT_IN
    return completing(lambda _: (n for book in books for n in names(rulebooks.built_in(book))))


BATTLES = completing(lambda _: (saved.name for saved in store().battles()))
SIDES = completing(lambda ctx: (s.name for s in referee(ctx.params.get("battle")).status().sides))
FIGURES = completing(_figures)
SETTINGS = completing(_settings)
RULES: Completer = _rules
TEMPERS = _in_rulebooks(lambda book: getattr(book, "tempers", ()))

battle = click.option(
    "--battle", metavar="NAME", shell_complete=BATTLES, help="Another battle than the current one."
)
figures = click.argument("figures", shell_complete=FIGURES)
side = click.argument("side", shell_complete=SIDES)
seed = click.option("--seed", type=int, metavar="N", help="Make the computer's dice repeatable.")
when = click.option(
    "--when",
    metavar="FACT",
    multiple=True,
    shell_complete=_in_rulebooks(lambda book: book.known_facts),
    help="A fact that holds, such as must-charge or enemies-down=3.",
)
modifiers = click.option(
    "--with",
    "modifiers",
    metavar="MODIFIER",
    multiple=True,
    shell_complete=_in_rulebooks(lambda book: book.modifiers),
    help="A modifier, by name or as a number such as +1.",
)
dice = several(
    click.option("--dice", metavar="FACES", help='Real dice: "6 6 5", or ask for one at a time.'),
    seed,
)
picks = several(
    click.option("--choose", metavar="PICKS", multiple=True, help="Picks in order: fight,freeze."),
    click.option("--auto", is_flag=True, help="Make picks by the rulebook's order."),
)
