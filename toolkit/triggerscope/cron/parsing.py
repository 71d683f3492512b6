"""Splits Quartz and Glue expressions into fields, and explains why one is refused."""

import re
from typing import NamedTuple

from triggerscope.cron.fields import DAY, HOUR, MINUTE, MONTH, SECOND, WEEKDAY, WEEKDAY_NAMES, YEAR, Field, read_field

MAX_LENGTH = 1000

_UNITS = (SECOND, MINUTE, HOUR, DAY, MONTH, WEEKDAY, YEAR)
_TOKEN = re.compile(r"[^ \t]+")
_JAVA_BLANKS = "".join(map(chr, range(33)))
_GLUE_WRAPPER = re.compile(r"cron\((.*)\)", re.DOTALL | re.IGNORECASE)
_GLUE_YEARS = range(1970, 2200)
_UNIX_WEEKDAY = re.compile(r"(?<![/#0-9])[0-7](?![0-9])")
_UNIX_SHORTHANDS = {
    "@HOURLY": "0 * * * *",
    "@DAILY": "0 0 * * *",
    "@WEEKLY": "0 0 * * 0",
    "@MONTHLY": "0 0 1 * *",
    "@YEARLY": "0 0 1 1 *",
}


class Expression(NamedTuple):
    """The seven fields of a valid expression, and any text after them."""

    second: Field
    minute: Field
    hour: Field
    day: Field
    month: Field
    weekday: Field
    year: Field
    surplus: str


def parse_quartz(text: str) -> Expression:
    """Parse `second minute hour day-of-month month day-of-week [year]`."""
    tokens = _tokens(text)
    if len(tokens) == 5:
        raise ValueError(_unix_advice(tokens, is_glue=False))
    if len(tokens) < 6:
        raise ValueError(
            "Quartz needs 6 or 7 fields (second minute hour day-of-month month day-of-week [year]), "
            f"but this has {len(tokens)}"
        )
    return _read(tokens)


def parse_glue(text: str) -> Expression:
    """Parse `minute hour day-of-month month day-of-week year`, with or without `cron(...)` around it."""
    wrapped = _GLUE_WRAPPER.fullmatch(text.strip())
    tokens = _tokens(wrapped[1] if wrapped else text)
    if len(tokens) == 5:
        raise ValueError(_unix_advice(tokens, is_glue=True))
    if len(tokens) != 6:
        raise ValueError(
            f"Glue needs 6 fields, cron(minute hour day-of-month month day-of-week year), but this has {len(tokens)}"
        )
    if tokens[5] == "?":
        raise ValueError("the last field is the year, which cannot be ?; unlike Quartz, Glue starts with the minute")
    expression = _read(["0", *tokens])
    if not all(year in _GLUE_YEARS for year in expression.year.values):
        raise ValueError(f"the year field {tokens[5]!r} is invalid: years run from 1970 to 2199")
    return expression


def check_length(text: str) -> None:
    """Refuse an oversized expression before it is parsed or cached."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"the expression has {len(text):,} characters; the limit is {MAX_LENGTH:,}")


def _tokens(text: str) -> list[str]:
    tokens = [token.strip(_JAVA_BLANKS) for token in _TOKEN.findall(text.upper())]
    if len(tokens) == 1 and tokens[0] in _UNIX_SHORTHANDS:
        return _UNIX_SHORTHANDS[tokens[0]].split()
    if len(tokens) < 6 and "\N{NO-BREAK SPACE}" in text:
        raise ValueError("it holds a non-breaking space, which does not separate fields; type a plain space")
    return tokens


def _read(tokens: list[str]) -> Expression:
    second, minute, hour, day, month, weekday, year = map(read_field, _UNITS, [*tokens, "*"])
    if day.is_unspecified and weekday.is_unspecified:
        raise ValueError("only one of day-of-month and day-of-week can be ?; write * in the other for every day")
    if not day.is_unspecified and not weekday.is_unspecified:
        if "*" not in (day.text, weekday.text):
            raise ValueError("day-of-month and day-of-week cannot both be given; write ? in one of them")
        spare = weekday if weekday.text == "*" else day
        raise ValueError(f"one of the two day fields must be ?; write ? instead of * for the {spare.unit.name}")
    return Expression(second, minute, hour, day, month, weekday, year, " ".join(tokens[7:]))


def _unix_advice(tokens: list[str], *, is_glue: bool) -> str:
    needs = "Glue needs six, ending with the year" if is_glue else "Quartz needs six or seven, starting with seconds"
    cause = f"five fields is Unix cron, and {needs}"
    minute, hour, day, month, weekday = tokens
    # A ? shows that the writer already counts weekdays as Quartz does.
    if "?" not in (day, weekday):
        if weekday == "*":
            weekday = "?"
        elif day == "*":
            day, weekday = "?", _unix_weekdays(weekday)
    fields = [minute, hour, day, month, weekday]
    try:
        equivalent = _read(["0", *fields])
    except ValueError:
        return cause
    if equivalent.weekday.quirks:
        return cause
    written = " ".join(fields)
    return f"{cause}: write " + (f"`cron({written} *)`" if is_glue else f"`0 {written}`")


def _unix_weekdays(text: str) -> str:
    """Unix counts from Sunday = 0, and takes 7 for Sunday too."""
    if "/" in text:
        return _UNIX_WEEKDAY.sub(lambda digit: str(int(digit[0]) % 7 + 1), text.replace("0-7", "0-6"))
    return _UNIX_WEEKDAY.sub(lambda digit: WEEKDAY_NAMES[int(digit[0]) % 7][:3].upper(), text.replace("0-7", "0-6"))
