"""The Glue account as version 2 of the AWS CLI prints it."""

from pathlib import Path
from uuid import UUID

from simulator.clock import HOUR, SECOND, at, to_datetime
from simulator.samples.files import write_json
from simulator.samples.glue_account import CRAWLERS, JOBS, TRIGGERS, WORKFLOW, Record, targets, watched
from simulator.samples.glue_runs import Attempt, max_retries, play

_ROLE = "arn:aws:iam::111122223333:role/glue-etl"
_CREATED = at("2026-03-09 11:20:41")
_START_UP_SECONDS = 9


def write_glue(folder: Path, seed: int) -> None:
    attempts = play(seed)
    by_name = {name: [attempt for attempt in attempts if attempt.name == name] for name in (*JOBS, *CRAWLERS)}
    documents: dict[str, Record] = {
        "get-triggers": {"Triggers": TRIGGERS},
        "get-jobs": {"Jobs": [_job(name) for name in JOBS]},
        "get-crawlers": {"Crawlers": [_crawler(name, by_name[name]) for name in CRAWLERS]},
        "get-workflow": {"Workflow": _workflow()},
        **{f"job-runs/{name}": {"JobRuns": [_job_run(each) for each in by_name[name]]} for name in JOBS},
        **{f"crawls/{name}": {"CrawlerName": name, "Crawls": list(map(_crawl, by_name[name]))} for name in CRAWLERS},
    }
    for name, document in documents.items():
        write_json(folder / f"{name}.json", document, indent=4)


def _time(time: int) -> str:
    return to_datetime(time).isoformat()


def _capacity(job: str) -> Record:
    workers = JOBS[job][1]
    return {
        "Timeout": 480,
        "MaxCapacity": float(workers),
        "WorkerType": "G.1X",
        "NumberOfWorkers": workers,
        "GlueVersion": "5.0",
        "ExecutionClass": "STANDARD",
    }


def _job(name: str) -> Record:
    return {
        "Name": name,
        "Role": _ROLE,
        "CreatedOn": _time(_CREATED),
        "LastModifiedOn": _time(_CREATED),
        "ExecutionProperty": {"MaxConcurrentRuns": 1},
        "Command": {"Name": "glueetl", "ScriptLocation": f"s3://acme-glue-scripts/{name}.py", "PythonVersion": "3"},
        "DefaultArguments": {"--job-language": "python"},
        "MaxRetries": max_retries(name),
        **_capacity(name),
    }


def _job_run(attempt: Attempt) -> Record:
    first_id = f"jr_{attempt.run_id}"
    return {
        "Id": f"{first_id}_attempt_{attempt.number}" if attempt.number else first_id,
        "Attempt": attempt.number,
        **({"PreviousRunId": first_id} if attempt.number else {}),
        **({"TriggerName": attempt.trigger} if attempt.trigger else {}),
        "JobName": attempt.name,
        "StartedOn": _time(attempt.start),
        "LastModifiedOn": _time(attempt.end),
        "CompletedOn": _time(attempt.end),
        "JobRunState": "SUCCEEDED" if attempt.succeeded else "FAILED",
        **({} if attempt.succeeded else {"ErrorMessage": "The connection to the source database timed out."}),
        "PredecessorRuns": [],
        "ExecutionTime": (attempt.end - attempt.start) // SECOND - _START_UP_SECONDS,
        **_capacity(attempt.name),
    }


def _crawler(name: str, crawls: list[Attempt]) -> Record:
    schedule = CRAWLERS[name]
    return {
        "Name": name,
        "Role": _ROLE,
        "DatabaseName": "lakehouse",
        "State": "READY",
        "CreationTime": _time(_CREATED),
        "Targets": {"S3Targets": [{"Path": f"s3://acme-glue-data/{name}/", "Exclusions": []}]},
        **({"Schedule": {"ScheduleExpression": schedule, "State": "SCHEDULED"}} if schedule else {}),
        **({"LastCrawl": {"Status": "SUCCEEDED", "StartTime": _time(crawls[0].start)}} if crawls else {}),
    }


def _crawl(attempt: Attempt) -> Record:
    return {
        "CrawlId": str(UUID(attempt.run_id[:32])),
        "State": "COMPLETED",
        "StartTime": _time(attempt.start),
        "EndTime": _time(attempt.end),
        "DPUHour": round(4 * (attempt.end - attempt.start) / HOUR, 4),
    }


def _workflow() -> Record:
    triggers = [trigger for trigger in TRIGGERS if trigger.get("WorkflowName") == WORKFLOW]
    links = [(source, each["Name"]) for each in triggers for source in watched(each)]
    links += [(each["Name"], target) for each in triggers for target in targets(each)]
    nodes = [{"Type": "TRIGGER", "Name": each["Name"], "TriggerDetails": {"Trigger": each}} for each in triggers]
    nodes += [{"Type": "JOB", "Name": target, "JobDetails": {}} for each in triggers for target in targets(each)]
    node_ids = {node["Name"]: f"wnode_{place:064x}" for place, node in enumerate(nodes, start=1)}
    graph = {
        "Nodes": [node | {"UniqueId": node_ids[node["Name"]]} for node in nodes],
        "Edges": [{"SourceId": node_ids[source], "DestinationId": node_ids[target]} for source, target in links],
    }
    return {"Name": WORKFLOW, "CreatedOn": _time(_CREATED), "LastModifiedOn": _time(_CREATED), "Graph": graph}
