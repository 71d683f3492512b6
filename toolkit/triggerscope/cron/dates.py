"""The local dates on which a schedule fires. A day is a number: days since 1970-01-01."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from triggerscope.cron.fields import DAY, YEAR, Field, read_field

DAY_SECONDS = 86_400
SUNDAY, SATURDAY = 1, 7

_EPOCH_ORDINAL = date(1970, 1, 1).toordinal()
_ALL_DAYS = read_field(DAY, "*").values
_ALL_YEARS = read_field(YEAR, "*").values


class Dates(NamedTuple):
    """Either `days` of the month or `weekdays` is filled; neither for the month's last day."""

    days: frozenset[int]
    weekdays: frozenset[int]
    is_last: bool
    days_before_last: int
    is_nearest_weekday: bool
    nth: int
    months: frozenset[int]
    years: frozenset[int]

    @property
    def is_any_day(self) -> bool:
        return len(self.days) == 31

    @property
    def is_any_year(self) -> bool:
        return self.years is _ALL_YEARS

    @property
    def is_daily(self) -> bool:
        return self.is_any_day and len(self.months) == 12 and self.is_any_year


@lru_cache(maxsize=4096)
def read_dates(day: Field, month: Field, weekday: Field, year: Field) -> Dates:
    """Combine the date fields so that different spellings of the same dates are equal."""
    years = _ALL_YEARS if year.values >= _ALL_YEARS else year.values & _ALL_YEARS
    if weekday.is_unspecified:
        return Dates(
            day.values, frozenset(), day.is_last, day.days_before_last, day.is_nearest_weekday, 0, month.values, years
        )
    if len(weekday.values) == 7:
        return Dates(_ALL_DAYS, frozenset(), False, 0, False, 0, month.values, years)
    return Dates(frozenset(), weekday.values, weekday.is_last, 0, False, weekday.nth, month.values, years)


def to_date(day: int) -> date:
    return date.fromordinal(day + _EPOCH_ORDINAL)


def to_day(value: date) -> int:
    return value.toordinal() - _EPOCH_ORDINAL


def firing_days(dates: Dates, first_day: int, last_day: int = to_day(date.max)) -> Iterator[int]:
    """The days from `first_day` to `last_day` on which `dates` fire, in order."""
    years = _sorted_years(dates.years)
    for index in range(bisect_left(years, to_date(min(max(first_day, 0), to_day(date.max))).year), len(years)):
        if _months_of(years[index])[0][0] > last_day:
            return
        days = days_in_year(dates, years[index])
        for position in range(bisect_left(days, first_day), len(days)):
            if days[position] > last_day:
                return
            yield days[position]


@lru_cache(maxsize=16_384)
def days_in_year(dates: Dates, year: int) -> tuple[int, ...]:
    return tuple(
        [
            first_day + day - 1
            for month, (first_day, length) in enumerate(_months_of(year), start=1)
            if month in dates.months
            for day in _days_in_month(dates, (first_day + 4) % 7 + 1, length)
        ]
    )


@lru_cache(maxsize=256)
def _sorted_years(years: frozenset[int]) -> list[int]:
    return sorted(years)


@cache
def _months_of(year: int) -> list[tuple[int, int]]:
    """Each month's first day and length."""
    starts = [to_day(date(year + month // 12, month % 12 + 1, 1)) for month in range(13)]
    return [(starts[month], starts[month + 1] - starts[month]) for month in range(12)]


@lru_cache(maxsize=16_384)
def _days_in_month(dates: Dates, first_weekday: int, length: int) -> list[int]:
    def weekday(day: int) -> int:
        return (first_weekday + day - 2) % 7 + 1

    if dates.weekdays:
        days = [day for day in range(1, length + 1) if weekday(day) in dates.weekdays]
        if dates.is_last:
            return days[-1:]
        return days[dates.nth - 1 : dates.nth] if dates.nth else days

    days = [length - dates.days_before_last] if dates.is_last else sorted(dates.days)
    if dates.is_nearest_weekday:
        # Quartz moves the day before it checks that the month has it, so 31W can fire on Friday 30 April.
        day = days[0]
        if weekday(day) == SATURDAY:
            days = [day + 2 if day == 1 else day - 1]
        elif weekday(day) == SUNDAY:
            days = [day - 2 if day == length else day + 1]
    return [day for day in days if 1 <= day <= length]
