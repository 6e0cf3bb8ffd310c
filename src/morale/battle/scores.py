"""A morale score with a condition, such as `7 (9 with king)`."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from morale.base.text import folded, slug
from morale.battle.figure import Figure
from morale.battle.state import Battle

_OTHER_SCORE = re.compile(r"(?<![\d+-])(\d{1,3})%? (?!to \d|or \d)([^\W\d][^,;()]*)")
_COMPANY = re.compile(
    r"(?:(?P<without>without)|with|(?:when |if |while )?(?:led|accompanied) by)"
    r" (?P<who>.+?)(?: present)?"
    r"|(?:when|if|while) (?P<there>.+?) (?:is |are )?(?:present|alive|lives)"
)
_SMALL_WORDS = {"a", "an", "the", "their", "its", "his", "her"}

Words = frozenset[str]


class Condition(NamedTuple):
    score: int
    words: str
    company: tuple[Words, ...] = ()  # any one of these names the figure that is meant
    without: bool = False

    @property
    def fact(self) -> str:
        return slug(self.words)


@lru_cache(maxsize=256)
def _conditions(note: str) -> list[Condition]:
    after_the_score, found = re.sub(r"^\D*\d+", "", folded(note)), []
    for score, words in _OTHER_SCORE.findall(after_the_score):
        words = words.strip(" .")
        if company := _COMPANY.fullmatch(words):
            names = re.split(" or |/", company["who"] or company["there"])
            found.append(
                Condition(int(score), words, (*map(_words, names),), bool(company["without"]))
            )
        else:
            found.append(Condition(int(score), words))
    return found


def _words(text: str) -> Words:
    """The king's guard is not the king."""
    words = set(re.findall(r"\w+", re.sub(r"\b(\w+)['’]s\b", r"\1_s", text))) - _SMALL_WORDS
    return frozenset(word.removesuffix("s") for word in words)


class Scores:
    """Of one battle as it stands."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self._fitting: dict[tuple[int, tuple[Words, ...]], tuple[list[int], list[int]]] = {}

    def morale(self, figure: Figure, declared: Collection[str] = ()) -> int | None:
        """The first other score whose condition holds, or else the figure's own."""
        for condition in self._of(figure):
            there, fighting = self._company(figure, condition)
            holds = fighting != condition.without if there else condition.fact in declared
            if holds:
                return condition.score
        return figure.morale

    def to_declare(self, figure: Figure) -> Iterator[Condition]:
        """Its conditions whose words fit no figure of the side, so that only players can know."""
        return (each for each in self._of(figure) if not self._company(figure, each)[0])

    def _of(self, figure: Figure) -> list[Condition]:
        return _conditions(figure.morale_note) if figure.morale_note else []

    def _company(self, figure: Figure, condition: Condition) -> tuple[bool, bool]:
        """Whether the words fit a figure of the side, and whether another such is fighting."""
        side, names = figure.side, [name for name in condition.company if name]
        if (key := (side, condition.company)) not in self._fitting:
            fits = [f for f, words in self._known.get(side, ()) if any(n <= words for n in names)]
            fighting = [f.id for f in fits if f.state == "fighting" and f.side == side]
            self._fitting[key] = [f.id for f in fits], fighting
        everyone, fighting = self._fitting[key]
        return bool(everyone), any(id != figure.id for id in fighting[:2])

    @cached_property
    def _known(self) -> dict[int, list[tuple[Figure, Words]]]:
        """Each side's figures, those who went over too, with the words that they answer to."""
        battle = self.battle
        known: dict[int, list[tuple[Figure, Words]]] = {}
        for figure in battle.figures.values():
            leads = "leader" if figure.role == "leader" or figure.left_leading else ""
            band = battle.bands[figure.left_band or figure.band].name
            words = _words(folded(f"{figure.name} {band} {leads}"))
            for side in {figure.side, battle.home(figure), figure.left_leading or figure.side}:
                known.setdefault(side, []).append((figure, words))
        return known
