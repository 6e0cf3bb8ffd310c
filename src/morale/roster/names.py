"""Who a stat block is about, and how many, from the words that lead it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from morale.base import limits
from morale.base.text import folded
from morale.roster import labels

IN_DOUBT = "Taken from running text, so check the name and the count of"

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * n for n, word in enumerate(("twenty", "thirty", "forty", "fifty", "sixty"), 2)
}
_WORD = rf"(?:{'|'.join(_NUMBERS)})\b"
_AMOUNT = r"\d{0,2}d\d+(?: ?[+-] ?\d+)?|\d+(?:[-–]\d+)?"
_COUNT_AFTER = re.compile(rf"(.+?) ?(?:\(|\b[x×] ?|×)[x×]?({_AMOUNT})\)?")
_COUNT_BEFORE = re.compile(
    r"(?<![\w-])(?<!room )(?<!area )(?<!level )(?<!with )(?<!of )"
    rf"({_AMOUNT}|{_WORD}(?:[- ]{_WORD}| dozen)?|a dozen)(?: ?[x×])? "
    r"(?!dozen|hd\b|hit di|heads?\b|headed|feet|foot|ft\b|eye\b)(?=[^\W\d])",
    re.IGNORECASE,
)
_HEXES = re.compile(rf"\(?\b(\d\d?|{_WORD})[- ]hex(?:es)?\b\)? ?", re.IGNORECASE)
_AFTER_A_NAME = re.compile(
    r",| (?:with|who|that|which|armed|will|are|is|here|in|on|at|each|and|\w+ing)\b"
)
_OTHER_NUMBERS = re.compile(  # of a game whose labels are not known here: DF +1, AR 4,
    r"\b(?:[A-Z]{2,4}:? [+-]?|(?:Str|Dex|Int|Wis|Con|Cha|Level|Lvl):? |[A-Z][a-z]+:? [+-])\d+"
    r"(?:[,;] ?| (?=[A-Z]{2,4} [+-]?\d)).*"
)
_NAME_FIELD = re.compile(r'(?im)(?:^|[(,] ?)name ?[:=] ?"?([^"\n;]+?)(?=["\n;]|,? ?\Z)')
_UNLIKE_A_NAME = re.compile(
    r"[%=|<>{}:;@]| [-–—] |^[^\w\"'“(]|\d[+'’]|\dd\d| -\d|·|^\d+,|^(?:Page|Room|Area) \d"
)
_LONGEST_TITLE = 7  # words


class Named(NamedTuple):
    name: str
    number: str = ""  # digits, or the dice that the text leaves it to
    hexes: str = ""
    is_sure: bool = True


def from_lead(lead: str, bold: Sequence[str], heading: str, is_only_block: bool) -> Named:
    """`lead` is the text before the block's first label; `bold` is what is bold in it."""
    if fields := _NAME_FIELD.findall(lead):
        return from_title(fields[-1].strip())
    named = _nearest(lead, bold, heading, is_only_block)
    return named._replace(is_sure=named.is_sure and not _UNLIKE_A_NAME.search(named.name))


def _nearest(lead: str, bold: Sequence[str], heading: str, is_only_block: bool) -> Named:
    """The words beside it; or else a bold line, its heading, or a short line above it."""
    *above, beside = lead.split("\n")
    if any(map(str.isalpha, beside := _before_labels(beside))):
        wraps = above and beside[0].islower() and lead.endswith("(") and above[-1][-1:].isalnum()
        is_wrapped_count = above and above[-1].isdecimal()
        joined = f"{above[-1]} {beside}" if wraps or is_wrapped_count else beside
        named = from_words(joined, bold)
        if named.name and not _is_generic(named.name):
            return named
    titles = [line for line in reversed(above) if _is_title(line)]
    emphatic = [line for line in titles if line.strip(" :.") in bold and not _is_generic(line)]
    if emphatic:
        return from_title(emphatic[0])
    if heading and (is_only_block or not titles):
        counted = [named for named in map(from_words, titles[:1]) if named.number]
        return counted[0] if counted else from_title(heading)._replace(is_sure=is_only_block)
    # A word in capitals just under a name says what kind of creature it is.
    is_pair = titles[1:] and titles[1::-1] == [*filter(None, above)][-2:]
    if is_pair and titles[0].isupper() and not titles[1].isupper():
        return from_words(titles[1])._replace(is_sure=False)
    if titles:
        named = from_words(titles[0])
        return named._replace(is_sure=named.is_sure and not titles[0][0].islower())
    sentences = [
        line for line in above if any(map(str.isalpha, line)) and not labels.is_field(line)
    ]
    return from_words(sentences[-1], bold)._replace(is_sure=False) if sentences else Named("")


