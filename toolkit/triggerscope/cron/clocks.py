"""Turns local days into instants, the way Quartz does around a clock change."""

from bisect import bisect_left
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from triggerscope.cron.dates import DAY_SECONDS, to_day

# (base, from, to): each second of the day with from <= second < to happens at the epoch time base + second.
Stretch = tuple[int, int, int]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SECOND = timedelta(seconds=1)
_BLOCK_SECONDS = 256 * DAY_SECONDS
# Keeps look-ups a safe distance inside what datetime can hold.
_EARLIEST, _LATEST = (to_day(date(year, 1, 1)) * DAY_SECONDS for year in (2, 9998))


class Change(NamedTuple):
    """At the epoch time `at`, the offset from UTC goes from `before` to `after` seconds."""

    at: int
    before: int
    after: int

    @property
    def local_span(self) -> tuple[int, int]:
        """The local times, as seconds since 1970, that are left out or repeated."""
        return self.at + min(self.before, self.after), self.at + max(self.before, self.after)


def to_epoch(instant: datetime) -> int:
    """Whole seconds since 1970, rounded down. A naive datetime is UTC."""
    return ((instant if instant.tzinfo else instant.replace(tzinfo=UTC)) - _EPOCH) // _SECOND


def to_instant(epoch: int) -> datetime:
    return _EPOCH + _SECOND * epoch


@lru_cache(maxsize=4096)
def offset_at(clock: tzinfo, epoch: int) -> int:
    return _offset(clock, epoch)


def local_day(clock: tzinfo, epoch: int) -> int:
    return (epoch + offset_at(clock, epoch)) // DAY_SECONDS


def changes_between(clock: tzinfo, first: int, last: int) -> list[Change]:
    blocks = range(first // _BLOCK_SECONDS, last // _BLOCK_SECONDS + 1)
    return [change for block in blocks for change in _changes_in_block(clock, block) if first <= change.at <= last]


@lru_cache(maxsize=65_536)
def day_stretches(clock: tzinfo, day: int) -> tuple[Stretch, ...]:
    """Times in a gap belong to no stretch; times in an overlap belong to the second pass."""
    midnight = day * DAY_SECONDS
    offset, start = _offset(clock, midnight - DAY_SECONDS), 0
    stretches = []
    for change in changes_between(clock, midnight - DAY_SECONDS + 1, midnight + 2 * DAY_SECONDS):
        stretches.append((midnight - offset, start, min(change.local_span[0] - midnight, DAY_SECONDS)))
        offset, start = change.after, max(change.at + change.after - midnight, 0)
    stretches.append((midnight - offset, start, DAY_SECONDS))
    return tuple([stretch for stretch in stretches if stretch[1] < stretch[2]])


def _offset(clock: tzinfo, epoch: int) -> int:
    offset = to_instant(min(max(epoch, _EARLIEST), _LATEST)).astimezone(clock).utcoffset()
    return offset // _SECOND if offset else 0


@lru_cache(maxsize=8192)
def _changes_in_block(clock: tzinfo, block: int) -> list[Change]:
    """zoneinfo does not list its transitions, so sample the offset and bisect. No zone changes twice in 4 days."""
    start = block * _BLOCK_SECONDS - 1
    samples = [(epoch, _offset(clock, epoch)) for epoch in range(start, start + _BLOCK_SECONDS + 1, 4 * DAY_SECONDS)]
    return [
        Change(_first_change(clock, range(earlier, later + 1), before), before, after)
        for (earlier, before), (later, after) in pairwise(samples)
        if before != after
    ]


def _first_change(clock: tzinfo, epochs: range, offset: int) -> int:
    return epochs[bisect_left(epochs, True, key=lambda epoch: _offset(clock, epoch) != offset)]
