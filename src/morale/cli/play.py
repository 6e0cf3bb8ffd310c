"""Commands for the middle of a battle."""

import textwrap
from typing import Any

import click

from morale.base.refusal import Invalid, at
from morale.base.text import quoted, whole
from morale.battle import actions
from morale.cli import completion, options, prompts, screen, show
from morale.cli.options import command, words
from morale.cli.saved import referee
from morale.cli.screen import say, styled
from morale.referee.referee import Referee, rulebook_for_check
from morale.rules.steps import typed_faces


def _do(battle: str | None, as_json: bool, action: actions.Action) -> None:
    show.report(referee(battle).act(action), as_json)


def _hits(number: str) -> int:
    with at("N"):
        return whole(number)


@command("status", "")
@click.option("--figures", is_flag=True, help="In a battle of units, show their figures.")
@options.battle
def status(figures: bool, battle: str | None, as_json: bool) -> None:
    """The battle as it stands, and what is due."""
    now = referee(battle).status()
    screen.as_json(now) if as_json else show.status(now, figures)


@command("next", "")
@options.battle
def next_turn(battle: str | None, as_json: bool) -> None:
    """Begin the next turn."""
    _do(battle, as_json, actions.Next())


@command("hit", '"Viking 8" 3', "viking1-4,8 2")
@options.figures
@click.argument("number", metavar="N")
@options.battle
def hit(figures: str, number: str, battle: str | None, as_json: bool) -> None:
    """Give each figure N hits, counted after armour."""
    _do(battle, as_json, actions.Hit(figures, _hits(number)))


@command("heal", '"Viking 8" 2')
@options.figures
@click.argument("number", metavar="N")
@options.battle
def heal(figures: str, number: str, battle: str | None, as_json: bool) -> None:
    """Heal N wounds on each figure."""
    _do(battle, as_json, actions.Heal(figures, _hits(number)))


@command("down", "Abbot", '"3 peasant"')
@options.figures
@options.battle
def down(figures: str, battle: str | None, as_json: bool) -> None:
    """Declare figures down, whatever their wounds."""
    _do(battle, as_json, actions.Down(figures))


@command("rally", "Militia")
@options.figures
@options.battle
def rally(figures: str, battle: str | None, as_json: bool) -> None:
    """Bring figures back to fighting, and take off marks such as shaken."""
    _do(battle, as_json, actions.Rally(figures))


@command("set", "Peasant temper=panicked orders=out-of-command", "Sigurd modifiers+=double-pay")
@options.figures
@click.argument(
    "pairs", metavar="KEY=VALUE...", nargs=-1, required=True, shell_complete=completion.SETTINGS
)
@options.battle
def set_values(figures: str, pairs: tuple[str, ...], battle: str | None, as_json: bool) -> None:
    """Change any roster column but count. With += or -=, add to it or take from it."""
    action = actions.Set(figures)
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise Invalid(f"{quoted(pair)} is not KEY=VALUE. Put quotes around words with spaces.")
        {"+": action.plus, "-": action.minus}.get(key[-1:], action.values)[key] = value
    _do(battle, as_json, action)


def _roll(playing: Referee, action: actions.Test, as_json: bool) -> None:
    first = playing.act(action)
    try:
        show.report(prompts.see_through(playing, first, action.auto), as_json)
    except click.Abort:
        real = "" if action.dice == "computer" else " --dice ask"
        say(f"The dice so far are saved. Go on with: morale check{real}", stderr=True)
        raise