def from_words(words: str, bold: Sequence[str] = ()) -> Named:
    """A title such as `Goblins (6)`, or a sentence that ends with who is there."""
    words = re.sub(r"\([^()]*(?:\([^()]*\)[^()]*)*$", "", words)  # the block's own bracket
    words = re.sub(r"\{@[^}]*\}|[{}]|^\W*\d+[a-z]?[.)] ", "", words)
    words = re.sub(r"(?i)\bstat(?:s| ?block) (?:for|of) |(?<=\w) stats\W*$", "", words)
    words = " ".join(words.split()).lstrip("#>•|.,;:–—-)] ").rstrip(" :|.,;–—-[")
    size = _HEXES.search(words)
    words, hexes = (_HEXES.sub("", words).strip(" ,"), _digits(size[1])) if size else (words, "")
    phrase = re.split(r"(?<=[a-z)]{3})[.!?] |: ", words)[-1].removeprefix("and ")
    is_whole = len(words.removeprefix("and ")) == len(phrase)
    if (match := _COUNT_AFTER.fullmatch(phrase)) and _is_title(match[1]):
        return Named(match[1].strip(" ,"), match[2], hexes, is_whole)
    counts = list(_COUNT_BEFORE.finditer(phrase))
    if counts and counts[0].start() == 0 and _is_title(rest := phrase[counts[0].end() :]):
        if not counts[1:]:
            return Named(rest, _digits(counts[0][1]), hexes, not _AFTER_A_NAME.search(rest))
    elif _is_title(phrase) and not _reads_as_prose(phrase) and (is_whole or not bold):
        return Named(re.sub("^an? ", "", phrase), "", hexes, is_whole)
    if marked := [each for each in bold if each in words and any(map(str.isalpha, each))]:
        before = _COUNT_BEFORE.findall(words[: words.rfind(marked[-1]) + 1][-15:])
        inner = from_words(marked[-1])
        return Named(inner.name, inner.number or _digits("".join(before[-1:])), hexes, False)
    start = counts[-1].end() if counts else 0
    rest = phrase[start:] if counts else re.sub(r"^.*\b(?:an?|the) ", "", phrase, flags=re.I)
    name = " ".join(_AFTER_A_NAME.split(rest)[0].split()[-_LONGEST_TITLE:])
    return Named(name[: limits.NAME], _digits(counts[-1][1]) if counts else "", hexes, False)


def from_title(title: str) -> Named:
    """A heading or a name field, which is all name but for a count at either end."""
    named = from_words(title := title.replace("*", ""))
    return named if named.is_sure else Named(" ".join(title.split())[: limits.NAME])


def _before_labels(line: str) -> str:
    """`Reeve: Move 12;` without what follows the name."""
    first = next(labels.find(line), None)
    return _OTHER_NUMBERS.sub("", (line[: first.start] if first else line)[-limits.NAME * 2 :])


def _is_title(line: str) -> bool:
    is_short = len(line.split()) <= _LONGEST_TITLE and len(line) < limits.NAME // 2
    is_sentence = line.endswith((".", "!", "?", ",", ";")) or labels.is_field(line)
    return is_short and not is_sentence and any(map(str.isalpha, line))


def _reads_as_prose(phrase: str) -> bool:
    words = phrase.split()
    verbs = {"is", "are", "has", "have", "there", "here", "a", "an"} & {*words[1:]}
    return bool(verbs) or any(
        m.start() and phrase[m.end()].islower() for m in _COUNT_BEFORE.finditer(phrase)
    )


def _is_generic(words: str) -> bool:
    """A heading or a lead that could stand over any creature's numbers."""
    pattern = r"(?:\w+ )?(?:stats?|statistics|stat ?blocks?)|combat|description|attributes|details"
    return bool(re.fullmatch(pattern, words.strip(" :"), re.IGNORECASE))


def from_headings(headings: Sequence[str]) -> str:
    """The innermost that names something."""
    return next((each for each in reversed(headings) if each and not _is_generic(each)), "")


def _digits(count: str) -> str:
    words = re.findall("[a-z]{3,}", count.lower())
    number = sum(_NUMBERS.get(word, 0) for word in words)
    return str((number or 1) * 12 if "dozen" in words else number) if words else count


def of_a_kind(title: str, kind: str) -> str:
    """`Giant` under `Rat` is `Rat, Giant`; but `Giant Rat`, or `Emu` under `Ostrich (and Emu)`."""
    if not kind:
        return title
    first, *others = re.split(r" ?\(| and | or ", folded(title))
    noun = first.split(",")[0].strip(" *").removesuffix("s")
    is_whole = noun[:5] in folded(kind) or ("," not in first and folded(kind) in " ".join(others))
    return kind if is_whole else ", ".join(filter(None, [title.split(" (")[0], kind]))
