from datetime import UTC, datetime, time, timedelta
from importlib.resources import files
from itertools import pairwise, product
from statistics import median_low
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from triggerscope.cron import Schedule

seeded = settings(derandomize=True, deadline=None, max_examples=120, database=None)

zones = st.sampled_from(["UTC", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Pacific/Chatham"])
# Mostly just before those zones' clock changes.
starts = st.builds(
    lambda day, seconds: datetime(2026, *day, tzinfo=UTC) + timedelta(seconds=seconds),
    st.sampled_from([(3, 7), (4, 3), (9, 5), (9, 25), (10, 2), (10, 31), (12, 30)]),
    st.integers(0, 2 * 86400),
)
pieces = st.sampled_from([*"0123456789*?/-,#LWx", "99", "98", "MON", "JAN", "2030", "99999999999"])
field_texts = st.one_of(st.sampled_from(["*", "1"]), st.lists(pieces, min_size=1, max_size=4).map("".join))
near_misses = st.builds("{} {} {} {} * ? {}".format, *[field_texts] * 5) | field_texts.map("0 0 0 ? * {}".format)


def some(values, most):
    return st.lists(st.sampled_from(values), min_size=1, max_size=most, unique=True).map(sorted)


fields = st.tuples(
    some([0, 1, 59], 2), some([0, 15, 30, 45, 59], 3), some([0, 1, 2, 3, 12, 23], 4), some(range(1, 8), 7)
)


def build(values, zone, suffix=""):
    seconds, minutes, hours, weekdays = (",".join(map(str, each)) for each in values)
    return Schedule.quartz(f"{seconds} {minutes} {hours} ? * {weekdays} {suffix}", zone)


def naive_fires(values, zone, after, days):
    seconds, minutes, hours, weekdays = values
    with files("tzdata").joinpath("zoneinfo", *zone.split("/")).open("rb") as rules:
        clock = ZoneInfo.from_file(rules)
    fires = []
    for offset, hour, minute, second in product(range(-1, days + 2), hours, minutes, seconds):
        local = datetime.combine(after.date() + timedelta(offset), time(hour, minute, second, fold=1))
        instant = local.replace(tzinfo=clock).astimezone(UTC)
        exists = instant.astimezone(clock).replace(tzinfo=None) == local
        if exists and local.isoweekday() % 7 + 1 in weekdays and after < instant <= after + timedelta(days):
            fires.append(instant)
    return sorted(fires)


@settings(seeded, max_examples=400)
@given(st.text() | near_misses, starts)
def test_any_text_works_in_full_or_is_refused_with_a_cause(text, after):
    try:
        schedule = Schedule.quartz(text, "America/New_York")
    except ValueError as error:
        cause = str(error)
    else:
        assert all(earlier < later for earlier, later in pairwise([after, *schedule.fire_times(after, 5)]))
        assert 0 < len(schedule.in_words) < 300
        assert schedule.surprise is None or schedule.in_words in schedule.surprise
        return
    assert "field" in cause or "day-of-month" in cause


@seeded
@given(fields, zones, starts)
def test_fire_times_and_stretches_match_a_day_by_day_search(values, zone, after):
    schedule, last = build(values, zone), after + timedelta(15)
    expected = naive_fires(values, zone, after, 15)
    crossed = [
        datetime.fromtimestamp(base + second, UTC)
        for base, start, end in schedule.stretches(after, last)
        for second in schedule.seconds_of_day
        if start <= second < end
    ]
    assert schedule.fire_times(after, len(expected)) == expected
    assert [instant for instant in crossed if after < instant <= last] == expected


@seeded
@given(fields, zones, fields, zones, starts)
def test_the_first_coincidence_is_the_first_shared_fire_time(values, zone, other_values, other_zone, after):
    shared = set(naive_fires(values, zone, after, 15)) & set(naive_fires(other_values, other_zone, after, 15))
    found = build(values, zone).coincides_with(build(other_values, other_zone), after)
    assert (found if found and found <= after + timedelta(15) else None) == min(shared, default=None)


@seeded
@given(fields)
def test_gaps_match_those_between_all_the_fire_times(values):
    schedule = build(values, "UTC", "2030")
    fires = schedule.fire_times(datetime(2029, 1, 1, tzinfo=UTC), 10_000)
    gaps = [(later - earlier).total_seconds() for earlier, later in pairwise(fires)]
    assert (schedule.shortest_gap_seconds, schedule.usual_gap_seconds) == (min(gaps), median_low(gaps))