@command("check", "", "Militia --dice ask", '"Peasant 3" --when cornered')
@click.argument("figures", required=False, shell_complete=completion.FIGURES)
@click.option(
    "--rules",
    metavar="NAME|FILE",
    shell_complete=completion.RULES,
    help="The rulebook to use. One that the battle lacks joins it.",
)
@options.when
@options.modifiers
@click.option("--skip", is_flag=True, help="Dismiss what is due, with no roll.")
@options.dice
@options.picks
@options.battle
def check(
    figures: str | None,
    rules: str | None,
    when: tuple[str, ...],
    modifiers: tuple[str, ...],
    skip: bool,
    battle: str | None,
    seed: int | None,
    **answers: Any,
) -> None:
    """Roll all that is due, or check these figures."""
    playing, how = referee(battle, seed), prompts.how(**answers)
    if answers["dice"] is None and options.on_a_terminal():
        asked = playing.status().waiting
        how["dice"] = "ask" if asked and asked.real else "computer"
    book = rulebook_for_check(rules) if rules else None
    action = actions.Check(figures, book, words(when), words(modifiers), skip, **how)
    _roll(playing, action, answers["as_json"])


@command("call", "Vikings", "Vikings --by Abbey --dice ask")
@options.side
@click.option("--by", metavar="SIDE", shell_complete=completion.SIDES, help="The side that calls.")
@options.when
@options.dice
@options.battle
def call(
    side: str,
    by: str | None,
    when: tuple[str, ...],
    dice: str | None,
    seed: int | None,
    battle: str | None,
    as_json: bool,
) -> None:
    """Call on SIDE's hirelings, who must roll. Once for each side."""
    action = actions.Call(side, by, words(when), dice=options.faces(dice), auto=True)
    _roll(referee(battle, seed), action, as_json)


@command("tempt", "Grim treasure", "hirelings helpless")
@options.figures
@click.argument(
    "when",
    metavar="treasure|helpless|claim",
    shell_complete=completion.completing(lambda _: ("treasure", "helpless", "claim")),
)
@options.dice
@options.battle
def tempt(
    figures: str, when: str, dice: str | None, seed: int | None, battle: str | None, as_json: bool
) -> None:
    """Give hirelings their chance to steal, to stab, or to be caught in a lie."""
    action = actions.Tempt(figures, when, dice=options.faces(dice), auto=True)
    _roll(referee(battle, seed), action, as_json)


@command("correct", '"Viking 15" --dice 5', 'Goblin --dice "3 4"')
@options.figures
@click.option("--dice", metavar="FACES", required=True, help="What their dice really showed.")
@options.battle
def correct(figures: str, dice: str, battle: str | None, as_json: bool) -> None:
    """Mend real dice of the latest check, open or finished."""
    _do(battle, as_json, actions.Correct(figures, typed_faces(dice)))


@command("undo", "")
@click.option("--die", is_flag=True, help="Take back only the last real die of an open check.")
@options.battle
def undo(die: bool, battle: str | None, as_json: bool) -> None:
    """Take back the newest action."""
    _do(battle, as_json, actions.Undo(die))


@command("redo", "")
@options.battle
def redo(battle: str | None, as_json: bool) -> None:
    """Do again what was undone."""
    _do(battle, as_json, actions.Redo())


@command("log", "")
@options.battle
def log(battle: str | None, as_json: bool) -> None:
    """Everything that has happened, undone rolls too."""
    entries = referee(battle).log()
    if as_json:
        return screen.as_json({"log": [told.json() for told in entries]})
    lines, fight = [], 0 if entries[-1].fight > 1 else 1
    for told in entries:
        if told.fight != fight:
            lines.append(styled(f"Fight {(fight := told.fight)}", "bold"))
        seat = "" if told.seat == "Host" else f"[{told.seat}] "
        marks = f"(undone) {seat}" if told.undone else seat
        rulings = (
            f"{ruling} [real dice]" if ruling.real else str(ruling) for ruling in told.rulings
        )
        words = [*filter(None, [told.headline]), *rulings] or [""]
        words[0] = marks + words[0]
        wrapped = "\n      ".join(line for each in words for line in textwrap.wrap(each, 73))
        lines.append(styled(f"{told.number:<5} {wrapped}", "dim" if told.undone else ""))
    say(*lines)
