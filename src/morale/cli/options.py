"""Options and arguments that several commands share."""

import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from morale.battle.actions import Faces
from morale.cli import completion
from morale.rules.steps import typed_faces

F = TypeVar("F", bound=Callable[..., Any])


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


def on_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def faces(text: str | None) -> Faces:
    if text is None:
        return "computer"
    return "ask" if text.strip().lower() == "ask" else typed_faces(text)


def words(texts: Iterable[str]) -> list[str]:
    """An option that is given again, or once with commas."""
    return [word.strip() for text in texts for word in text.split(",") if word.strip()]


battle = click.option(
    "--battle",
    metavar="NAME",
    shell_complete=completion.BATTLES,
    help="Another battle than the current one.",
)
figures = click.argument("figures", shell_complete=completion.FIGURES)
side = click.argument("side", shell_complete=completion.SIDES)
seed = click.option("--seed", type=int, metavar="N", help="Make the computer's dice repeatable.")
when = click.option(
    "--when",
    metavar="FACT",
    multiple=True,
    shell_complete=completion.FACTS,
    help="A fact that holds, such as must-charge or enemies-down=3.",
)
modifiers = click.option(
    "--with",
    "modifiers",
    metavar="MODIFIER",
    multiple=True,
    shell_complete=completion.MODIFIERS,
    help="A modifier, by name or as a number such as +1.",
)
dice = several(
    click.option("--dice", metavar="FACES", help='Real dice: "6 6 5", a total as =5, or ask.'),
    seed,
)
picks = several(
    click.option("--choose", metavar="PICKS", multiple=True, help="Picks in order: fight,freeze."),
    click.option("--auto", is_flag=True, help="Make picks by the rulebook's order."),
)
