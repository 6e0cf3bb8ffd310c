"""Commands that read rosters, and begin, keep and end battles."""

import os
import time
from typing import Any

import click
from msgspec.structs import asdict

from morale.base import files, limits, text
from morale.base.refusal import Invalid
from morale.cli import completion, options, screen, show
from morale.cli.options import command, words
from morale.cli.saved import referee, store
from morale.cli.screen import say, table
from morale.referee import setup
from morale.referee.export import FORMATS, OPENING
from morale.referee.referee import Referee
from morale.referee.rosters import Rosters
from morale.roster.sources import from_file
from morale.rules import shelf
from morale.rules.book import Rulebook

_SOURCE = click.Path(allow_dash=True)
_reading = options.several(
    click.option("--side", metavar="SIDE", help="The side of figures whose row names none."),
    click.option(
        "--pick", "picks", metavar='"6 Goblin"', multiple=True, help="Take only this band."
    ),
    click.option("--encoding", metavar="NAME", help="The file's encoding, such as cp1250."),
)
_rules = click.option(
    "--rules",
    metavar="NAME|FILE",
    multiple=True,
    shell_complete=completion.RULES,
    help="A rulebook to play with. An autopilot or a call replaces the usual one.",
)
_ways = options.several(
    _rules,
    click.option(
        "--without",
        metavar="WHAT",
        multiple=True,
        shell_complete=completion.completing(lambda _: ("call", "autopilot")),
        help="Leave out the call, the autopilot, or a rulebook by its name.",
    ),
    click.option("--together/--no-together", default=None, help="Bands check as whole units."),
    click.option("--gm/--no-gm", default=None, help="The host keeps the secrets, as the GM."),
    click.option("--secret/--no-secret", default=None, help="Attitudes show only in deeds."),
    click.option(
        "--opponent", metavar="SIDE", help="The program makes this side's call and picks."
    ),
)


@command("roster", "abbey.csv", 'bestiary.xlsx --pick "6 Goblin" --side Raiders')
@click.argument("source", type=_SOURCE)
@_reading
@_rules
def roster(source: str, rules: tuple[str, ...], as_json: bool, **how: Any) -> None:
    """Show how a file is read. With - it reads what you paste."""
    rosters = Rosters([from_file(source)], **how)
    trial = setup.begin(setup.SetUp("A roster", rosters, rules=_books(rules)), store())
    figures, notes = trial.status().figures, trial.notes
    screen.as_json({"figures": figures, "notes": notes}) if as_json else show.roster(figures, notes)


def _books(rules: tuple[str, ...]) -> list[Rulebook]:
    return [shelf.rulebook(each) for each in rules]


@command(
    "new", "raid abbey.csv", "caves goblins.txt --rules bx", "crypt --from raid --side Vikings"
)
@click.argument("name")
@click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=_SOURCE)
@_ways
@click.option(
    "--from",
    "last",
    metavar="BATTLE",
    shell_complete=completion.BATTLES,
    help="Carry over its rulebooks and options, and those of --side still in the fight.",
)
@click.option("--sample", type=click.Choice(list(setup.SAMPLES)), help="A battle ready to play.")
@_reading
def new(
    name: str,
    sources: tuple[str, ...],
    rules: tuple[str, ...],
    without: tuple[str, ...],
    side: str | None,
    picks: tuple[str, ...],
    encoding: str | None,
    as_json: bool,
    **more: Any,
) -> None:
    """Begin a battle, and make it the current one."""
    if not sources and more["last"] is None and os.path.isfile(name):
        raise Invalid(f"{name} is a file. Name the battle first, as in: morale new raid {name}")
    rosters = Rosters([from_file(each) for each in sources], (), side, picks, encoding)
    wanted = setup.SetUp(name, rosters, rules=_books(rules), without=words(without), **more)
    _opening(setup.begin(wanted, store(), save=True), as_json)


def _opening(battle: Referee, as_json: bool) -> None:
    now = battle.status()
    if as_json:
        return screen.as_json(asdict(now) | {"notes": battle.notes})
    if battle.notes:
        say(*battle.notes, "")
    show.status(now)


@command("add", "wolves.csv --side Raiders", 'bestiary.csv --pick "6 Goblin"')
@click.argument("source", type=_SOURCE)
@_reading
@options.battle
def add(source: str, battle: str | None, as_json: bool, **how: Any) -> None:
    """Bring more figures into the battle."""
    show.report(referee(battle).add(source, **how), as_json)


@command("remove", '"Wolf 3"')
@options.figures
@options.battle
def remove(figures: str, battle: str | None, as_json: bool) -> None:
    """Take out figures added by mistake or dismissed. They are no loss."""
    show.report(referee(battle).remove(figures), as_json)


