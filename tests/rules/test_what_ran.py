from estate import DAY, HOUR, WORKSPACE, at, cron, file_arrival, periodic, table_update
from verdicts import failed, finding, verdicts

HOURLY = cron("0 0 * * * ?")
RESULTS = {"S": "SUCCEEDED", "F": "FAILED", "E": "ERROR", "T": "TIMED_OUT", "C": "CANCELLED", "?": "NEW_RESULT"}


def hourly(estate, name, hours=12, but=(), **options):
    job = estate.job([HOURLY], name, **options)
    job.runs(at(second=5), HOUR, hours, but=but)
    return job


def with_results(estate, letters, trigger="TABLE"):
    job = estate.job([table_update()], letters)
    for hour, letter in enumerate(letters):
        job.run(at(hour=hour), result=RESULTS[letter], trigger=trigger, run_id=f"{job.job_id}-{hour}", cost=2)
    return job


def test_missed_runs_are_one_finding_with_their_times(estate):
    hourly(estate, "none")
    hourly(estate, "one", but=[3])
    hourly(estate, "two", but=[3, 7])
    hourly(estate, "too recent", but=[11])
    hourly(estate, "deleted", but=[3]).delete(at(hour=11, minute=30))
    estate.job([cron("0 0 11 * * ?")], "only too recent")
    assert verdicts(estate, "missed-runs") == {"one": "failed", "two": "failed", "only too recent": "unknown"}
    assert [each["subject"] for each in estate.findings("missed-runs")] == ["two", "one", "only too recent"]
    assert finding(estate, "missed-runs", "two")["evidence"] == (
        "2 of 12 due runs were never started; first 2026-06-01 03:00 UTC, latest 2026-06-01 07:00 UTC"
    )


def test_a_miss_is_a_finding_for_the_length_of_the_window(estate):
    estate.job([cron()], "31 days ago").runs(at(0, 6), DAY, 33, but=[2])
    estate.job([cron()], "30 days ago").runs(at(0, 6), DAY, 33, but=[3])
    assert failed(estate, "missed-runs") == {"30 days ago"}
    estate.settings("[thresholds]\nwindow_days = 31")
    assert failed(estate, "missed-runs") == {"30 days ago", "31 days ago"}


def test_a_workspace_must_be_silent_for_two_hours(estate):
    for workspace, resumes_at in (("1", at(0, 4, 59, 59)), ("2", at(0, 5))):
        estate.cover(at(hour=3), at(hour=9), workspace)
        estate.unlisted_job(workspace=workspace).run(resumes_at, trigger="ONETIME")
        for _ in range(5):
            estate.job([cron("0 0 4 * * ?")], workspace=workspace)
    assert failed(estate, "no-runs-recorded") == {"2"}
    assert finding(estate, "no-runs-recorded", "2")["evidence"] == (
        "no run started from 2026-06-01 03:00 UTC to 2026-06-01 05:00 UTC, while 5 jobs were due 5 times"
    )
    assert {each["workspace_id"] for each in estate.findings("missed-runs") if each["verdict"] == "failed"} == {"1"}


def test_the_fifth_failure_in_a_row_is_always_failing(estate):
    for letters in ("SFFFF", "FFFFFS", "FFCFFF", "FFFFF?"):
        with_results(estate, letters)
    with_results(estate, "FFFFF", trigger="ONETIME")
    broken = with_results(estate, "SFETFF")
    broken.run(at(hour=7), trigger="ONETIME")
    broken.run(at(hour=8), trigger="TABLE", result=None)
    assert failed(estate, "always-failing") == {"SFETFF"}
    found = finding(estate, "always-failing", "SFETFF")
    assert found["evidence"] == (
        f"its last 5 triggered runs failed, since 2026-06-01 01:00 UTC; latest run {broken.job_id}-5"
    )
    assert found["cost_usd"] == 10


def test_the_settings_move_a_threshold(estate):
    estate.settings("[thresholds]\nalways_failing_runs = 2")
    with_results(estate, "SF")
    with_results(estate, "SFF")
    assert failed(estate, "always-failing") == {"SFF"}


