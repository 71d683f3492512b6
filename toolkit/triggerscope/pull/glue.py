"""Fetches one account and region of AWS Glue, one call at a time, since its read quotas are not published."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from triggerscope.errors import InputError
from triggerscope.pull.fetch import Document, Fetch, Problem, failure
from triggerscope.pull.glue_replies import kept, started_at
from triggerscope.words import counted

_CONFIG = Config(retries={"mode": "standard", "total_max_attempts": 10})
_OVERLAP = timedelta(hours=1)
# A run that had not ended is fetched again, so that it gets its outcome.
_RUNS_HELD = """
select job_name as name, min(held_to) as held_to
from (
    select job_name, max(to_at) as held_to from exports.glue_run_pages
    where workspace_id = :workspace and is_newest group by job_name
    union all
    select job_name, started_at from exports.glue_job_runs where workspace_id = :workspace and final_state is null
) as bounds
group by job_name
"""
_CRAWLS_HELD = """
select crawler_name as name, least(max(ended_at), min(if(final_state is null, started_at, null))) as held_to
from exports.glue_crawls
where workspace_id = :workspace and (dpu_hours is not null or final_state is null)
group by crawler_name
"""
_WORKFLOW_RUNS_HELD = """
select 'any' as name, max(started_at) as held_to
from exports.glue_job_runs
where workspace_id = :workspace and workflow_run_id is not null
"""


def fetch_glue(fetch: Fetch, profile: str | None, region: str | None, workspace: str | None) -> str:
    try:
        session = boto3.Session(profile_name=profile, region_name=region)
        if not session.region_name:
            raise InputError("name the AWS region, with --region or in the profile")
        if not workspace:
            account = session.client("sts", config=_CONFIG).get_caller_identity()["Account"]
            workspace = f"{account}/{session.region_name}"
        _Account(fetch, session.client("glue", config=_CONFIG), workspace).fetch_all()
    except (BotoCoreError, ClientError) as error:
        raise InputError(f"AWS: {error}; nothing was changed") from error
    return workspace


class _Account:
    def __init__(self, fetch: Fetch, client: Any, workspace: str) -> None:
        self._fetch, self._client, self._workspace = fetch, client, workspace
        self._errors: dict[tuple[str, str], list[str]] = defaultdict(list)

    def fetch_all(self) -> None:
        runs_held, crawls_held, workflow_runs_held = (
            self._fetch.held(sql, workspace=self._workspace) for sql in (_RUNS_HELD, _CRAWLS_HELD, _WORKFLOW_RUNS_HELD)
        )
        self._list("get_triggers", "Triggers", 200)
        for problem in self._problems():
            if problem.is_failure:
                # Against old triggers, every run of one that was switched off since would count as missed.
                raise InputError(f"{problem.message}; nothing was changed")
        for number, job in enumerate(self._list("get_jobs", "Jobs", 200)):
            name = job["Name"]
            self._history(f"job-runs/{number}", "get_job_runs", "JobRuns", runs_held.get(name), 200, JobName=name)
        for number, crawler in enumerate(self._list("get_crawlers", "Crawlers", 200)):
            name = crawler["Name"]
            self._history(f"crawls/{number}", "list_crawls", "Crawls", crawls_held.get(name), 100, CrawlerName=name)
        for number, name in enumerate(self._list("list_workflows", "Workflows", 25)):
            held_to = workflow_runs_held.get("any")
            self._history(
                f"workflow-runs/{number}", "get_workflow_runs", "Runs", held_to, 25, Name=name, IncludeGraph=True
            )
        self._fetch.problems += self._problems()

    def _problems(self) -> list[Problem]:
        return [_problem(*key, subjects) for key, subjects in self._errors.items()]

    def _list(self, operation: str, key: str, page_size: int) -> list[Any]:
        items = self._pages(operation, key, page_size, {}, is_enough=lambda page: False)
        if items is not None:
            self._fetch.save(f"{operation.replace('_', '-')}.json", {key: items})
        return items or []

    def _history(
        self, path: str, operation: str, key: str, held_to: datetime | None, page_size: int, **request: object
    ) -> None:
        """All pages go into one reply, since between two files a third may be missing."""
        since = self._fetch.since(held_to, _OVERLAP)

        def reaches_back(page: list[Document]) -> bool:
            starts = list(filter(None, map(started_at, page)))
            is_newest_first = len(starts) > 1 and starts == sorted(starts, reverse=True) and starts[0] > starts[-1]
            return is_newest_first and starts[-1] < since

        items = self._pages(operation, key, page_size, request, reaches_back)
        if items is not None:
            # Rows of list-crawls do not name their crawler.
            owner = {"CrawlerName": request["CrawlerName"]} if "CrawlerName" in request else {}
            self._fetch.save(f"{path}.json", {key: items, **owner})

    def _pages(
        self, operation: str, key: str, page_size: int, request: Document, is_enough: Callable[[list[Any]], bool]
    ) -> list[Any] | None:
        """None if any page failed: part of a list would pass for all of it."""
        subject = str(next(iter(request.values()), ""))
        self._fetch.progress(f"Fetching {operation.replace('_', '-')} {subject}".strip())
        items: list[Any] = []
        request = {**request, "MaxResults": page_size}
        while True:
            try:
                reply = getattr(self._client, operation)(**request)
            except ClientError as error:
                code = error.response.get("Error", {}).get("Code", "")
                if code in ("ExpiredTokenException", "UnrecognizedClientException", "InvalidSignatureException"):
                    raise
                if code != "EntityNotFoundException":  # deleted since it was listed
                    self._errors[error.operation_name, code].append(subject)
                return None
            page = reply.get(key, [])
            items += kept(page, self._fetch.began_at)
            if not reply.get("NextToken") or is_enough(page):
                return items
            request["NextToken"] = reply["NextToken"]


def _problem(operation: str, code: str, subjects: list[str]) -> Problem:
    others = f" and {counted(len(subjects) - 1, 'other')}" if len(subjects) > 1 else ""
    call = f"{operation} for {subjects[0]}{others}" if subjects[0] else operation
    if code.startswith("AccessDenied"):
        return Problem(f"{call} was left out: allow glue:{operation}", is_failure=False)
    return failure(call, code)
