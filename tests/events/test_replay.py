import json
from bisect import bisect_right
from contextlib import closing
from datetime import timedelta
from itertools import pairwise

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from estate import HOUR, Estate, at, continuous, cron, file_arrival
from events.storage_exports import arrive
from triggerscope.replay.mechanics import SECOND, Arrivals, Timers, latencies

TIMES = st.lists(st.integers(0, 3000), min_size=1, max_size=30).map(sorted)
TIMERS = st.builds(Timers, st.integers(0, 400), st.integers(0, 400))
LENGTH = st.integers(1, 400)


def run_starts(times, timers, length=30, poll=60, **options):
    arrivals = Arrivals(pl.Series(times) * SECOND, pl.Series([length] * len(times)) * SECOND, poll)
    return (arrivals.run_starts(timers, **options) // SECOND).to_list()


def test_the_documented_example_starts_its_run_at_175_seconds():
    assert run_starts([5, 115], Timers(min_time=120, wait=60), poll=1, last_run_ended_at=0) == [175]


@given(TIMES, TIMERS, LENGTH)
def test_every_arrival_is_served_once_and_every_run_has_one(times, timers, length):
    starts = run_starts(times, timers, length)
    served = [bisect_right(times, start) for start in starts]
    assert all(earlier < later for earlier, later in pairwise([0, *served]))
    assert served[-1] == len(times) == len(latencies(pl.Series(times), pl.Series(starts)))


@given(TIMES, TIMERS, LENGTH)
def test_no_run_starts_inside_a_timer_or_another_run(times, timers, length):
    starts = run_starts(times, timers, length)
    assert not any(start - timers.wait < time <= start for start in starts for time in times)
    assert all(later >= earlier + length + timers.min_time for earlier, later in pairwise(starts))


@given(TIMES, TIMERS, LENGTH)
def test_the_replay_agrees_with_polling_minute_by_minute(times, timers, length):
    starts, served, free = [], 0, 0
    for poll in range(0, 6000, 60):
        seen = bisect_right(times, poll)
        if seen > served and poll >= max(free, times[seen - 1] + timers.wait):
            starts, served, free = [*starts, poll], seen, poll + length + timers.min_time
    assert run_starts(times, timers, length) == starts


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    """Ten deliveries of four files, 150 s apart, under jobs that took them up in different ways."""
    with closing(Estate(tmp_path_factory.mktemp("replay"))) as estate:
        estate.cover(at(0), at(3))
        times = [at(1, 2 * batch, 0, 10 + 150 * file) for batch in range(10) for file in range(4)]
        arrive(estate, "orders", times)
        for job_id, others in (("1", [cron(paused=True)]), ("2", [continuous(paused=True)])):
            job = estate.job([*others, file_arrival()], job_id=job_id)
            for time in times:
                job.run(time + timedelta(seconds=30), 20, "FILE_ARRIVAL", cost=0.5)
        estate.job([file_arrival()], job_id="3").runs(at(1, 1), 4 * HOUR, 5, trigger="FILE_ARRIVAL")
        estate.job([cron("0 30 * * * ?")], job_id="4").runs(at(0, 0, 30), HOUR, 60)
        for workspace in "AB":
            estate.job([file_arrival("s3://landing/other/")], job_id="5", workspace=workspace).run(at(1))
        return estate.ingest()


@pytest.fixture
def tune(command, db):
    return lambda *arguments: json.loads(command("tune", *arguments, "--format", "json", "--db", db)[1])


def test_given_timers_are_replayed_and_priced(tune):
    answer = tune(1, "--min-time", 0, "--wait", 300)
    assert (answer["runs"], answer["cost_usd"], answer["p95_latency_seconds"]) == (10, 5, 770)
    assert (answer["today"]["runs"], answer["fidelity"]["is_trusted"]) == (40, True)


def test_a_search_recommends_the_cheapest_in_time_and_prints_the_whole_list(tune):
    assert tune(1, "--target-latency", 60)["runs"] == 40
    assert tune(1)["triggers"] == [
        {"schedule": {"quartz_cron_expression": "0 0 6 * * ?", "timezone_id": "UTC"}, "pause_status": "PAUSED"},
        {
            "file_arrival": {"url": "s3://landing/orders/", "wait_after_last_change_seconds": 180},
            "pause_status": "UNPAUSED",
        },
    ]


def test_no_list_is_printed_that_would_lose_a_setting(tune, command, db):
    assert tune(2)["triggers"] is None
    out = command("tune", 2, "--db", db)[1]
    assert "does not tell all of trigger 1" in out
    assert "new_settings" not in out


def test_a_replay_that_differs_from_what_ran_says_so(command, db):
    assert "Do not trust" in command("tune", 3, "--db", db)[1]


def test_a_schedule_can_be_tried_as_a_file_trigger(tune):
    answer = tune(4, "--path", "s3://landing/orders", "--wait", 180)
    assert (answer["today"]["runs"], answer["runs"], answer["fidelity"]) == (19, 10, None)
    assert [list(each) for each in answer["triggers"]] == [["file_arrival", "pause_status"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([9], "no Databricks job"),
        ([4], "--path"),
        ([5], "--workspace"),
        ([5, "--workspace", "A"], "no arrivals are known"),
        ([1, "--wait=-1"], ">= 0"),
    ],
)
def test_what_cannot_be_replayed_is_explained(command, db, arguments, cause):
    status, _, error = command("tune", *arguments, "--db", db)
    assert (status, cause in error) == (2, True)
