"""Reads one field of a Quartz expression, accepting and ignoring what Quartz does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache

WEEKDAY_NAMES = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)

# Quartz stores `*` and `?` as these numbers, so typing the number has the same effect.
_STAR = 99
_QUESTION_MARK = 98
_JAVA_MAX_INT = 2**31 - 1

_NUMBERS = re.compile(r"([0-9]+)(?:-([0-9]+))?(?:/([0-9]+))?(.*)", re.DOTALL)
_LAST = re.compile(r"L(?:-(?=.)([0-9]*))?(W?)")


@dataclass(frozen=True, eq=False)
class Unit:
    """What a field counts, and the values and steps it allows."""

    name: str
    low: int
    high: int
    max_step: int
    names: tuple[str, ...] = ()


SECOND = Unit("second", 0, 59, 59)
MINUTE = Unit("minute", 0, 59, 59)
HOUR = Unit("hour", 0, 23, 23)
DAY = Unit("day-of-month", 1, 31, 31)
MONTH = Unit("month", 1, 12, 12, MONTH_NAMES)
WEEKDAY = Unit("day-of-week", 1, 7, 7, WEEKDAY_NAMES)
# Quartz looks no further than a century ahead.
YEAR = Unit("year", 1970, datetime.now(UTC).year + 100, _JAVA_MAX_INT)


@dataclass(eq=False)
class Field:
    """A field as Quartz understands it. Fields are cached and shared: only `read_field` may change one."""

    unit: Unit
    text: str
    values: frozenset[int] = frozenset()
    is_unspecified: bool = False
    is_last: bool = False
    days_before_last: int = 0
    is_nearest_weekday: bool = False
    nth: int = 0
    quirks: list[tuple[str, str]] = field(default_factory=list)  # what Quartz does, and what to write instead


@lru_cache(maxsize=8192)
def read_field(unit: Unit, text: str) -> Field:
    """Parse upper-case `text`, or raise ValueError naming the field and the cause."""
    result = Field(unit, text)
    try:
        if unit in (DAY, WEEKDAY) and "L" in text and "," in text:
            raise ValueError("L cannot be part of a list; use a second schedule")
        if unit is WEEKDAY and text.count("#") > 1:
            raise ValueError("only one # is allowed; use a second schedule")
        for item in filter(None, text.split(",")):
            _read_item(result, item)
        if not (result.values or result.is_unspecified or result.is_last or unit is YEAR):
            raise ValueError(f"it names no {unit.name}")
    except ValueError as error:
        raise ValueError(f"the {unit.name} field {text!r} is invalid: {error}") from None
    if (result.is_nearest_weekday or result.nth) and len(result.values) > 1:
        symbol = "#" if result.nth else "W"
        result.quirks.append((f"With {symbol}, only the lowest day in `{text}` counts", "use one schedule per day"))
        result.values = frozenset({min(result.values)})
    return result


def _read_item(result: Field, item: str) -> None:
    if last := _LAST.fullmatch(item):
        _read_last(result, _integer(last[1] or "0"), is_nearest_weekday=bool(last[2]))
    elif "A" <= item[0] <= "Z":
        _read_names(result, item)
    elif item[0] == "?":
        if result.unit not in (DAY, WEEKDAY) or len(item) > 2:
            raise ValueError("? stands alone, and only for the day of the month or of the week")
        result.is_unspecified = True
    elif item.startswith(("*/", "/")):
        step = _checked_step(result.unit, _integer(item.partition("/")[2]))
        _add(result, _STAR, None, step)
    elif item[0] == "*":
        _add(result, _STAR, None, None)
        _ignore(result, item, item[1:])
    elif numbers := _NUMBERS.fullmatch(item):
        _read_numbers(result, numbers)
    else:
        raise ValueError(f"{item[0]!r} is not allowed")


def _read_last(result: Field, days_before: int, *, is_nearest_weekday: bool) -> None:
    if result.unit is DAY:
        if days_before > 30:
            raise ValueError("at most 30 days can be taken from L")
        result.is_last, result.days_before_last, result.is_nearest_weekday = True, days_before, is_nearest_weekday
    elif result.unit is WEEKDAY:
        result.values |= {7}
        result.quirks.append(
            ("`L` with no weekday before it means Saturday", "for the month's last Friday, say, write `6L`")
        )
    elif result.unit is YEAR or "," in result.text:
        _ignore(result, result.text, "L")
    else:
        raise ValueError("L is only for the day of the month or of the week")


def _read_names(result: Field, item: str) -> None:
    unit = result.unit
    start, rest = _named(unit, item[:3]), item[3:]
    end = None
    if rest.startswith("-"):
        end, rest = _named(unit, rest[1:4]), rest[4:]
    elif unit is WEEKDAY and rest.startswith(("#", "L")):
        _read_day_symbol(result, item, start, rest)
        return
    _add(result, start, end, None)
    spelled_out = unit.names[(end or start) - 1][3:].upper()
    if not spelled_out.startswith(rest) and not (end and rest == "/1"):
        advice = "a step works only after numbers" if "/" in rest else "names must have three letters, as in `MON-FRI`"
        _ignore(result, item, rest, advice)


def _read_numbers(result: Field, numbers: re.Match[str]) -> None:
    item, rest = numbers[0], numbers[4]
    start = _integer(numbers[1])
    end = _integer(numbers[2]) if numbers[2] else None
    step = _integer(numbers[3]) if numbers[3] else None
    if step is None and rest.startswith("/" if end is not None else ("/", "-")):
        raise ValueError(f"a number must follow {rest[0]}")
    if end is None and step is None and rest.startswith(("L", "W", "#")):
        _read_day_symbol(result, item, start, rest)
        return
    if end is None and step is not None:
        _checked_step(result.unit, step)
        if rest and len(numbers[3]) == 1:
            raise ValueError(f"{rest[0]!r} cannot follow a step")
    if end is not None and step is not None and step > result.unit.max_step:
        result.quirks.append((f"The step in `{item}` is too large to have any effect", "step the next larger field"))
    if start == _STAR and result.unit is not YEAR:
        result.quirks.append((f"Quartz reads {result.unit.name} `99` as `*`", "it is probably a typing mistake"))
    _add(result, start, end, step)
    _ignore(result, item, rest)


def _read_day_symbol(result: Field, item: str, day: int, suffix: str) -> None:
    symbol = suffix[0]
    owner = DAY if symbol == "W" else WEEKDAY
    if result.unit is not owner:
        raise ValueError(f"{symbol} after a number is only for the {owner.name} field")
    _check_range(owner, day)
    result.values |= {day}
    if symbol == "#":
        result.nth = _integer(suffix[1:])
        if not 1 <= result.nth <= 5:
            raise ValueError("a number from 1 to 5 must follow #")
        return
    result.is_nearest_weekday = symbol == "W"
    result.is_last = symbol == "L"
    _ignore(result, item, suffix[1:])


def _add(result: Field, start: int, end: int | None, step: int | None) -> None:
    unit = result.unit
    if start == _QUESTION_MARK and unit in (DAY, WEEKDAY) and end is None and not step:
        result.is_unspecified = True
        return
    if step is not None and step <= 0:
        result.quirks.append((f"Quartz ignores the step in `{result.text}`", "a step must be 1 or more"))
    if start == _STAR:
        start, step = unit.low, max(step or 1, 1)
    _check_range(unit, start)
    if step == 0 or (end is None and step is None):
        _check_range(unit, end or start)
        result.values |= {start}
    else:
        result.values |= frozenset(_span(unit, start, unit.high if end is None else end, step or 1))


def _span(unit: Unit, start: int, end: int, step: int) -> Sequence[int]:
    if unit is YEAR:
        if end < start:
            raise ValueError("the first year must not be after the last")
        return range(start, min(end, YEAR.high) + 1, step)
    _check_range(unit, max(end, unit.low))
    size = unit.high - unit.low + 1
    wrapped_end = end + size if end < start else end
    return [(value - unit.low) % size + unit.low for value in range(start, wrapped_end + 1, step)]


def _ignore(result: Field, item: str, rest: str, advice: str = "it is probably a typing mistake") -> None:
    if rest:
        result.quirks.append((f"Quartz ignores `{rest}` in `{item}`", advice))


def _check_range(unit: Unit, value: int) -> None:
    if unit is not YEAR and not unit.low <= value <= unit.high:
        hint = " (1 is Sunday)" if unit is WEEKDAY else ""
        raise ValueError(f"{value} is not between {unit.low} and {unit.high}{hint}")


def _checked_step(unit: Unit, step: int) -> int:
    if step > unit.max_step:
        raise ValueError(f"a step can be at most {unit.max_step}; for longer gaps, step the next larger field")
    return step


def _named(unit: Unit, abbreviation: str) -> int:
    for number, name in enumerate(unit.names, start=1):
        if name[:3].upper() == abbreviation:
            return number
    raise ValueError(f"{abbreviation!r} is not a {unit.name} name" if unit.names else "it takes numbers, not names")


def _integer(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise ValueError(f"expected a whole number, found {text!r}")
    if abs(int(text)) > _JAVA_MAX_INT:
        raise ValueError(f"{text} is too large")
    return int(text)
