"""Says what a clock change does to a schedule's due times."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import tzinfo
from functools import lru_cache

from triggerscope.cron.clocks import Change, changes_between
from triggerscope.cron.dates import DAY_SECONDS, Dates, firing_days, to_date
from triggerscope.cron.fields import MONTH_NAMES
from triggerscope.cron.words import clock_time
from triggerscope.cron.zones import Zone


def clock_change_risk(seconds_of_day: Sequence[int], dates: Dates, zone: Zone, first: int, last: int) -> str | None:
    """A sentence, if the first clock change from `first` to `last` touches a due time."""
    for change, day, start, end in _touched_by_next_change(dates, zone.clock, first, last):
        low, high = bisect_left(seconds_of_day, start), bisect_left(seconds_of_day, end)
        if low == high:
            continue
        date = to_date(day)
        opening = f"On {date.day} {MONTH_NAMES[date.month - 1]} {date.year} the clocks in {zone.id} go"
        due = f"the run due at {clock_time(seconds_of_day[low])}"
        if high - low > 1:
            window = f"from {clock_time(seconds_of_day[low])} to {clock_time(seconds_of_day[high - 1])}"
            due = f"the {high - low:,} runs due {window}"
        if change.after > change.before:
            return f"{opening} forward, so {due} will not happen."
        minutes = (change.before - change.after) // 60
        delay = "an hour" if minutes == 60 else f"{minutes} minutes"
        return f"{opening} back, so {due} will wait for the second pass, leaving a gap {delay} longer than usual."
    return None


@lru_cache(maxsize=4096)
def _touched_by_next_change(dates: Dates, clock: tzinfo, first: int, last: int) -> list[tuple[Change, int, int, int]]:
    """Firing days with their seconds that are left out or repeated."""
    changes = changes_between(clock, first, last)
    if not changes:
        return []
    start, end = changes[0].local_span
    days = firing_days(dates, start // DAY_SECONDS, (end - 1) // DAY_SECONDS)
    return [(changes[0], day, start - day * DAY_SECONDS, end - day * DAY_SECONDS) for day in days]
