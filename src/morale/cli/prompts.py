"""Asking for real dice and for picks. Each answer is saved before the next question."""

import sys
from typing import Any

import click

from morale.base.refusal import Invalid
from morale.base.text import printable
from morale.battle import actions
from morale.cli import options, show
from morale.cli.screen import say, table
from morale.referee.referee import Referee
from morale.referee.reports import Report
from morale.report.question import Question
from morale.rules.steps import Face, faces_of, typed_faces


def how(dice: str | None, choose: tuple[str, ...], auto: bool, as_json: bool) -> dict[str, Any]:
    """The dice and picks of an action. With nobody to ask, picks follow the rulebook's order."""
    auto = auto or as_json or not options.on_a_terminal()
    return {"dice": options.faces(dice), "choose": options.words(choose), "auto": auto}


def see_through(referee: Referee, first: Report, auto: bool) -> Report:
    """Ask until the check is finished. Questions go to standard error, clear of any JSON."""
    report, shown = first, len(first.rulings)
    typed: list[Face] = []
    while asked := report.waiting:
        answer = actions.Answer(auto=auto, at=asked.at)
        try:
            if asked.die:
                more = " again" if asked.throws else ""
                if asked.why and not typed:
                    say(asked.why, stderr=True)
                typed = typed or typed_faces(_ask(f"{asked.who}, roll a d{asked.die}{more}"))
                answer.face = typed.pop(0)
            else:
                answer.choose = [_pick(asked)]
            report = referee.act(answer)
        except Invalid as refusal:
            say(str(refusal), stderr=True)
            typed = []
        except (KeyboardInterrupt, EOFError):
            say(stderr=True)
            raise click.Abort from None
        if report.waiting:
            show.ruling_rows(report.rulings[shown:], indent=2, stderr=True)
            shown = len(report.rulings)
    if typed:
        say(f"The check needed no more, so not used: {' '.join(map(str, typed))}", stderr=True)
    if report is not first:
        report.happened = first.happened + report.happened
    return report


def _ask(question: str) -> str:
    while True:
        click.echo(printable(f"{question}: "), nl=False, err=True)
        if not (line := sys.stdin.readline()):
            raise EOFError
        if line := line.strip(" ,;\t\r\n"):
            return line


def _pick(asked: Question) -> str:
    rolled = " and ".join(map(str, faces_of(asked.throws)))
    say(f"{asked.who} rolls {rolled}. For {asked.picker} to pick the {asked.wanted}:", stderr=True)
    numbered = {str(number): option for number, option in enumerate(asked.options, 1)}
    table(([n, each.words, each.says] for n, each in numbered.items()), indent=2, stderr=True)
    reply = _ask("Which")
    return numbered[reply].outcome if reply in numbered else reply
