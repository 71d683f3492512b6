import pytest

from estate import DAY, HOUR, at, continuous, cron, periodic, table_update


def by_run(estate, columns):
    return {run_id: tuple(rest) for run_id, *rest in estate.rows(f"select run_id, {columns} from runs")}


def test_slices_fold_into_one_run_however_they_were_cut(estate):
    job = estate.job()
    for run_id, lengths in (("from its start", (3603, 3602, 295)), ("at clock hours", (60, 3600, 3600, 240))):
        for place, seconds in enumerate(lengths):
            result = "SUCCEEDED" if place == len(lengths) - 1 else None
            job.run(at(0, 9, 59, sum(lengths[:place])), seconds, result=result, run_id=run_id)
    whole = (at(0, 9, 59), at(0, 12, 4), "succeeded", 7500, 1)
    assert by_run(estate, "started_at, ended_at, outcome, duration_seconds, attempts") == {
        "from its start": whole,
        "at clock hours": whole,
    }


def test_a_repair_decides_the_outcome_but_not_the_kind_and_the_wait_for_it_is_left_out(estate):
    job = estate.job()
    for run_id, result in (("repaired", "SUCCEEDED"), ("being repaired", None)):
        job.run(at(), 100, result="FAILED", code="DRIVER_ERROR", run_id=run_id)
        job.run(at(hour=5), 50, trigger="ONETIME_RETRY", result=result, run_id=run_id)
    assert by_run(estate, "trigger_kind, outcome, ended_at, duration_seconds, attempts, termination_code") == {
        "repaired": ("cron", "succeeded", at(hour=5, second=50), 150, 2, None),
        "being repaired": ("cron", "running", None, None, 2, None),
    }


def test_results_and_kinds_are_put_in_our_words_and_never_guessed(estate):
    job = estate.job()
    expected = {
        job.run(at(), result="ERROR", trigger="TABLE"): ("table_update", "failed", 60),
        job.run(at(), result="TIMED_OUT", trigger="RUN_JOB_TASK"): ("parent_job", "timed_out", 60),
        job.run(at(), result="CANCELLED", trigger="ONETIME"): ("manual", "cancelled", 60),
        job.run(at(), result=None, trigger="CONTINUOUS"): ("continuous", "running", None),
        job.run(at(), result="NEW_RESULT", trigger="NEW_KIND"): ("other", None, 60),
        job.run(at(), 0, result="ERROR", trigger=None): (None, "skipped", None),
        job.skip(at()): ("cron", "skipped", None),
    }
    assert by_run(estate, "trigger_kind, outcome, duration_seconds") == expected


def test_the_same_run_id_in_two_workspaces_is_two_runs(estate):
    for workspace, cost in (("1", 3), ("2", 4)):
        estate.job(workspace=workspace, job_id="7").run(at(), run_id="8", cost=cost)
    assert sorted(estate.rows("select workspace_id, duration_seconds, cost_usd from runs")) == [
        ("1", 60, 3),
        ("2", 60, 4),
    ]


def test_efficiency_gives_each_kind_its_own_ratios_beside_their_parts(estate):
    job = estate.job([cron("0 0 0-5 * * ?"), table_update()])
    job.task(job.run(at(hour=0), 100, cost=4), at(hour=0), 100, setup=25)
    job.run(at(hour=1), result="FAILED", cost=1)
    job.run(at(hour=2), result="TIMED_OUT", cost=2)
    job.skip(at(hour=3))
    job.run(at(hour=5))
    job.run(at(second=30), trigger="TABLE", cost=3)
    job.run(at(hour=9), trigger="TABLE", result=None)
    job.run(at(hour=7), trigger="ONETIME", result="FAILED")
    kinds = {row["trigger_kind"]: row for row in estate.session.rows("select * from trigger_efficiency")}

    def of(kind, columns):
        return [kinds[kind][name] for name in columns.split()]

    assert of("cron", "runs succeeded failed skipped success_rate") == [5, 2, 2, 1, 0.4]
    assert of("cron", "due delivered setup_share") == [6, 4, 0.25]
    assert of("cron", "cost_usd failed_cost_usd unpriced_runs cost_per_success_usd") == [7, 3, 1, 7]
    assert of("table_update", "runs success_rate due setup_share failed_cost_usd") == [1, 1, None, None, 0]
    assert of("table_update", "double_fires double_fire_cost_usd") == [1, 3]
    assert of("manual", "runs cost_usd failed_cost_usd cost_per_success_usd") == [1, None, None, None]


def test_latency_is_split_into_parts_and_what_was_not_measured_stays_null(estate):
    job = estate.job([cron()])
    measured, bare = job.run(at(0, 6, second=10), 300), job.run(at(1, 6, second=20), 200)
    job.task(measured, at(0, 6, second=10), 0, result="SKIPPED", key="on_failure")
    job.task(measured, at(0, 6, second=40), 100, setup=60)
    job.task(measured, at(0, 6, second=140), 165, setup=5, key="publish")
    job.skip(at(2, 6))
    parts = "delay_seconds, queue_seconds, to_first_task_seconds, setup_seconds, execution_seconds, finish_seconds"
    assert estate.rows(f"select run_id, {parts} from run_latency order by started_at") == [
        (measured, 10, None, 30, 65, 200, 5),
        (bare, 20, None, None, None, None, None),
    ]


def test_percentiles_come_with_their_count_and_never_pool_kinds_or_unfinished_runs(estate):
    job = estate.job([cron("0 0 1,2 * * ?")])
    for start, seconds in ((at(0, 1), 100), (at(0, 2), 200), (at(1, 1), 600)):
        job.run(start, seconds, task_after=0)
    job.run(at(0, 3), 9000, trigger="ONETIME")
    job.task(job.run(at(1, 2), 3600, result=None), at(1, 2), 5)
    figures = "trigger_kind, runs, p50_seconds, p95_seconds, max_seconds"
    assert estate.rows(f"select {figures} from job_latency where part = 'duration' order by 1") == [
        ("cron", 3, 200, pytest.approx(560), 600),
        ("manual", 1, 9000, 9000, 9000),
    ]
    assert estate.rows("select day_at, runs, p50_seconds from daily_latency where part = 'execution' order by 1") == [
        (at(0), 2, 150),
        (at(1), 1, 600),
    ]


def test_periodic_gaps_are_not_measured_across_a_pause_or_between_exports(estate):
    job = estate.job([periodic()]).edit(at(hour=5), [periodic(paused=True)]).edit(at(hour=9), [periodic()])
    for start in (at(), at(0, 1, 0, 10), at(0, 2, 0, 20), at(0, 4, 0, 20), at(hour=10)):
        job.run(start, trigger="PERIODIC")
    estate.next_export()
    job.run(at(2), trigger="PERIODIC")
    columns = "gaps, interval_seconds, p50_gap_seconds, max_gap_seconds, p50_drift_seconds, long_gaps"
    assert estate.rows(f"select {columns} from periodic_cadence") == [(3, 3600, 3610, 7200, 10, 1)]
    assert estate.rows("select * from due_runs") == []


def test_a_continuous_job_is_down_from_each_end_to_the_next_start(estate):
    job = estate.job([continuous()])
    job.run(at(), 3570, trigger="CONTINUOUS", result="FAILED")
    job.run(at() + HOUR, 86_400 - 3600 - 600, trigger="CONTINUOUS", result="FAILED")
    job.run(at() + DAY, trigger="CONTINUOUS", result=None)
    columns = "restarts, downtime_seconds, max_downtime_seconds, observed_seconds"
    assert estate.rows(f"select {columns} from continuous_uptime") == [(2, 630, 600, 86_400)]
