from datetime import UTC, datetime

import pytest

from triggerscope.cron import Schedule, clock_changes


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


@pytest.mark.parametrize("zone", ["UTC", "PST", "BST", "EST", "GMT+08:00", "GMT-8", "GMT+530", "US/Pacific"])
def test_ids_that_java_knows_are_no_problem(zone):
    schedule = Schedule.quartz("0 0 8 * * ?", zone)
    assert (schedule.zone_id, schedule.zone_problem) == (zone, None)


@pytest.mark.parametrize(
    ("zone", "ending"),
    [
        ("PDT", "America/Los_Angeles?"),
        ("UTC+05:30", "GMT+05:30?"),
        ("america/new_york", "America/New_York?"),
        ("Europe/Berln", "Europe/Berlin?"),
        ("Sao Paulo", "America/Sao_Paulo?"),
        ("GMT+24", "GMT instead."),
        ("../zones", "GMT instead."),
        ("", "GMT instead."),
    ],
)
def test_an_unknown_zone_is_gmt_and_is_reported(zone, ending):
    schedule = Schedule.quartz("0 0 8 * * ?", zone)
    assert schedule.zone_id == "GMT"
    assert schedule.zone_problem.endswith(ending)
    assert schedule.fire_times(utc(2027, 7, 1), 1) == [utc(2027, 7, 1, 8)]


def test_clock_changes_are_listed_with_both_ends_included():
    changes = [utc(2026, 3, 29, 1), utc(2026, 10, 25, 1)]
    assert clock_changes("Europe/London", *changes) == changes
    assert clock_changes("Asia/Tokyo", *changes) == []


def test_a_clock_change_day_is_two_stretches():
    schedule = Schedule.quartz("0 0 * * * ?", "Europe/London")
    spring, autumn = (int(day.timestamp()) for day in (utc(2026, 3, 29), utc(2026, 10, 25)))
    assert schedule.stretches(utc(2026, 3, 29, 9), utc(2026, 3, 29, 9)) == (
        (spring, 0, 3600),
        (spring - 3600, 7200, 86400),
    )
    assert schedule.stretches(utc(2026, 10, 25, 9), utc(2026, 10, 26, 9)) == (
        (autumn - 3600, 0, 3600),
        (autumn, 3600, 86400),
        (autumn + 86400, 0, 86400),
    )


def test_a_time_in_the_next_gap_is_a_risk():
    assert Schedule.quartz("0 30 2 * * ?", "America/New_York").clock_change_risk(utc(2026, 1, 1)) == (
        "On 8 March 2026 the clocks in America/New_York go forward, so the run due at 02:30 will not happen."
    )


def test_times_in_the_next_repeated_hour_are_a_risk():
    risk = Schedule.quartz("0 0/15 * * * ?", "America/New_York").clock_change_risk(utc(2026, 6, 1))
    assert "1 November 2026" in risk
    assert "4 runs due from 01:00 to 01:45" in risk


@pytest.mark.parametrize(
    ("expression", "zone"),
    [
        ("0 0 3 * * ?", "America/New_York"),
        ("0 30 1 * * ?", "America/New_York"),
        ("0 30 2 ? * MON-FRI", "America/New_York"),
        ("0 30 2 * * ?", "UTC"),
    ],
)
def test_times_that_the_next_change_leaves_alone_are_no_risk(expression, zone):
    assert Schedule.quartz(expression, zone).clock_change_risk(utc(2026, 1, 1)) is None
