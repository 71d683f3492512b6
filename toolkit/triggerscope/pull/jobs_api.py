"""Fetches jobs and runs from the Jobs API as plain JSON: the SDK's classes drop the fields that they do not know."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import cast

import msgspec
from databricks.sdk import WorkspaceClient
from databricks.sdk.errors import BadRequest, NotFound

from triggerscope.ingest.readers.jobs_api.shapes import Run
from triggerscope.pull.fetch import Document, Fetch

# The API allows 20 requests a second, and the SDK waits when it is told to.
_PARALLEL_REQUESTS = 4
_OVERLAP = timedelta(hours=3)
_PAGED_SETTINGS = ("tasks", "job_clusters", "environments", "parameters")
_RUNS_HELD = """
select 'runs' as name, coalesce(max(if(is_of_all_jobs, last_at, null)), max(last_at)) as held_to
from exports.api_run_listings
where workspace = :workspace
"""
_UNFINISHED_RUNS = """
select run_id as name, started_at as held_to from exports.api_runs where workspace = :workspace and ending is null
"""
_JOBS_TABLE_HELD = """
select 'jobs' as name, max(change_time) as held_to from system.lakeflow.jobs where workspace_id = :workspace
"""


class JobsApi:
    def __init__(self, fetch: Fetch, client: WorkspaceClient, workspace_id: str) -> None:
        self._fetch, self._client, self._workspace_id = fetch, client, workspace_id

    def fetch_jobs(self, *, has_jobs_table: bool) -> None:
        """Each job by itself too, since a list has neither the state of triggers nor every task."""
        self._fetch.progress("Listing jobs")
        listed = {job["job_id"] for page in self._pages("list", limit=100) for job in page.get("jobs", [])}
        jobs = []
        with ThreadPoolExecutor(_PARALLEL_REQUESTS) as pool:
            try:
                for job in pool.map(self._job, sorted(listed)):
                    jobs += [job] if job else []
                    self._fetch.progress(f"Fetching jobs: {len(jobs):,} of {len(listed):,}")
            finally:
                pool.shutdown(cancel_futures=True)
        # The API hides jobs that its caller may not view, so where the jobs table records deletions, it decides.
        records_deletions = has_jobs_table or self._fetch.held(_JOBS_TABLE_HELD, workspace=self._workspace_id)
        self._fetch.save("jobs-api/jobs.json", {"jobs": jobs, "complete": not records_deletions})

    def fetch_runs(self) -> None:
        """One listing of all jobs' runs, and one by one the older runs that had not ended at the last pull."""
        fetch = self._fetch
        since = fetch.since(fetch.held(_RUNS_HELD, workspace=self._workspace_id).get("runs"), _OVERLAP)
        bounds = {
            "start_time_from": int(since.timestamp() * 1000),
            "start_time_to": int(fetch.began_at.timestamp() * 1000),
        }
        runs: dict[int | str, Run] = {}
        for page in self._pages("runs/list", limit=25, expand_tasks=True, run_type="JOB_RUN", **bounds):
            runs |= {run.run_id: run for run in map(_without_parameters, page.get("runs", []))}
            fetch.progress(f"Fetching runs: {len(runs):,}")
        unfinished = fetch.held(_UNFINISHED_RUNS, workspace=self._workspace_id)
        older = [self._run(run_id) for run_id, started_at in unfinished.items() if started_at < since]
        fetch.save("jobs-api/runs.json", {"runs": sorted(runs.values(), key=lambda run: -(run.start_time or 0))})
        if any(older):
            fetch.save("jobs-api/older-runs.jsonl", *filter(None, older))

    def _job(self, job_id: int) -> Document | None:
        try:
            job, *further = self._pages("get", job_id=job_id, include_trigger_state=True, include_trigger_history=True)
        except (BadRequest, NotFound) as error:
            if _is_gone(error):
                return None
            # The state of triggers is a preview, which a workspace may refuse.
            job, *further = self._pages("get", job_id=job_id)
        for page in further:
            for name in _PAGED_SETTINGS:
                if rest := page.get("settings", {}).get(name):
                    job["settings"].setdefault(name, []).extend(rest)
        return {key: value for key, value in job.items() if key not in ("has_more", "next_page_token")}

    def _run(self, run_id: str) -> Run | None:
        try:
            return _without_parameters(next(self._pages("runs/get", run_id=run_id, include_history=True)))
        except (BadRequest, NotFound) as error:
            if _is_gone(error):
                return None
            raise

    def _pages(self, endpoint: str, **query: object) -> Iterator[Document]:
        routing = self._client.config.workspace_id
        headers = {"Accept": "application/json"} | ({"X-Databricks-Workspace-Id": routing} if routing else {})
        while True:
            page = cast(Document, self._client.api_client.do("GET", f"/api/2.2/jobs/{endpoint}", None, query, headers))
            yield page
            if not page.get("next_page_token"):
                return
            query["page_token"] = page["next_page_token"]


def _is_gone(error: Exception) -> bool:
    return "does not exist" in str(error) or getattr(error, "error_code", None) == "RESOURCE_DOES_NOT_EXIST"


def _without_parameters(run: Document) -> Run:
    """Only what is read of it, which is a small part."""
    return msgspec.convert(run, Run, strict=False)
