"""A parsed schedule: its times of day, crossed with stretches of its days."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from datetime import datetime, tzinfo
from functools import lru_cache
from itertools import chain, islice

from triggerscope.cron.clocks import Stretch, changes_between, day_stretches, local_day, to_epoch, to_instant
from triggerscope.cron.dates import DAY_SECONDS, Dates, firing_days, read_dates
from triggerscope.cron.parsing import Expression, check_length, parse_glue, parse_quartz
from triggerscope.cron.risks import clock_change_risk
from triggerscope.cron.surprises import find_surprise
from triggerscope.cron.times import day_mask, gaps, read_times, seconds_of_day
from triggerscope.cron.words import in_words
from triggerscope.cron.zones import find_zone, zone_problem

_LOOK_AHEAD_SECONDS = 400 * DAY_SECONDS


class Schedule:
    """A cron expression in a time zone. Build one with `quartz` or `glue`."""

    def __init__(self, expression: Expression, timezone: str, *, is_glue: bool) -> None:
        self._expression = expression
        self._timezone = timezone
        self._is_glue = is_glue
        self._zone = find_zone(timezone)
        self._times = read_times(*expression[:3])
        self._dates = read_dates(*expression[3:7])
        self._gaps = gaps(self._times, self._dates)
        self._in_words = in_words(self._times, self._dates, self._zone)

    @staticmethod
    def quartz(expression: str, timezone: str) -> "Schedule":
        """A Quartz expression in a Java time zone. Raises ValueError if the expression is invalid."""
        check_length(expression)
        return _schedule(expression, timezone, False)

    @staticmethod
    def glue(expression: str) -> "Schedule":
        """An AWS expression such as `cron(0 2 * * ? *)`, always in UTC. Raises ValueError if it is invalid."""
        check_length(expression)
        return _schedule(expression, "UTC", True)

    def __repr__(self) -> str:
        return f"<Schedule {self.in_words}>"

    @property
    def zone_id(self) -> str:
        """The zone in effect: the id as given, or `GMT` if Java does not know it."""
        return self._zone.id

    @property
    def zone_problem(self) -> str | None:
        """A sentence, if Java does not know the zone."""
        return zone_problem(self._timezone)

    @property
    def seconds_of_day(self) -> tuple[int, ...]:
        """The local times of day, in order."""
        return seconds_of_day(self._times)

    @property
    def day_pattern(self) -> Hashable:
        """Schedules with equal patterns have the same stretches."""
        return self._dates, self._zone.clock

    @property
    def shortest_gap_seconds(self) -> int | None:
        """The least time between fires, ignoring clock changes. None if it fires at most once."""
        return self._gaps.shortest

    @property
    def usual_gap_seconds(self) -> int | None:
        """The median time between fires, ignoring clock changes. None if it fires at most once."""
        return self._gaps.usual

    @property
    def in_words(self) -> str:
        """When it fires, in plain English."""
        return self._in_words

    @property
    def surprise(self) -> str | None:
        """A sentence, if it is unlikely to mean what it seems to."""
        return find_surprise(self._expression, self._in_words, is_glue=self._is_glue)

    def stretches(self, first: datetime, last: datetime) -> Sequence[Stretch]:
        """`(base, from, to)` rows for the local dates that fire and touch [first, last].

        Each of `seconds_of_day` with from <= second < to fires at the epoch time base + second.
        Dates are whole, so some of these fires may lie outside [first, last].
        """
        return _stretches(self._dates, self._zone.clock, to_epoch(first), to_epoch(last))

    def fire_times(self, after: datetime, count: int) -> list[datetime]:
        """Up to `count` fire times later than `after`, in UTC. A naive `after` is UTC."""
        return [to_instant(epoch) for epoch in islice(self._fires_from(to_epoch(after) + 1), max(count, 0))]

    def clock_change_risk(self, after: datetime) -> str | None:
        """A sentence, if a due time vanishes or shifts at the zone's next clock change within 400 days."""
        start = to_epoch(after)
        return clock_change_risk(self.seconds_of_day, self._dates, self._zone, start + 1, start + _LOOK_AHEAD_SECONDS)

    def coincides_with(self, other: "Schedule", after: datetime) -> datetime | None:
        """The first instant in the 400 days after `after` at which both fire."""
        first, last = to_epoch(after) + 1, to_epoch(after) + _LOOK_AHEAD_SECONDS
        mine, theirs = (_stretches(each._dates, each._zone.clock, first, last) for each in (self, other))
        my_mask, their_mask = day_mask(self._times), day_mask(other._times)
        shared_by_shift: dict[int, int] = {}
        for base, shift, start, end in _overlaps(mine, theirs):
            if shift not in shared_by_shift:
                shared_by_shift[shift] = my_mask & (their_mask << shift if shift > 0 else their_mask >> -shift)
            start = max(start, first)
            if shared := shared_by_shift[shift] >> (start - base):
                epoch = start + (shared & -shared).bit_length() - 1
                if epoch < end and epoch <= last:
                    return to_instant(epoch)
        return None

    def _fires_from(self, first: int) -> Iterator[int]:
        clock, seconds = self._zone.clock, self.seconds_of_day
        # Clocks that go back across midnight return to the day before.
        for day in firing_days(self._dates, local_day(clock, first) - 1):
            for base, start, end in day_stretches(clock, day):
                for index in range(bisect_left(seconds, max(start, first - base)), bisect_left(seconds, end)):
                    yield base + seconds[index]


def fire_times(expression: str, timezone: str, after: datetime, count: int) -> list[datetime]:
    """Up to `count` UTC times later than `after` at which a Quartz expression fires in a Java time zone.

    A naive `after` is UTC, and a zone that Java does not know is GMT. Raises ValueError for an invalid expression.
    """
    return Schedule.quartz(expression, timezone).fire_times(after, count)


def clock_changes(timezone: str, first: datetime, last: datetime) -> list[datetime]:
    """The UTC instants in [first, last] at which the zone's offset changes."""
    changes = changes_between(find_zone(timezone).clock, to_epoch(first), to_epoch(last))
    return [to_instant(change.at) for change in changes]


@lru_cache(maxsize=16_384)
def _schedule(expression: str, timezone: str, is_glue: bool) -> Schedule:
    return Schedule(parse_glue(expression) if is_glue else parse_quartz(expression), timezone, is_glue=is_glue)


@lru_cache(maxsize=4096)
def _stretches(dates: Dates, clock: tzinfo, first: int, last: int) -> tuple[Stretch, ...]:
    days = firing_days(dates, local_day(clock, first), local_day(clock, last)) if first <= last else ()
    return tuple(chain.from_iterable([day_stretches(clock, day) for day in days]))


def _overlaps(mine: Sequence[Stretch], theirs: Sequence[Stretch]) -> Iterator[tuple[int, int, int, int]]:
    """For each pair of stretches that overlap: my base, how much later theirs is, and the epoch times they share."""
    my_index = their_index = 0
    while my_index < len(mine) and their_index < len(theirs):
        my_base, my_start, my_end = mine[my_index]
        their_base, their_start, their_end = theirs[their_index]
        start, end = max(my_base + my_start, their_base + their_start), min(my_base + my_end, their_base + their_end)
        if start < end:
            yield my_base, their_base - my_base, start, end
        if end == my_base + my_end:
            my_index += 1
        else:
            their_index += 1
