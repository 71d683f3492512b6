import json

import pytest

from api_answers import arrival, job, notebook, schedule
from triggerscope.ingest.readers.jobs_api.code import code_columns

OFF, ON = {"enabled": False}, {"enabled": True}


def verdicts(estate, rule):
    return {finding["job_id"]: finding["verdict"] for finding in estate.findings(rule)}


def test_concurrency_matters_only_with_active_triggers(estate):
    paused = arrival(pause_status="PAUSED")
    listing = [
        job(1, schedule(), max_concurrent_runs=0),
        job(2, paused, max_concurrent_runs=0),
        job(3, schedule(), arrival(), queue=OFF),
        job(4, schedule(), arrival(), queue=ON),
        job(5, schedule(), arrival(), queue=OFF, max_concurrent_runs=2),
        job(6, schedule(), paused, queue=OFF),
        job(7, schedule(), arrival()),
    ]
    estate.file("jobs.json", listing)
    assert verdicts(estate, "runs-disabled") == {"1": "failed"}
    assert verdicts(estate, "no-queue") == {"3": "failed", "7": "unknown"}


def test_jobs_are_mergeable_only_into_a_list_that_loses_nothing_and_breaks_no_limit(estate):
    hours = [schedule(f"0 0 {hour} * * ?") for hour in range(6)]
    pairs = {
        "fits": ([schedule()], [arrival()]),
        "five": (hours[:3], hours[2:5]),
        "six": (hours[:3], hours[3:]),
        "continuous": ([{"continuous": {}}], [arrival()]),
        "gated": ([schedule(sql_condition={"sql_query_id": "q"})], [arrival()]),
        "same": ([schedule()], [schedule()]),
    }
    listing = [
        job(10 * number + side, *triggers, tasks=notebook(f"/{name}"))
        for number, (name, pair) in enumerate(pairs.items(), 1)
        for side, triggers in enumerate(pair)
    ]
    listing += [job(n, hours[n], tasks=notebook("/generic", table=str(n))) for n in (1, 2)]
    listing += [job(n, hours[n], tasks=[{"task_key": "main"}]) for n in (3, 4)]
    estate.file("jobs.json", listing)
    fixes = {finding["job_id"]: finding["fix"] for finding in estate.findings("mergeable-jobs")}
    merged = {job_id: json.loads(fix[fix.index("[") : fix.rindex("]") + 1]) for job_id, fix in fixes.items()}
    assert merged.keys() == {"10", "20"}
    assert merged["10"] == [arrival(pause_status="UNPAUSED"), schedule(pause_status="UNPAUSED")]
    assert len(merged["20"]) == 5


def fingerprint(folder="", **settings):
    return code_columns(settings, folder)["code_fingerprint"]


def test_the_fingerprint_follows_the_code_and_not_the_task_keys_or_compute():
    renamed = [notebook()[0] | {"task_key": "other", "existing_cluster_id": "c"}]
    assert fingerprint(tasks=notebook()) == fingerprint(tasks=renamed) == fingerprint(**notebook()[0])
    assert fingerprint(tasks=notebook()) != fingerprint(tasks=notebook("/other"))
    assert fingerprint(tasks=notebook()) != fingerprint(tasks=notebook(), git_source={"git_branch": "next"})
    assert fingerprint("/a", tasks=notebook("./main.py")) != fingerprint("/b", tasks=notebook("./main.py"))
    assert fingerprint("/a", tasks=notebook("../main.py")) == fingerprint("/b", tasks=notebook("../main.py"))


@pytest.mark.parametrize("tasks", [None, "text", [None], [*notebook(), {"spark_submit_task": {"parameters": ["a"]}}]])
def test_there_is_no_fingerprint_unless_the_code_of_every_task_is_known(tasks):
    assert fingerprint(tasks=tasks) is None
