"""What holds for every built-in rulebook."""

import random
from collections import Counter
from fractions import Fraction
from functools import partial
from math import sqrt
from pathlib import Path

import pytest

import morale
from morale.report.card import card
from morale.rules import shelf
from morale.rules.odds import outcome_odds
from morale.rules.steps import Ruling, Situation, faces_of, play

pytestmark = pytest.mark.parametrize("name", shelf.BUILT_IN)


def situations(book):
    score = book.main_dice.totals[len(book.main_dice.totals) // 4]
    everything = [tuple((fact, 9) for fact in book.known_facts)] * (book.kind == "score")
    return [
        Situation(temper=temper, facts=facts, score=score)
        for temper in getattr(book, "tempers", [None])
        for facts in [(), *(((fact, 1),) for fact in book.known_facts), *everything]
    ]


def test_it_is_sourced_and_explained_and_copies_to_a_file(name, cli):
    book = shelf.built_in(name)
    assert book.title
    assert book.source
    assert all(outcome.says in card(book) for outcome in book.outcomes.values())
    Path("mine.toml").write_text(cli(f"rules {name} --toml"), encoding="utf-8")
    copy = shelf.rulebook("mine.toml")
    assert copy.name == "mine"
    assert all(outcome_odds(copy, each) == outcome_odds(book, each) for each in situations(book))


def test_play_reaches_just_what_the_odds_allow_and_replays_from_its_dice(name):
    book, rng, reached = shelf.built_in(name), random.Random(1), set()
    for situation in situations(book):
        check, odds = partial(book.check, situation), outcome_odds(book, situation)
        for _ in range(60):
            ruling = play(check, partial(rng.randint, 1), lambda pick: pick.options[0])
            assert isinstance(ruling, Ruling)
            assert odds[ruling.verdict.outcome] > 0
            faces = iter(faces_of(ruling.throws))
            assert play(check, lambda _, f=faces: next(f), lambda p: p.options[0]) == ruling
            reached.add(ruling.verdict.outcome)
    assert reached == set(book.outcomes)


def every_way(check, faces=(), chance=Fraction(1)):
    """Each outcome's chance, by playing every face of every die. Unlike the odds, never scaled."""
    left = iter(faces)
    result = play(check, lambda _: next(left, None), lambda pick: pick.options[0])
    if isinstance(result, Ruling):
        return Counter({result.verdict.outcome: chance})
    sides = result.need.sides
    found = (every_way(check, (*faces, face), chance / sides) for face in range(1, sides + 1))
    return sum(found, Counter())


def test_the_odds_are_those_of_playing_every_face(name):
    book = shelf.built_in(name)
    for situation in situations(book):
        if situation.facts != (("cornered", 1),):  # which has no last face; see test_tables
            odds = Counter(outcome_odds(book, situation))
            assert odds == every_way(partial(book.check, situation))


def test_the_computers_dice_are_fair(name):
    book = shelf.built_in(name)
    scenes = {
        "table": [{"temper": temper} for temper in getattr(book, "tempers", [])],
        "chart": [{"when": [column]} for column in getattr(book, "columns", [])[1:3]],
        "score": [
            {} if getattr(book, "row", 0) else {"score": {"d6": 4, "2d6": 7}.get(book.dice, 30)}
        ],
    }[book.kind]
    rounds, figures = (1500, 1) if name == "bx-reaction" else (6 // len(scenes), 2000)
    for number, scene in enumerate(scenes):
        seen = Counter()
        for seed in range(rounds):
            seen += morale.roll(figures, rules=name, seed=10 * number + seed, **scene).totals
        for result, chance in morale.odds(rules=name, **scene).items():
            mean = seen.total() * chance
            assert abs(seen[result] - mean) <= 4 * sqrt(mean * (1 - chance)), (scene, result)
