"""Which rows of the warehouse are about the given definitions, and where in their files."""

import re
from collections.abc import Iterator, Mapping, Sequence

from triggerscope.catalog.models import Row
from triggerscope.check.deploy import Planned
from triggerscope.check.reading import written_triggers
from triggerscope.check.tree import Map
from triggerscope.report.model import Location

_FIELDS_BY_RULE = {
    "runs-disabled": "max_concurrent_runs",
    "no-queue": "queue",
    "live-clone": "name",
    "mergeable-jobs": "tasks",
}
_ABOUT_THE_LIST = ("multiple-triggers", "too-many-triggers", "continuous-combined", "triggers-dropped")


class Subjects:
    def __init__(
        self, jobs: Sequence[Planned], glue_triggers: Mapping[str, Location], glue_workspace: str | None
    ) -> None:
        self.jobs = {(job.workspace_id, job.job_id): job for job in jobs}
        self._by_name = {(job.workspace_id, job.columns["name"]): job for job in jobs}
        self._glue_triggers = glue_triggers
        self._workspaces = {("databricks", job.workspace_id) for job in jobs} | {("glue", glue_workspace)}

    def has_workspace(self, row: Row) -> bool:
        return (row["platform"], row["workspace_id"]) in self._workspaces

    def has_trigger(self, row: Row) -> bool:
        return self.has_workspace(row) and bool(self.job_of(row) or row["trigger_name"] in self._glue_triggers)

    def job_of(self, row: Row) -> Planned | None:
        return self.jobs.get((row["workspace_id"], row["job_id"])) if row["platform"] == "databricks" else None

    def keeps(self, finding: Row) -> bool:
        """Findings about other deployed jobs are not this deploy's doing. The workspace's limits are."""
        is_of_limits = finding["job_id"] is None and finding["rule"].startswith("limit-")
        return self.has_workspace(finding) and (is_of_limits or self.locate(finding) is not None)

    def locate(self, finding: Row) -> Location | None:
        if finding["platform"] == "glue":
            return self._glue_triggers.get(finding["subject"])
        job = self.job_of(finding)
        if finding["rule"] == "live-clone":  # it stands on the oldest job of the name
            job = job or self._by_name.get((finding["workspace_id"], finding["subject"]))
        return next(_places(job, finding["rule"], finding["evidence"] or "")) if job else None


def _places(job: Planned, rule: str, evidence: str) -> Iterator[Location]:
    """The likeliest first."""
    fields, triggers = job.proposal.fields, written_triggers(job.proposal.fields)
    yield from (remark.place for remark in (*job.faults, *job.unknowns) if remark.text in evidence)
    if rule in _FIELDS_BY_RULE:
        yield fields.places.get(_FIELDS_BY_RULE[rule], job.proposal.place)
    if rule not in _ABOUT_THE_LIST:
        numbered = re.search(r"\btrigger(?:s \d+ and)? (\d+)\b", evidence)
        yield from (each.place for each in triggers if numbered and each.position == int(numbered[1]))
        quoted = [(len(text), place) for each in triggers for text, place in _texts(each.element) if text in evidence]
        if quoted:
            yield max(quoted, key=lambda each: each[0])[1]
    if "triggers" in fields:
        yield fields.places["triggers"]
    yield triggers[0].place if triggers else job.proposal.place


def _texts(value: object) -> Iterator[tuple[str, Location]]:
    for key, each, place in value.entries() if isinstance(value, Map) else ():
        if key in ("quartz_cron_expression", "timezone_id", "url") and each and each != "UTC":
            yield str(each), place
        yield from _texts(each)
