"""Which figures a player means: `Viking 8`, `viking 1-4,8`, `3 peasant`, a band, a side, a role."""

import re
from collections.abc import Collection, Iterable

from morale.base import limits, text
from morale.base.refusal import Ambiguous, Illegal, Invalid
from morale.base.text import counted, folded, listed, quoted, unknown
from morale.battle.command import first_to_fall
from morale.battle.figure import Figure
from morale.battle.state import Battle

Who = str | list[int]
"""Words as a player types them, or figures' ids."""

Meanings = dict[str, list[Figure]]
"""What some words could mean, each under the words that mean it alone."""

_RUN = r"(\d{1,9})(?: ?- ?(\d{1,9}))?"


def find(battle: Battle, who: Who) -> list[Figure]:
    """The figures, in roster order."""
    ids = {f.id for f in _Index(battle).find(who)} if isinstance(who, str) else set(who)
    if missing := ids - battle.figures.keys():
        raise Illegal(f"There is no figure with id {min(missing)} in the battle.")
    if not ids:
        raise Invalid("No figure is named. Name one, a band or a side.")
    return battle.these(sorted(ids))


def singled_out(battle: Battle, who: Who) -> set[int]:
    """Those who are named one by one or by number, rather than as part of a band or a side."""
    if not isinstance(who, str):
        return set(who)
    index = _Index(battle)
    index.find(who)
    return index.singled_out


def so_many(battle: Battle, figures: list[Figure], count: int, name: str) -> list[Figure]:
    standing = first_to_fall(battle, figures)
    if count > len(standing):
        raise Illegal(
            f"{name} has {counted(len(standing), 'figure')} still in the fight, not {count}."
        )
    return standing[:count]


def find_commander(figures: Collection[Figure], side: int, words: str) -> Figure:
    """One figure of the side, by its name."""
    wanted = folded(words).replace(" ", "")
    named = [figure for figure in figures if folded(figure.name).replace(" ", "") == wanted]
    # A name that the other side has too was given a number when it joined.
    alike = [f for f in figures if f.side == side and folded(numbered(f.name)[0]) == folded(words)]
    if len(found := [figure for figure in named if figure.side == side] or alike) == 1:
        return found[0]
    if found:
        choices = name_ranges(figure.name for figure in found)
        raise Ambiguous(f"{quoted(words)} could mean any of {choices}. Name one.", "commander")
    if named:
        raise Illegal(f"{named[0].name} is of another side, so cannot command here.", "commander")
    raise unknown("commander", words, (figure.name for figure in figures if figure.side == side))


def find_side(battle: Battle, words: str) -> int:
    sides = {battle.side_names[side]: side for side in battle.sides()}
    return sides[text.one_of("side", words, sides)]


def numbered(name: str) -> tuple[str, int | None]:
    """`Viking 8` as `Viking` and 8."""
    match = re.fullmatch(r"(.+) (\d{1,9})", name)
    return (match[1], int(match[2])) if match else (name, None)


