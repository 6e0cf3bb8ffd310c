"""msgspec's complaints about the shape of a value, in words that need no programming."""

import re

from morale.base.refusal import Invalid

_PLAIN = {
    "`str`": "words in quotes",
    "`int`": "a whole number",
    "`float`": "a decimal",
    "`bool`": "true or false",
    "`array`": "a list in [ ]",
    "`object`": "a table in { }",
    "`null`": "nothing",
    "`bytes`": "a file",
    " >= ": " of at least ",
    " <= ": " of at most ",
    "length of": "length",
    "Object missing required field": "It needs",
    "Object contains unknown field": "There is no use for",
    "Invalid enum value": "There is no choice",
    "`": '"',
}


def plainly(error: Exception) -> Invalid:
    """The refusal, which names the field if the error does."""
    message, _, path = str(error).partition(" - at `")
    message = re.sub(r"matching regex .*", "on one line, with no control characters", message)
    message = re.sub(r"`(\w+) \| (\w+)[^`]*`", r"`\1` or `\2`", message.replace(" | null", ""))
    for jargon, words in _PLAIN.items():
        message = message.replace(jargon, words)
    field = re.search(r"\$\.(\w+)", path)
    return Invalid(f"{field[1]}: {message}.", field[1]) if field else Invalid(f"{message}.")
