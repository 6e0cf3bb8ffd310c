"""Commands that read rosters, and begin, keep and end battles."""

import os
import time
from typing import Any

import click
from msgspec.structs import asdict

from morale import archive, files, text
from morale.battle import actions
from morale.battle.muster import muster
from morale.beginning import begin, books_for, survivors
from morale.cli import options, screen, show
from morale.cli.options import command, referee, store
from morale.cli.screen import say, table
from morale.referee import Referee
from morale.refusal import Illegal, Invalid
from morale.report.status import shown
from morale.roster.sources import Reading, read_files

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
    shell_complete=options.RULES,
    help="A rulebook, in place of the usual one of its kind.",
)
_ways = options.several(
    click.option("--together/--no-together", default=None, help="Bands check as whole units."),
    click.option("--gm/--no-gm", default=None, help="The host makes the GM's picks."),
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
    reading, books = read_files([source], **how), books_for(rules)
    mustered = muster(reading.rows, books, [], first_id=1)
    figures, notes = [shown(f, books) for f in mustered.figures], reading.notes + mustered.notes
    screen.as_json({"figures": figures, "notes": notes}) if as_json else show.roster(figures, notes)


@command(
    "new", "raid abbey.csv", "caves goblins.txt --rules bx", "crypt --from raid --side Vikings"
)
@click.argument("name")
@click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=_SOURCE)
@_rules
@_ways
@click.option(
    "--from",
    "last",
    metavar="BATTLE",
    shell_complete=options.BATTLES,
    help="Carry over its rulebooks, and those of --side still in the fight.",
)
@_reading
def new(
    name: str,
    sources: tuple[str, ...],
    rules: tuple[str, ...],
    last: str | None,
    as_json: bool,
    together: bool | None,
    gm: bool | None,
    opponent: str | None,
    **how: Any,
) -> None:
    """Begin a battle, and make it the current one."""
    name, ways = text.name(name), actions.Arrange(together=together, gm=gm, opponent=opponent)
    carried, earlier = Reading([], []), None
    if how["picks"] and not sources:
        raise Invalid("Name the file to --pick from.")
    if not sources and last is None and os.path.isfile(name):
        raise Invalid(f"{name} is a file. Name the battle first, as in: morale new raid {name}")
    if last is not None:
        earlier = referee(last).load().battle
        if not (side := how.pop("side")):
            raise Invalid(f"Say who fights on, with --side {text.listed(earlier.sides(), 'or')}.")
        carried = Reading(*survivors(earlier, side))
    reading = carried.then(read_files(sources, **how))
    books = books_for(rules, earlier.books if earlier else ())
    log, notes = begin(books, reading.rows, ways)
    store().create(name, log.entries)
    _opening(Referee(name, log), reading.notes + notes, as_json)


def _opening(battle: Referee, notes: list[str], as_json: bool) -> None:
    now = battle.status()
    if as_json:
        return screen.as_json(asdict(now) | {"notes": notes})
    if notes:
        say(*notes, "")
    show.status(now)


@command("add", "wolves.csv --side Raiders", 'bestiary.csv --pick "6 Goblin"')
@click.argument("source", type=_SOURCE)
@_reading
@options.battle
def add(source: str, battle: str | None, as_json: bool, **how: Any) -> None:
    """Bring more figures into the battle."""
    playing, reading = referee(battle), read_files([source], **how)
    done = playing.act(actions.Add(reading.rows))
    done.happened += reading.notes + muster(reading.rows, playing.load().battle.books, [], 1).notes
    show.report(done, as_json)


@command("options", "--opponent Abbey", '--together --opponent ""')
@_ways
@options.battle
def arrange(battle: str | None, as_json: bool, **ways: Any) -> None:
    """Change how the battle is played: solo, with a GM, or by units."""
    if all(value is None for value in ways.values()):
        raise Invalid("Say what to change: --together, --gm or --opponent.")
    show.report(referee(battle).act(actions.Arrange(**ways)), as_json)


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
@click.argument("name", shell_complete=options.BATTLES)
def use(name: str, as_json: bool) -> None:
    """Return to a saved battle."""
    battle = referee(name)
    store().use(name)
    _opening(battle, [], as_json)


@command("delete", "raid")
@click.argument("name", shell_complete=options.BATTLES)
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(name: str, yes: bool, as_json: bool) -> None:
    """Delete a battle for good."""
    name = store().find(name)
    if options.on_a_terminal() and not (yes or as_json):
        click.confirm(f"Delete {name}? This cannot be undone.", abort=True)
    store().delete(name)
    screen.as_json({"deleted": name}) if as_json else say(f"Deleted {name}.")


@command("export", "> report.md", "--format json --output raid.json")
@click.option("--format", type=click.Choice(list(archive.FORMATS), case_sensitive=False))
@click.option("--output", "-o", type=click.Path(), metavar="FILE", help="Write to a new file.")
@options.battle
def export(format: str | None, output: str | None, battle: str | None, as_json: bool) -> None:
    """A report (markdown), a roster (csv), or the whole battle (json)."""
    by_ending = (
        f for f, ending in archive.FORMATS.items() if (output or "").lower().endswith(f".{ending}")
    )
    format = format or next(by_ending, "json" if as_json else "markdown")
    data = referee(battle).export(format)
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
    name, log = archive.restore(files.read(file), name)
    try:
        store().create(name, log.entries)
    except Illegal as taken:
        raise Illegal(f"{taken} Give it with --name.") from None
    _opening(Referee(name, log), [], as_json)
