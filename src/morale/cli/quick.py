"""Commands that need no battle: demo, roll, odds and rules."""

from typing import Any

import click

from morale.base import files, limits
from morale.base.refusal import Invalid, at
from morale.base.text import whole
from morale.battle.actions import DiceOptions
from morale.cli import completion, options, prompts, screen, show
from morale.cli.options import command, words
from morale.cli.saved import referee
from morale.cli.screen import heading, say, table
from morale.referee.quick import LikeFigures, Quick
from morale.report import rulings
from morale.rules import shelf

_like_figures = options.several(
    click.argument("count", metavar="[N]", required=False),
    click.option(
        "--rules", metavar="NAME|FILE", shell_complete=completion.RULES, help="Default: fff-c."
    ),
    click.option(
        "--temper", metavar="T", shell_complete=completion.TEMPERS, help="Default: normal."
    ),
    options.when,
    options.modifiers,
    click.option(
        "--score", type=click.IntRange(1, limits.NUMBER), metavar="N", help="The morale score."
    ),
    click.option("--hd", metavar="HD", help="Hit dice, where they give the score."),
)


def _quick(count: str | None, rules: str | None, **figure: Any) -> Quick:
    if count and count[0] in "+-":
        raise Invalid(f"{count} is not a number of figures. For a modifier, write --with {count}.")
    with at("The number of figures"):
        number = whole(count or "1", 1, limits.FIGURES)
    figure |= {key: words(figure[key]) for key in ("when", "modifiers")}
    return Quick(shelf.rulebook(rules or shelf.DEFAULTS[0]), LikeFigures(count=number, **figure))


@command("roll", "3 --temper panicked", '2 --rules hirelings --when wounded --dice "4 5"')
@_like_figures
@click.option("--together", is_flag=True, help="They are one band, and make one roll.")
@options.dice
@options.picks
def roll(
    dice: str | None,
    seed: int | None,
    choose: tuple[str, ...],
    auto: bool,
    as_json: bool,
    **who: Any,
) -> None:
    """Check N figures, and save nothing."""
    how, quick = DiceOptions(**prompts.how(dice, choose, auto, as_json)), _quick(**who)
    done = prompts.see_through(*quick.roll(how, seed), how.auto)
    if as_json:
        return screen.as_json({"rulings": rulings.as_json(done.rulings), "totals": done.totals})
    show.ruled(done.rulings)
    _hint(quick)


def _hint(quick: Quick) -> None:
    if quick.book.kind == "chart" and not quick.situation.facts:
        say("", f"Name the conditions that hold with --when: {', '.join(quick.book.known_facts)}.")


@command("odds", "--temper shaken --when must-charge", "--side Vikings")
@_like_figures
@click.option(
    "--side", metavar="SIDE", shell_complete=completion.SIDES, help="A call on this side, now."
)
@options.battle
def odds(side: str | None, battle: str | None, as_json: bool, **who: Any) -> None:
    """Exact odds for one figure, for N, or for a call on a side."""
    if side is not None:
        when = words(who.pop("when"))
        if any(who.values()):
            raise Invalid(
                "With --side, the battle gives the figures and the rules. Only --when fits."
            )
        band = referee(battle).odds(side, when)
        return screen.as_json(band.json()) if as_json else show.band_odds(band)
    if battle is not None:
        raise Invalid("For odds in a battle, name the --side.")
    quick = _quick(**who)
    band, alone = quick.band_odds(), who["count"] is None
    if as_json:
        return screen.as_json(quick.odds().json() | ({} if alone else band.json()))
    show.odds(quick.odds()) if band.figures == 1 else show.band_odds(band)
    _hint(quick)


@command("rules", "", "fff-c --toml > mine.toml", "mine.toml --card mine.html")
@click.argument("name", metavar="[NAME|FILE]", required=False, shell_complete=completion.RULES)
@click.option("--toml", is_flag=True, help="Print the rulebook's file, to copy and edit.")
@click.option("--card", type=click.Path(), metavar="FILE.html", help="Write a card to print.")
def rules(name: str | None, toml: bool, card: str | None, as_json: bool) -> None:
    """List the rulebooks; or show, check, copy or print one."""
    from morale.report.reference import sections

    about = ("name", "kind", "title", "source")
    if name is None:
        if toml or card:
            raise Invalid("Name the rulebook, as in: morale rules fff-c --toml")
        books = [shelf.built_in(each) for each in shelf.BUILT_IN]
        if as_json:
            return screen.as_json({"rules": [{k: getattr(b, k) for k in about} for b in books]})
        return table([[b.name, b.kind, b.title] for b in books], ["name", "kind", "what it is"])
    book = shelf.rulebook(name)
    if card:
        from morale.report.card import card as printed

        if not card.lower().endswith((".html", ".htm")):
            raise Invalid(f"A card is a web page. End its name in .html, as in {book.name}.html.")
        files.write(card, printed(book).encode())
    if as_json:
        tables = [section._asdict() for section in sections(book)]
        screen.as_json(
            {k: getattr(book, k) for k in about} | {"toml": book.text, "sections": tables}
        )
    elif toml:
        click.echo(book.text.encode(), nl=False)
    elif card:
        say(f"Wrote {card}. Open it in a browser to print it.")
    else:
        heading(f"{book.name}: {book.title}" if book.title else book.name)
        for section in sections(book):
            say()
            heading(section.title)
            table(section.rows, section.head, indent=2)
            table(([note] for note in section.notes), indent=2)
        say("", f"Source: {book.source or 'not given'}.", "No faults found in this rulebook.")


@command("demo", "")
def demo(as_json: bool) -> None:
    """The abbey raid, played and explained. Saves nothing."""
    import morale

    raid = morale.new_battle("The abbey raid", morale.SAMPLE)
    contact = raid.status()
    blows = [raid.hit("Viking 1,2,5,6,8,11,14", 3), raid.down("3 Peasant"), raid.next()]
    called = raid.call("Vikings", dice=[6, 6, 6, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2])
    if as_json:
        return screen.as_json(called.json())
    show.status(contact)
    say(
        "",
        "Sigurd has hired 15 Vikings to sack an abbey. Nobody knows how loyal they are, and nobody "
        "will until the abbey's player calls on them, which can be done once. A call at contact "
        "would move only the very worst, so the abbey waits.",
        "",
        *(f"  {words}" for blow in blows for words in blow.happened),
        "",
        "Now many Vikings are wounded, and they are still outnumbered. Each rolls a die.",
        "",
    )
    show.report(called)
    say("", "To play from your phones: morale serve --lan", "For one quick check: morale roll")