class _Index:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.spaced: dict[str, Meanings] = {}
        self.squeezed: dict[str, Meanings] = {}
        self.spellings: dict[str, None] = {}
        self.singled_out: set[int] = set()
        self.roles: dict[str, list[Figure]] = {}
        self.stems: dict[str, list[Figure]] = {}  # Warrior 1-5, in a band of another name
        for figure in battle.figures.values():
            side_name, band_name = battle.side_names[figure.side], battle.bands[figure.band].name
            side, band = f"{side_name}/", f"{side_name}/{band_name}"
            self._add(figure, side, [side_name, side])
            self._add(figure, band, [band_name, band])
            for role in (figure.role, side + figure.role):
                self.roles.setdefault(text.slug(role), []).append(figure)
            self.stems.setdefault(folded(numbered(figure.name)[0]), []).append(figure)
            alone = figure.name if numbered(figure.name)[1] is not None else f"{figure.name} 1"
            # Where a figure has its band's name, side/name is the way to say the band.
            sided = [] if figure.name == band_name else [side + figure.name]
            self._add(figure, alone, [figure.name, *sided])
        for figure in battle.figures.values():
            # The first of a name keeps it bare, and answers to number 1 as well.
            first = f"{figure.name} 1"
            if numbered(figure.name)[1] is None and folded(first) not in self.spaced:
                self._add(figure, first, [first], suggest=False)

    def _add(self, figure: Figure, alone: str, spellings: list[str], suggest: bool = True) -> None:
        if suggest:
            self.spellings[spellings[0]] = None
        for spelling in map(folded, spellings):
            for index, key in ((self.spaced, spelling), (self.squeezed, spelling.replace(" ", ""))):
                index.setdefault(key, {}).setdefault(alone, []).append(figure)

    def find(self, words: str) -> list[Figure]:
        words = text.tidy(text.within(words, limits.NOTE, "A list of figures"))
        if found := self._whole(words):
            return found
        figures: dict[int, Figure] = {}
        for part in dict.fromkeys(filter(None, _parts(words))):
            figures |= {figure.id: figure for figure in self._part(part)}
        return list(figures.values())

    def _whole(self, words: str) -> list[Figure]:
        key = folded(words)
        meanings = self.spaced.get(key) or self.squeezed.get(key.replace(" ", ""), {})
        distinct = {tuple(f.id for f in figures): alone for alone, figures in meanings.items()}
        if len(distinct) > 1:
            choices = (
                f'"{alone}" ({counted(len(ids), "figure")})' for ids, alone in distinct.items()
            )
            raise Ambiguous(f"{quoted(words)} could mean {listed(choices, 'or')}. Say which.")
        found = next(iter(meanings.values()), [])
        if len(found) == 1:
            self.singled_out.add(found[0].id)
        return found

    def _plural(self, words: str) -> list[Figure]:
        """In `3 vikings` the band Viking is meant, even if its side is named Vikings."""
        only_a_side = all(alone.endswith("/") for alone in self.spaced.get(folded(words), ()))
        return self._whole(words[:-1]) if only_a_side and words[-1:] in ("s", "S") else []

    def _of_a_kind(self, words: str) -> list[Figure]:
        """All who have this role, or this name before their number."""
        key, role = folded(words), text.slug(words).removesuffix("s")
        return (
            self.roles.get(role) or self.stems.get(key) or self.stems.get(key.removesuffix("s"), [])
        )

    def _part(self, words: str) -> list[Figure]:
        if len(words) > 3 * limits.NAME:
            raise unknown("figure, band or side", words, self.spellings)
        if found := self._whole(words):
            return found
        run = re.search(r"(?<!\d)(\d{1,9}) ?- ?(\d{1,9})$", text.dashed(words))
        if run and run.start():
            stem, (low, high) = words[: run.start()].strip(), sorted(map(int, run.groups()))
            return [figure for n in range(low, high + 1) for figure in self._part(f"{stem} {n}")]
        if found := self._plural(words) or self._of_a_kind(words):
            return found
        some = re.fullmatch(r"(\d{1,9}) ?(\D.*)", words)
        if some and (
            found := self._plural(some[2]) or self._whole(some[2]) or self._of_a_kind(some[2])
        ):
            return so_many(self.battle, found, int(some[1]), some[2])
        if whose := re.fullmatch(r"followers of (.+)|(.+)['’]s followers", words, re.IGNORECASE):
            ids = {figure.id for figure in self._part(whose[1] or whose[2])}
            if found := [f for f in self.battle.figures.values() if f.commander in ids]:
                return found
            raise Illegal(f"{whose[1] or whose[2]} has no followers.")
        raise unknown("figure, band or side", words, self.spellings)


def _parts(words: str) -> Iterable[str]:
    """`viking 1-4,8` as `viking 1-4` and `viking 8`."""
    stem = ""
    for part in map(str.strip, words.split(",")):
        if stem and re.fullmatch(_RUN, text.dashed(part)):
            yield f"{stem} {part}"
        else:
            stem = part[: len(text.dashed(part).rstrip("0123456789- "))]
            yield part


def name_ranges(names: Iterable[str], most: int = 12) -> str:
    """Many names in few words: `Sigurd, Viking 1-4,8`."""
    runs: dict[tuple[str, bool], list[list[int]]] = {}
    for name in dict.fromkeys(names):
        stem, number = numbered(name)
        if number is None or name != f"{stem} {number}":
            runs[name, False] = []
        elif (run := runs.setdefault((stem, True), [])) and run[-1][1] + 1 == number:
            run[-1][1] = number
        else:
            run.append([number, number])
    parts = [
        f"{stem} {','.join(str(a) if a == b else f'{a}-{b}' for a, b in run)}".rstrip()
        for (stem, _), run in runs.items()
    ]
    return ", ".join(parts) if len(parts) <= most else listed(parts, most=most)