@command("onward", "goblins.txt --keep Party", "--keep Party --keep Rivals")
@click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=_SOURCE)
@click.option(
    "--keep",
    metavar="SIDE",
    multiple=True,
    shell_complete=completion.SIDES,
    help="A side that goes on. The others are emptied.",
)
@_reading
@options.battle
def onward(sources: tuple[str, ...], battle: str | None, as_json: bool, **how: Any) -> None:
    """Go on to the next fight of the same battle."""
    show.report(referee(battle).onward(*sources, **how), as_json)


@command("options", "--opponent Abbey", '--together --opponent ""', "--rules bx --without call")
@_ways
@options.battle
def set_options(battle: str | None, without: tuple[str, ...], as_json: bool, **ways: Any) -> None:
    """Change how the battle is played: its rulebooks, solo, a GM, units."""
    if not without and all(value in (None, ()) for value in ways.values()):
        raise Invalid(
            "Say what to change: --rules, --without, --together, --gm, --secret or --opponent."
        )
    show.report(referee(battle).options(without=words(without), **ways), as_json)


@command("battles", "")
def battles(as_json: bool) -> None:
    """List the saved battles."""
    saved = store().battles()
    if as_json:
        return screen.as_json({"battles": [each._asdict() for each in saved]})
    if not saved:
        say("No battles yet. Begin one with: morale new NAME FILE")
    table(
        [
            each.name,
            text.counted(each.entries, "action"),
            time.strftime("%Y-%m-%d %H:%M", time.localtime(each.played)),
            "current" if each.current else "",
        ]
        for each in saved
    )


@command("use", "raid")
@click.argument("name", shell_complete=completion.BATTLES)
def use(name: str, as_json: bool) -> None:
    """Return to a saved battle."""
    battle = referee(name)
    store().use(name)
    _opening(battle, as_json)


@command("rename", '"The abbey"')
@click.argument("name")
@options.battle
def rename(name: str, battle: str | None, as_json: bool) -> None:
    """Give the battle another name."""
    playing = referee(battle)
    playing.rename(name)
    screen.as_json({"name": playing.name}) if as_json else say(f"It is now {playing.name}.")


@command("delete", "raid")
@click.argument("name", shell_complete=completion.BATTLES)
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(name: str, yes: bool, as_json: bool) -> None:
    """Delete a battle for good."""
    name = store().find(name)
    if options.on_a_terminal() and not (yes or as_json):
        click.confirm(f"Delete {name}? This cannot be undone.", abort=True)
    store().delete(name)
    screen.as_json({"deleted": name}) if as_json else say(f"Deleted {name}.")


@command("export", "> report.md", "--format json --output raid.json")
@click.option("--format", type=click.Choice(list(FORMATS), case_sensitive=False))
@click.option("--output", "-o", type=click.Path(), metavar="FILE", help="Write to a new file.")
@click.option("--all", "every", is_flag=True, help="Every saved battle, whole, in one JSON file.")
@options.battle
def export(
    format: str | None, output: str | None, every: bool, battle: str | None, as_json: bool
) -> None:
    """A report (markdown), a roster (csv), or the whole battle (json)."""
    by_ending = (
        f for f, ending in FORMATS.items() if (output or "").lower().endswith(f".{ending}")
    )
    format = format or next(by_ending, "json" if as_json else "markdown")
    format = "json" if every else format
    data = setup.export_all(store()) if every else referee(battle).export(format)
    if output:
        files.write(output, data, replace=False)
        screen.as_json({"wrote": output}) if as_json else say(f"Wrote {output}.")
    elif as_json and format != "json":
        screen.as_json({format: data.decode("utf-8-sig")})
    else:
        click.echo(data, nl=False)


@command("import", "raid.json", 'raid.json --name "Raid, again"')
@click.argument("file", type=_SOURCE)
@click.option("--name", metavar="NAME", help="Save it under another name.")
def restore(file: str, name: str | None, as_json: bool) -> None:
    """Restore a battle that was exported as JSON."""
    data = files.read(file, limits.ROSTER_BYTES, goes_on=OPENING)
    _opening(setup.restore(data, name, store(), save=True), as_json)


@command("rescue", "", "--output saved")
@click.option("--output", "-o", default="rescued", metavar="FOLDER", help="Default: rescued.")
def rescue(output: str, as_json: bool) -> None:
    """Write out every battle that a damaged store still holds."""
    from morale.referee.rescue import rescue

    found = rescue(store(), output)
    if as_json:
        return screen.as_json({"battles": found})
    table([each.name, each.words, each.file or ""] for each in found)
    say("", "The store was not changed. Bring a battle back with: morale import FILE")
