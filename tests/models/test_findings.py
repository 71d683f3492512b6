from estate import DAY, at, cron, file_arrival, table_update


def test_a_finding_keeps_its_id_through_a_rename_and_another_week(estate):
    jobs = [estate.job([cron()], "orders", workspace=workspace, job_id="7") for workspace in "12"]
    for job in jobs:
        job.runs(at(0, 6), DAY, 7, but=[2])
    before = estate.findings("missed-runs")
    for job in jobs:
        job.edit(at(8, 12), [cron()], name="orders_v2").runs(at(7, 6), DAY, 7, but=[3])
    after = estate.findings("missed-runs")
    assert len({each["finding_id"] for each in before}) == 2
    for earlier, later in zip(before, after, strict=True):
        assert earlier["finding_id"] == later["finding_id"]
        assert (earlier["subject"], later["subject"]) == ("orders", "orders_v2")
        assert earlier["evidence"] != later["evidence"]


def test_findings_are_one_per_rule_and_subject_and_ranked_by_verdict_severity_and_money(estate):
    estate.job([table_update(*(f"a.b.table_{number}" for number in range(11)), condition="ANY_UPDATED")], "undecided")
    estate.job([cron("0 0 6 ? * 1-5", paused=True)], "surprising")
    estate.job([file_arrival(wait=5, min_time=5)], "two short timers")
    for name, cost in (("cheap", 1), ("dear", 9)):
        estate.job(name=name).runs(at(), DAY, 5, result="FAILED", cost=cost)
    assert estate.column("select subject from findings where job_id is not null order by rank") == [
        "dear",
        "cheap",
        "two short timers",
        "surprising",
        "undecided",
    ]
    assert estate.findings("wait-too-short")[0]["evidence"].count("is 5 s") == 2
