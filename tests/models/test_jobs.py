import random

from estate import WORKSPACE, at, continuous, cron, file_arrival, periodic, table_update


def counts(estate):
    return dict(estate.rows("select name, trigger_count from jobs"))


def test_a_job_is_its_latest_row_unless_that_deletes_it(estate):
    estate.job([cron()], "first").edit(at(2), [cron(), periodic()], name="latest").edit(at(1), [], name="between")
    estate.job([cron()], "deleted").edit(at(1), [cron()]).delete(at(2))
    estate.job([cron()], "deleted in place").edit(at(-30), [cron()], delete_time=at(2))
    assert counts(estate) == {"latest": 2}
    assert estate.rows("select position, kind from triggers order by 1") == [(1, "cron"), (2, "periodic")]


def test_an_id_is_exact_and_unique_only_in_its_workspace(estate):
    for workspace in (WORKSPACE, "2"):
        estate.job([cron()], f"in {workspace}", workspace=workspace, job_id="9007199254740993")
    assert sorted(estate.rows("select workspace_id, job_id from triggers")) == [
        (WORKSPACE, "9007199254740993"),
        ("2", "9007199254740993"),
    ]


def test_a_null_trigger_means_none_or_not_recorded_or_several(estate):
    estate.job(name="none")
    estate.job(name="older than the columns", created=at(-200))
    estate.job([cron(), table_update()], "several")
    estate.job(name="several, not listed", trigger_type="MULTIPLE")
    assert sorted(estate.rows("select name, trigger_count, active_trigger_count, is_multiple from jobs")) == [
        ("none", 0, 0, False),
        ("older than the columns", None, None, None),
        ("several", 2, 2, True),
        ("several, not listed", None, None, True),
    ]


def test_an_export_without_the_trigger_columns_does_not_say_that_there_are_none(estate):
    estate.file("old.csv", f"workspace_id,job_id,name,change_time,delete_time\n{WORKSPACE},1,no columns,{at()},\n")
    single = {"trigger": {"schedule": cron()["schedule"]}, "trigger_type": "CRON", "paused": True}
    estate.add("jobs", {"workspace_id": WORKSPACE, "job_id": "2", "name": "no list", "change_time": at()} | single)
    assert counts(estate) == {"no columns": None, "no list": 1}
    assert estate.rows("select kind, is_paused, cron_expression from triggers") == [("cron", True, "0 0 6 * * ?")]


def test_each_kind_keeps_its_settings_and_an_unknown_kind_is_other(estate):
    estate.job(
        [
            periodic(2, "DAYS"),
            file_arrival("s3://landing/a/", wait=90, min_time=0),
            table_update("a.b.c", "a.b.d", condition="ALL_UPDATED", paused=True),
            continuous(paused=True),
            {"moon_phase": {"phase": "FULL"}},
        ]
    )
    estate.job(trigger_type="MOON_PHASE", job_id="2")
    estate.job(trigger_type="MODEL", job_id="3")
    columns = "kind, is_paused, interval_seconds, path, wait_seconds, min_time_seconds, table_names, condition"
    rows = estate.session.rows(f"select {columns} from triggers order by job_id, position")
    assert [{name: value for name, value in row.items() if value is not None} for row in rows] == [
        {"kind": "periodic", "is_paused": False, "interval_seconds": 172_800},
        {"kind": "file_arrival", "is_paused": False, "path": "s3://landing/a/", "wait_seconds": 90},
        {"kind": "table_update", "is_paused": True, "table_names": ["a.b.c", "a.b.d"], "condition": "ALL_UPDATED"},
        {"kind": "continuous", "is_paused": True},
        {"kind": "other"},
        {"kind": "other"},
        {"kind": "model"},
    ]


def test_limits_count_what_exists_now(estate):
    job = estate.job([cron(), table_update("system.billing.usage", "a.b.c"), periodic(paused=True)])
    estate.job([cron()]).delete(at())
    for key, deleted in (("load", None), ("check", None), ("check", at(1))):
        estate.add("job_tasks", job.ids | {"task_key": key, "change_time": deleted or at(), "delete_time": deleted})
    assert set(estate.rows("select limit_name, job_id, used, allowed from limit_usage")) >= {
        ("triggers_per_job", job.job_id, 3, 5),
        ("tables_per_trigger", job.job_id, 2, 25),
        ("tasks_per_job", job.job_id, 1, 1000),
        ("jobs_per_workspace", None, 1, 12_000),
        ("active_triggers_per_workspace", None, 2, 12_000),
        ("system_table_triggers_per_workspace", None, 1, 1000),
    }


def test_the_peak_of_task_runs_counts_those_that_overlap_in_the_window(estate):
    job, elsewhere = estate.job(), estate.job(workspace="2")
    for _ in range(5):
        job.task("1", at(-31), 60)
    for start, seconds in ((0, 100), (10, 10), (15, 45), (60, 30), (60, 0), (70, 30)):
        job.task("2", at(second=start), seconds)
    elsewhere.task("3", at(second=16), 60)
    peaks = estate.rows("select workspace_id, used from limit_usage where limit_name = 'concurrent_task_runs'")
    assert dict(peaks) == {WORKSPACE: 3, "2": 1}


def test_the_peak_of_task_runs_is_the_most_that_any_second_holds(estate):
    generator, expected = random.Random(1), {}
    for workspace in map(str, range(40)):
        job = estate.job(workspace=workspace)
        spans = [(generator.randrange(0, 600, 5), generator.choice([0, 5, 20, 60, 200])) for _ in range(25)]
        for start, seconds in spans:
            job.task("1", at(second=start), seconds)
        expected[workspace] = max(sum(0 <= now - start < seconds for start, seconds in spans) for now in range(600))
    peaks = estate.rows("select workspace_id, used from limit_usage where limit_name = 'concurrent_task_runs'")
    assert dict(peaks) == expected
