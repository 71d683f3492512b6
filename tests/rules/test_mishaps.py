"""The notes on what deploys, migrations and outside callers do to jobs whose triggers are sound."""

from estate import DAY, HOUR, at, continuous, cron, file_arrival
from verdicts import failed, finding


def test_a_deletion_is_noted_if_the_job_was_in_use_and_nothing_took_its_place(estate):
    def deleted(name, runs=3, first=0, **options):
        job = estate.job([cron()], name, created=at(-99)).delete(at(first + 3))
        job.runs(at(first, 6), DAY, runs, **options)
        return job

    deleted("in use")
    deleted("two runs", runs=2)
    deleted("run by hand", trigger="ONETIME")
    deleted("before the window", first=-40)
    deleted("paused first").edit(at(2, 12), [cron(paused=True)])
    deleted("idle for weeks", runs=0).runs(at(-40), DAY, 9)
    deleted("recreated")
    estate.job([cron()], "recreated", created=at(3))
    assert failed(estate, "job-deleted") == {"in use"}
    assert finding(estate, "job-deleted", "in use")["evidence"] == (
        "deleted on 2026-06-04 00:00 UTC after 3 triggered runs in 28 days, the last on 2026-06-03 06:00 UTC"
    )


def test_a_run_is_noted_when_it_is_seen_six_hours_after_the_pause(estate):
    def stream(name, hours, paused_at):
        job = estate.job([continuous()], name).edit(paused_at, [continuous(paused=True)])
        job.runs(at(), HOUR, hours, seconds=3600, trigger="CONTINUOUS", result=None, run_id="9")
        return job

    stream("six hours", 7, at(hour=1))
    stream("a second less", 7, at(hour=1, second=1))
    stream("no longer seen", 2, at(hour=1))
    stream("resumed", 9, at(hour=1)).edit(at(hour=8), [continuous()])
    assert failed(estate, "paused-still-running") == {"six hours"}
    assert finding(estate, "paused-still-running", "six hours")["evidence"] == (
        "paused on 2026-06-01 01:00 UTC, and run 9 was still active 6 h later"
    )


def test_copies_in_two_workspaces_are_noted_only_where_they_would_share_their_input(estate):
    for name, (here, there) in {
        "stream": (continuous(), continuous()),
        "one folder": (file_arrival("s3://landing/a/"), file_arrival("s3://landing/a")),
        "paused there": (continuous(), continuous(paused=True)),
        "two folders": (file_arrival("s3://prod/a/"), file_arrival("s3://staging/a/")),
        "schedule": (cron(), cron()),
    }.items():
        estate.job([here], name, workspace="old")
        estate.job([there], name, workspace="new")
    assert failed(estate, "live-in-two-workspaces") == {"stream", "one folder"}
    assert "a job of this name runs continuously in each of new, old" in [
        each["evidence"] for each in estate.findings("live-in-two-workspaces")
    ]


def test_a_development_copy_is_known_by_how_its_name_opens_or_ends(estate):
    copies = {"[dev ml_team] orders", "orders_test", "Orders (TMP)"}
    for name in (*copies, "test_results_load", "orders_latest", "devices", "orders-uat"):
        estate.job([cron()], name).run(at(0, 6), cost=2)
    estate.job([cron(paused=True)], "paused_dev").run(at(0, 6))
    estate.job([cron()], "by_hand_dev").run(at(0, 6), trigger="ONETIME")
    assert failed(estate, "live-dev-job") == copies
    assert finding(estate, "live-dev-job", "orders_test")["cost_usd"] == 2
    estate.settings('[thresholds]\ndev_job_words = "QA, uat"')
    assert failed(estate, "live-dev-job") == {"orders-uat"}


def test_two_manual_runs_within_ten_seconds_are_noted_and_a_fan_out_is_not(estate):
    for name, starts, seconds in (
        ("resent", (0, 10), 60),
        ("11 s apart", (0, 11), 60),
        ("fan-out", (0, 1, 2, 3), 60),
        ("one after the other", (0, 8), 5),
    ):
        job = estate.job(name=name)
        for start in starts:
            job.run(at(second=start), seconds, trigger="ONETIME", run_id=f"{job.job_id}-{start}", cost=3)
    assert failed(estate, "started-twice") == {"resent"}
    found = finding(estate, "started-twice", "resent")
    assert found["evidence"].endswith(f"run {found['job_id']}-0, and 10 s later run {found['job_id']}-10")
    assert found["cost_usd"] == 3


def test_three_refusals_that_no_other_rule_names_are_noted(estate):
    limit = "MAX_CONCURRENT_RUNS_EXCEEDED"
    for name, times, trigger, result, code in (
        ("caller", 3, "ONETIME", "SKIPPED", limit),
        ("twice", 2, "ONETIME", "SKIPPED", limit),
        ("no permission", 3, "CRON", "ERROR", "UNAUTHORIZED_ERROR"),
        ("for skipped-runs", 3, "CRON", "SKIPPED", limit),
        ("withdrawn", 3, "ONETIME", "CANCELLED", "CANCELLED"),
    ):
        estate.job(name=name).runs(at(), HOUR, times, seconds=0, trigger=trigger, result=result, code=code)
    assert failed(estate, "refused-runs") == {"caller", "no permission"}
    assert finding(estate, "refused-runs", "caller")["evidence"].startswith(f"3 manual runs never started ({limit})")


def test_the_third_pause_in_the_window_is_flapping(estate):
    for name, days in (("three", (0, 2, 4)), ("two", (0, 2)), ("one long ago", (-28, 2, 4))):
        job = estate.job([cron()], name)
        for day in days:
            job.edit(at(day), [cron(paused=True)]).edit(at(day + 1), [cron()])
    assert failed(estate, "trigger-flapping") == {"three"}
    assert finding(estate, "trigger-flapping", "three")["evidence"].endswith(
        "was paused 3 times, the last on 2026-06-05 00:00 UTC; 3 runs lost"
    )


def test_runs_without_tasks_are_noted_only_where_the_task_export_would_show_them(estate):
    def ran(name, with_tasks, without, first=0):
        job = estate.job(name=name)
        job.runs(at(first), DAY, with_tasks, task_after=5)
        return job, job.runs(at(first + with_tasks), DAY, without)

    ran("healthy", 6, 0)
    ran("three", 1, 3)
    ran("two", 1, 2)
    ran("never had any", 0, 4)
    ran("after the task export", 1, 3, first=4)
    excluded, run_ids = ran("all excluded", 1, 3)
    for day, run_id in enumerate(run_ids, start=1):
        excluded.task(run_id, at(day), 0, result="SKIPPED")
    assert failed(estate, "runs-without-tasks") == {"three", "all excluded"}
    assert finding(estate, "runs-without-tasks", "all excluded")["evidence"] == (
        f"3 runs succeeded without executing a task, the latest {run_ids[-1]}; tasks last ran on 2026-06-01 00:00 UTC"
    )
