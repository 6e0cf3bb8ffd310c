"""What the page's forms and other programs send, turned into what the referee takes."""

import secrets

from msgspec import Struct, field

from morale.base.refusal import at
from morale.battle import actions
from morale.referee.quick import LikeFigures
from morale.referee.rosters import Rosters
from morale.referee.setup import SetUp
from morale.roster.sources import Roster
from morale.rules import shelf
from morale.rules.book import Rulebook
from morale.rules.steps import Face, typed_faces


class Form(Struct, kw_only=True, forbid_unknown_fields=True):
    id: str | None = None  # as an action's


class Upload(Struct, forbid_unknown_fields=True):
    name: str
    data: bytes


class RostersForm(Form, kw_only=True):
    rows: list[dict[str, str]] = []
    paste: str = ""
    files: list[Upload] = []
    side: str = ""
    picks: str | list[str] = []  # or one to a line
    encoding: str = ""
    fixes: dict[int, dict[str, str]] = {}

    def rosters(self) -> Rosters:
        files = [Roster(each.data, each.name) for each in self.files]
        if self.paste.strip():
            files.append(Roster(self.paste.encode("utf-8-sig")))
        lines = self.picks.splitlines() if isinstance(self.picks, str) else self.picks
        picks = [line for line in lines if line.strip()]
        side, encoding = self.side.strip() or None, self.encoding or None
        return Rosters(files, self.rows, side, picks, encoding, self.fixes)


class SetUpForm(RostersForm, kw_only=True):
    name: str = ""
    sample: bool | str = False
    last: str | None = field(default=None, name="from")
    rules: list[str] = []
    rule_files: list[Upload] = []
    without: list[str] = []
    together: bool | None = None
    gm: bool | None = None
    secret: bool | None = None
    opponent: str | None = None

    def set_up(self) -> SetUp:
        return SetUp(
            name=self.name.strip() or None,
            rosters=self.rosters(),
            id=self.id,
            sample="raid" if self.sample is True else self.sample or None,
            last=self.last,
            rules=_rulebooks(self.rules, self.rule_files),
            without=self.without,
            together=self.together,
            gm=self.gm,
            secret=self.secret,
            opponent=self.opponent and self.opponent.strip(),
        )


class OptionsForm(Form, kw_only=True):
    rules: list[str] = []
    rule_files: list[Upload] = []
    without: list[str] = []
    together: bool | None = None
    gm: bool | None = None
    secret: bool | None = None
    opponent: str | None = None

    def action(self) -> actions.SetOptions:
        books = _rulebooks(self.rules, self.rule_files)
        rules: list[actions.Rules] = [actions.RulebookText(b.name, b.text) for b in books]
        ways = self.together, self.gm, self.opponent
        return actions.SetOptions(*ways, rules, self.without, self.secret, id=self.id)


def _rulebooks(names: list[str], uploads: list[Upload]) -> list[Rulebook]:
    """Built-in ones by name only: a request never names a file on this computer."""
    with at("", "rule_files"):
        own = [shelf.from_bytes(each.name, each.data) for each in uploads]
    replaced = {book.serves_as for book in own} - {"neither"}
    chosen = (shelf.built_in(name) for name in names if name)
    return own + [book for book in chosen if book.serves_as not in replaced]


class QuickForm(LikeFigures, kw_only=True):
    id: str | None = None
    rules: str | None = None
    dice: str | list[Face] = ""
    # To answer a pick, the page asks again with the same seed, so nothing need be kept here.
    seed: int = field(default_factory=lambda: secrets.randbits(52))
    choose: list[str] = []

    def dice_options(self, auto: bool) -> actions.DiceOptions:
        dice = typed_faces(self.dice) if isinstance(self.dice, str) else self.dice
        return actions.DiceOptions(dice=dice or "computer", choose=self.choose, auto=auto)
