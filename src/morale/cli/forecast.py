"""Commands that look ahead: advise and simulate."""

import sys

import click

from morale.cli import completion, options, screen
from morale.cli.options import command
from morale.cli.saved import referee
from morale.cli.screen import bar, heading, say, table
from morale.forecast import POLICIES
from morale.report.chances import margin_in_words


@command("advise", "Vikings", "Vikings --pay")
@options.side
@click.option("--pay", is_flag=True, help="For the employer: is more pay worth it?")
@options.seed
@options.battle
def advise(side: str, pay: bool, seed: int | None, battle: str | None, as_json: bool) -> None:
    """Call on SIDE now, or wait?"""
    advice = referee(battle).advise(side, pay, seed)
    if as_json:
        return screen.as_json(advice)
    heading(advice.sentence)
    if advice.pay:
        say()
        table(([rate, *bar(chance)] for rate, chance in advice.by_pay()), indent=2)
    else:
        say("", f"The chance of a win for {advice.caller}, by when it calls")
        table(([when, *bar(chance)] for when, chance in advice.moments()), indent=2)
    say("", margin_in_words(advice.margin), *advice.assumes)


@command("simulate", "Vikings", "Vikings --policy turn-2 --battles 100000")
@options.side
@click.option(
    "--policy",
    default="best",
    metavar="P",
    shell_complete=completion.completing(lambda _: POLICIES),
    help="When to call: best (default), contact, outnumbered, half, turn-N or never.",
)
@click.option("--battles", type=int, default=20_000, metavar="N", help="Default: 20,000.")
@options.seed
@options.battle
def simulate(
    side: str, policy: str, battles: int, seed: int | None, battle: str | None, as_json: bool
) -> None:
    """Fight the melee out many times, with a call on SIDE."""
    from rich.console import Console
    from rich.progress import Progress

    playing, hidden = referee(battle), not sys.stderr.isatty()
    with Progress(console=Console(stderr=True), transient=True, disable=hidden) as progress:
        task = progress.add_task("Fighting", total=battles)
        forecast = playing.simulate(
            side, policy, battles, seed, lambda n: progress.advance(task, n)
        )
    if as_json:
        return screen.as_json(forecast)
    heading(f"Wins in {forecast.battles:,} battles, with the policy {forecast.policy}")
    shares = [*forecast.wins.items(), ("(draws)", forecast.draws)]
    table(([name, *bar(share, tone)] for tone, (name, share) in enumerate(shares)), indent=2)
    say(
        "",
        margin_in_words(forecast.margin),
        *forecast.assumes,
    )