def test_late_runs_must_be_three_and_a_tenth(estate):
    for late, due in ((2, 10), (3, 30), (3, 31)):
        job = hourly(estate, f"{late} of {due}", hours=due, but=range(1, late + 1))
        job.runs(at(hour=1, minute=10), HOUR, late)
        job.edit(at(hour=due, minute=-30), [cron("0 0 6 1 1 ?")])
    held = hourly(estate, "tasks wait", but=[1, 2, 3])
    held.runs(at(hour=1, second=5), HOUR, 3, seconds=900, task_after=595)
    assert failed(estate, "late-runs") == {"3 of 30", "tasks wait"}
    found = finding(estate, "late-runs", "3 of 30")
    assert found["evidence"].startswith("3 of 30 due runs began their work late, usually by 10 min; latest run ")
    assert found["fix"].startswith("The runs themselves start late")
    assert finding(estate, "late-runs", "tasks wait")["fix"].startswith("The runs start on time")


def test_a_skip_is_a_finding_when_a_limit_caused_it(estate):
    for code in ("MAX_JOB_QUEUE_SIZE_EXCEEDED", "WORKSPACE_RUN_LIMIT_EXCEEDED", "FEATURE_DISABLED", "SKIPPED"):
        estate.job(name=code).skip(at(), code)
    estate.job(name="by hand").skip(at(), trigger="ONETIME")
    busy = estate.job(name="busy")
    busy.run(at(-3), result=None, run_id="10")  # Its ending row is in no export.
    busy.run(at(), seconds=900, run_id="11")
    busy.skip(at(minute=5), run_id="12")
    busy.skip(at(minute=10), run_id="13")
    assert verdicts(estate, "skipped-runs") == {
        "busy": "failed",
        "MAX_JOB_QUEUE_SIZE_EXCEEDED": "failed",
        "WORKSPACE_RUN_LIMIT_EXCEEDED": "failed",
        "SKIPPED": "unknown",
    }
    assert finding(estate, "skipped-runs", "busy")["evidence"] == (
        "2 runs skipped for its limit on concurrent runs; latest 13 on 2026-06-01 00:10 UTC, while run 11 was active"
    )


def test_runs_outrun_a_schedule_when_their_95th_percentile_exceeds_its_gap(estate):
    estate.job([HOURLY], "fits").runs(at(), HOUR, 5, seconds=3600)
    estate.job([HOURLY], "too long").runs(at(), HOUR, 5, seconds=3601)
    estate.job([periodic()], "periodic").runs(at(), HOUR, 5, seconds=3601, trigger="PERIODIC")
    estate.job([HOURLY, cron("0 30 * * * ?")], "two schedules").runs(at(), HOUR, 5, seconds=1801)
    estate.job([HOURLY], "backfills").runs(at(), HOUR, 5, seconds=9000, trigger="ONETIME")
    hourly(estate, "one slow run in 30", hours=30, but=[3]).run(at(hour=3), seconds=9000)
    assert failed(estate, "outruns-schedule") == {"too long", "periodic", "two schedules"}
    found = finding(estate, "outruns-schedule", "two schedules")
    assert found["evidence"] == (
        "due every 30 min, but its 5 runs took 30 min (median) and 30 min (95th percentile); 0 skipped"
    )
    assert found["fix"].startswith("Run it every 60 min,")


def test_a_double_fire_is_two_kinds_starting_within_a_minute_three_times(estate):
    def pairs(name, times=3, apart=60, **second):
        job = estate.job([cron(), table_update()], name)
        job.runs(at(0, 6), DAY, times, cost=5)
        return job.runs(at(0, 6, second=apart), DAY, times, **{"trigger": "TABLE", "cost": 1.5} | second)

    *_, last = pairs("doubled")
    pairs("twice", times=2)
    pairs("61 s apart", apart=61)
    pairs("by hand", trigger="ONETIME")
    pairs("one kind", trigger="CRON")
    pairs("second never started", seconds=0, result="SKIPPED", cost=None)
    assert failed(estate, "double-fire") == {"doubled"}
    evidence = finding(estate, "double-fire", "doubled")["evidence"]
    assert evidence.startswith("3 pairs of runs started together; latest on 2026-06-03 06:01 UTC: cron run ")
    assert evidence.endswith(f"60 s later table update run {last}; 3 priced second runs cost $4.50")


