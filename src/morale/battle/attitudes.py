"""What is known of a hireling's attitude, and what a test adds to that."""

from collections.abc import Sequence
from itertools import chain

from morale.base.text import listed
from morale.battle import events as ev
from morale.battle.draft import effects
from morale.battle.figure import Figure
from morale.battle.situations import Situations
from morale.battle.state import Battle
from morale.rules import modifiers, shelf
from morale.rules.chart import Chart
from morale.rules.steps import Ruling, Situation


def terms_of_hire(battle: Battle, rolls: Sequence[ev.GroupRoll]) -> tuple[ev.Effect, ...]:
    """The leaders' modifiers at a hireling's first test stay with it."""
    situations = Situations(battle)
    books = ((id, battle.books[roll.book]) for roll in rolls for id in roll.figures)
    charts = {id: book for id, book in books if isinstance(book, Chart)}

    def hire(figure: Figure) -> None:
        figure.terms = situations.terms(charts[figure.id], figure)

    return effects(battle.these(charts), hire)


def learn(figure: Figure, chart: Chart, was: Situation, ruling: Ruling, fight: int) -> None:
    """An open test shows the face. A secret one keeps the faces that would have done the same."""
    outcome, before = ruling.verdict.outcome, chart.faces(was)
    if ruling.throws:
        figure.attitude, figure.may_be = sum(ruling.throws[-1].faces), None
    elif (alike := chart.faces_giving(outcome, was)) != before:
        figure.may_be = alike
    else:
        return
    facts = [chart.fact_words(name) for name, _ in was.facts if name in chart.columns]
    when = f" ({listed(facts)})" if facts else ""
    figure.deeds = [*figure.deeds, f"{chart.words(outcome)}{when} in fight {fight}"]


def attitude_chart(battle: Battle) -> Chart:
    """The one whose words describe attitudes: the call's, or any other that could test them."""
    call = battle.books.serving("call")
    books = chain(
        [battle.books[call]] if call else (), battle.books, map(shelf.built_in, ["hirelings"])
    )
    return next(book for book in books if isinstance(book, Chart))


def known(situations: Situations, chart: Chart, figure: Figure) -> tuple[list[int], str]:
    """The faces that it may be, and what they come to in words on its terms as they stand."""
    faces = chart.faces(Situation(attitude=figure.attitude, may_be=(*(figure.may_be or ()),)))
    if not (figure.attitude or figure.may_be):
        return faces, ""
    items = modifiers.standing(chart, figure.modifiers, [situations.terms(chart, figure)])
    return faces, chart.attitude_of(faces, items)
