"""Draws schedules as people write them, and finds when they are due."""

from functools import lru_cache
from random import Random

import numpy as np

from simulator.clock import DAY, END, HOUR, MINUTE, SECOND, Period, Times, to_datetime
from simulator.model import Trigger, cron
from triggerscope.cron import Schedule

GAPS = (
    *(minutes * MINUTE for minutes in (1, 2, 5, 10, 15, 20, 30)),
    *(hours * HOUR for hours in (1, 2, 3, 4, 6, 12, 24, 7 * 24)),
)
_ZONES = {
    "UTC": 55,
    "America/New_York": 15,
    "Europe/London": 10,
    "Europe/Berlin": 8,
    "America/Los_Angeles": 7,
    "Asia/Kolkata": 3,
    "Australia/Sydney": 2,
}
_MINUTES = (*[0] * 14, *[30] * 6, *[15, 45] * 2, 5, 10, 20, 40, 50)
_HOURS = (*range(24), *[*range(1, 9)] * 3)


def draw(random: Random, gap: int, zone: str | None = None) -> Trigger:
    """A schedule that is usually due `gap` apart."""
    zone = zone or random.choices(list(_ZONES), list(_ZONES.values()))[0]
    minute = random.randrange(60) if gap <= HOUR and random.random() < 0.6 else random.choice(_MINUTES)
    hour = random.choice(_HOURS)
    if gap < MINUTE:
        return cron(f"0/{gap // SECOND} * * * * ?", zone)
    if gap < HOUR:
        return cron(f"0 {minute % (gap // MINUTE)}/{gap // MINUTE} * * * ?", zone)
    if gap == HOUR:
        return cron(f"0 {minute} * * * ?", zone)
    if gap < DAY:
        return cron(f"0 {minute} {hour % (gap // HOUR)}/{gap // HOUR} * * ?", zone)
    if gap == DAY:
        return cron(f"0 {minute} {hour} {'? * MON-FRI' if random.random() < 0.1 else '* * ?'}", zone)
    days = random.choice(("? * MON", "? * MON", "? * SUN", "? * SUN", "? * SAT", "1 * ?"))
    return cron(f"0 {minute // 30 * 30} {hour % 8} {days}", zone)


def weekday_and_weekend(random: Random) -> tuple[Trigger, Trigger]:
    hour, zone = random.randrange(4, 9), random.choice(list(_ZONES))
    return cron(f"0 0 {hour} ? * MON-FRI", zone), cron(f"0 0 {hour + 3} ? * SAT,SUN", zone)


def due_times(trigger: Trigger, period: Period, since: int, until: int) -> Times:
    """None at all for a schedule that the service could not read."""
    try:
        schedule = Schedule.quartz(trigger.settings["quartz_cron_expression"], trigger.settings["timezone_id"])
    except ValueError:
        return np.empty(0, np.int64)
    due = all_due_times(schedule, period)
    return due[due.searchsorted(since) : due.searchsorted(until)]


@lru_cache(maxsize=4_096)
def all_due_times(schedule: Schedule, period: Period) -> Times:
    stretches = np.array(schedule.stretches(to_datetime(period.start), to_datetime(END)), np.int64).reshape(-1, 3, 1)
    base, first, last = stretches.swapaxes(0, 1)
    seconds = np.array(schedule.seconds_of_day)
    due: Times = (base + seconds)[(first <= seconds) & (seconds < last)] * SECOND
    return due[(period.start <= due) & (due < END)]