def test_a_pause_is_a_finding_while_it_stands_on_a_trigger_that_was_running(estate):
    paused, noon = cron(paused=True), at(2, 12)
    for name in ("paused", "resumed", "deleted"):
        job = estate.job([cron()], name).edit(noon, [paused])
        job.runs(at(0, 6), DAY, 3)
        if name == "resumed":
            job.edit(at(4), [cron()])
        if name == "deleted":
            job.delete(at(4))
    estate.job([file_arrival()], "never ran").edit(noon, [file_arrival(paused=True)])
    estate.job([paused], "always paused")
    estate.job([cron()], "before the runs").edit(at(-5), [paused])
    estate.job([cron()], "long ago", created=at(-90)).edit(at(-60), [paused])
    estate.cover(at(), at(7))
    assert verdicts(estate, "trigger-paused") == {"paused": "failed", "before the runs": "unknown"}
    assert finding(estate, "trigger-paused", "paused")["evidence"] == (
        '"at 06:00 every day (UTC)" was paused on 2026-06-03 12:00 UTC; '
        "it had started 3 runs, the last on 2026-06-03 06:00 UTC; 4 runs lost since"
    )


def test_a_removal_is_a_finding_only_if_something_was_lost(estate):
    def ran(name, *lists):
        job = estate.job(lists[0], name)
        job.runs(at(0, 6), DAY, 3)
        for day, triggers in enumerate(lists[1:], start=2):
            job.edit(at(day, 12), triggers)

    ran("removed", [cron(), table_update()], [table_update()])
    ran("paused first", [cron()], [cron(paused=True)], [])
    ran("restored", [cron()], [], [cron()])
    ran("restored at another time", [cron()], [], [HOURLY])
    ran("idle kind", [cron(), table_update()], [cron()])
    ran("duplicate", [cron(), cron()], [cron()])
    ran("never active", [cron(), cron("0 0 9 * * ?", paused=True)], [cron()])
    estate.cover(at(), at(7))
    assert failed(estate, "trigger-removed") == {"removed", "paused first"}
    assert finding(estate, "trigger-removed", "removed")["evidence"].endswith("; 4 runs lost since")
    assert "0 runs lost" not in finding(estate, "trigger-removed", "paused first")["evidence"]
    assert estate.verdict("trigger-paused") == "passed"


def test_clones_are_one_finding_on_the_oldest_when_both_are_live_in_one_workspace(estate):
    old, new = (estate.job([cron()], "cloned", created=at(day)) for day in (-9, -2))
    old.run(at(0, 6), cost=3)
    new.run(at(0, 6), cost=4)
    for name, options in {
        "paused": {"triggers": [cron(paused=True)]},
        "no trigger": {},
        "elsewhere": {"triggers": [cron()], "workspace": "2"},
        "idle since last year": {"created": at(-300)},
    }.items():
        estate.job([cron()], name)
        estate.job(name=name, **options)
    estate.job([cron()], "deleted")
    estate.job([cron()], "deleted").delete(at())
    assert failed(estate, "live-clone") == {"cloned"}
    found = finding(estate, "live-clone", "cloned")
    assert (found["job_id"], found["cost_usd"]) == (old.job_id, 3)
    assert found["fix"].startswith(f"If job {new.job_id}, the newest,")


def test_a_pile_up_is_ten_jobs_and_a_quarter_of_the_workspace(estate):
    for workspace, together, scheduled in (("nine", 9, 9), (WORKSPACE, 10, 40), ("under a quarter", 10, 41)):
        for number in range(scheduled):
            minute = 0 if number < together else number - together + 1
            estate.job([cron(f"{number} {minute} 6 * * ?")], workspace=workspace)
    assert failed(estate, "schedule-pile-up") == {WORKSPACE}
    found = finding(estate, "schedule-pile-up", WORKSPACE)
    assert found["evidence"] == "10 of 40 scheduled jobs are due at 06:00 UTC"
    assert found["fix"].startswith("Move some to 06:31 UTC")


def test_without_runs_no_rule_about_them_passes(estate):
    estate.job([cron()]).edit(at(-3), [])
    rules = """missed-runs no-runs-recorded always-failing late-runs skipped-runs outruns-schedule double-fire
        trigger-paused trigger-removed job-deleted paused-still-running live-dev-job started-twice refused-runs
        runs-without-tasks"""
    assert {estate.verdict(rule) for rule in rules.split()} == {"not assessed"}
    lacking = {each.rule: each for each in estate.session.catalog.not_assessed()}
    assert "job_run_timeline" in str(lacking["missed-runs"])
