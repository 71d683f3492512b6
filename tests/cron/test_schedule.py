import re
from datetime import UTC, datetime

import pytest

from triggerscope.cron import Schedule, fire_times

NEW_YEAR = datetime(2027, 1, 1, tzinfo=UTC)
DAY = 86400


@pytest.mark.parametrize(
    ("unix", "quartz"),
    [
        ("*/5 * * * *", "0 */5 * * * ?"),
        ("0 8 * * 1-5", "0 0 8 ? * MON-FRI"),
        ("0 8 * * 0,6", "0 0 8 ? * SUN,SAT"),
        ("0 8 * * 1-5/2", "0 0 8 ? * 2-6/2"),
        ("@daily", "0 0 0 * * ?"),
    ],
)
def test_unix_cron_is_refused_with_its_quartz_equivalent(unix, quartz):
    with pytest.raises(ValueError, match=f"Unix cron.*`{re.escape(quartz)}`"):
        Schedule.quartz(unix, "UTC")


def test_a_non_breaking_space_is_named_and_not_taken_for_unix_cron():
    with pytest.raises(ValueError, match="non-breaking space"):
        Schedule.quartz("0\xa00 6 * * ?", "UTC")


def test_an_oversized_expression_is_refused():
    with pytest.raises(ValueError, match="limit is 1,000"):
        Schedule.quartz("0," * 500 + "0 0 8 * * ?", "UTC")


def test_a_naive_start_is_utc_and_is_not_itself_a_fire_time():
    after = NEW_YEAR.replace(tzinfo=None)
    assert fire_times("0 0 * * * ?", "Asia/Tokyo", after, 1) == [NEW_YEAR.replace(hour=1)]


def test_the_ends_of_the_calendar_are_safe():
    schedule = Schedule.quartz("0 0 12 * * ?", "Asia/Tokyo")
    assert schedule.fire_times(datetime.max.replace(tzinfo=UTC), 1) == []
    assert schedule.fire_times(datetime.min.replace(tzinfo=UTC), 1) == [datetime(1970, 1, 1, 3, tzinfo=UTC)]


@pytest.mark.parametrize("text", ["cron(0 12 ? * 2 *)", "0 12 ? * MON *", " cron(0 12 ? * 2 2027-2199) "])
def test_glue_starts_with_the_minute_and_counts_from_sunday(text):
    assert Schedule.glue(text).fire_times(NEW_YEAR, 1) == [datetime(2027, 1, 4, 12, tzinfo=UTC)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cron(0 2 * * *)", "write `cron(0 2 * * ? *)`"),
        ("cron(0 0 2 * * ?)", "Glue starts with the minute"),
        ("cron(0 0 2 * * ? *)", "this has 7"),
        ("cron(0 2 * * * *)", "must be ?"),
        ("cron(0 2 * * ? 2200)", "1970 to 2199"),
    ],
)
def test_a_bad_glue_expression_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Schedule.glue(text)


@pytest.mark.parametrize(
    ("expression", "shortest", "usual"),
    [
        ("* * * * * ?", 1, 1),
        ("0 0/7 * * * ?", 240, 420),
        ("0 0 8 ? * MON-FRI", DAY, DAY),
        ("0 0 8 1 * ?", 28 * DAY, 31 * DAY),
        ("0 0 8 29 2 ?", 1461 * DAY, 1461 * DAY),
        ("0 0 8 1 1 ? 2030", None, None),
        ("* * * 30 2 ?", None, None),
    ],
)
def test_gaps_between_fires(expression, shortest, usual):
    schedule = Schedule.quartz(expression, "America/New_York")
    assert (schedule.shortest_gap_seconds, schedule.usual_gap_seconds) == (shortest, usual)


def test_day_patterns_ignore_spelling_and_times_but_not_zones():
    pattern = Schedule.quartz("0 0 8 * * ?", "PST").day_pattern
    assert len({pattern, Schedule.quartz("0 5 * ? * 1-7 *", "America/Los_Angeles").day_pattern}) == 1
    assert pattern != Schedule.quartz("0 0 8 * * ?", "UTC").day_pattern


def test_schedules_in_different_zones_coincide_once_the_clocks_change():
    london = Schedule.quartz("0 0 9 * * ?", "Europe/London")
    assert london.coincides_with(Schedule.glue("0 8 * * ? *"), NEW_YEAR) == datetime(2027, 3, 28, 8, tzinfo=UTC)


def test_odd_and_even_seconds_never_coincide():
    even, odd = Schedule.quartz("0/2 * * * * ?", "PST"), Schedule.quartz("1/2 * * * * ?", "CET")
    assert even.coincides_with(odd, NEW_YEAR) is None
