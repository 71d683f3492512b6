"""Works out which deployed job each proposal would replace, and what that job would then be."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import count
from urllib.parse import urlsplit

from triggerscope.check.faults import faults_of
from triggerscope.check.proposal import Proposal
from triggerscope.check.reading import Remark, columns_of, unknown_parts, written_triggers
from triggerscope.check.references import is_reference, matches
from triggerscope.check.tree import fault
from triggerscope.errors import InputError
from triggerscope.ingest.readers.jobs_api import UNLABELLED
from triggerscope.ingest.readers.jobs_api.definitions import OLDER_FIELDS, Row
from triggerscope.warehouse.session import Session

_COLUMNS_BY_FIELD = {
    "name": "name",
    "tags": "tags",
    "run_as": "run_as",
    "max_concurrent_runs": "max_concurrent_runs",
    "queue": "is_queue_enabled",
}
_DEPLOYED_TRIGGERS = """
    select listed.workspace_id, listed.job_id, item, is_paused
    from databricks_triggers as listed
    join job_versions using (workspace_id, job_id, recorded_at, snapshot)
    where platform = 'databricks' and replaced_at is null
    order by position
"""


@dataclass(frozen=True)
class Planned:
    proposal: Proposal
    workspace_id: str
    job_id: str
    columns: Row
    faults: list[Remark]
    unknowns: list[Remark]
    is_new: bool
    """No deployed job is known to be this one."""
    doubt: str | None
    """Why a trigger that seems to be left out may not be."""
    is_deployed_job_unknown: bool

    def row(self, snapshot: int) -> Row:
        """With the columns of all three sources that describe a proposal."""
        return self.columns | {
            "workspace": self.workspace_id,
            "workspace_id": self.workspace_id,
            "job_id": self.job_id,
            "snapshot": snapshot,
            "loaded_at": datetime.now(UTC),
            "is_proposed": True,
            "problems": [each.text for each in self.faults],
            "unknowns": [each.text for each in self.unknowns],
            "doubt": self.doubt,
            "is_deployed_job_unknown": self.is_deployed_job_unknown,
        }


class Deployed:
    """The jobs that exist now. Without a session, nothing is known of them."""

    def __init__(self, session: Session | None) -> None:
        self._session = session
        self._jobs = session.rows("select * from jobs") if session else []
        self._by_id = {(job["workspace_id"], job["job_id"]): job for job in self._on("databricks")}
        self._by_name: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for job in self._on("databricks"):
            self._by_name[job["workspace_id"], job["name"] or ""].append(job)

    def workspace(self, platform: str, wanted: str | None, proposals: Sequence[Proposal] = ()) -> str:
        """The one that is named; else the only one, that of the bundle's host, or the only one with these jobs."""
        jobs = self._on(platform)
        names: dict[str, str] = {job["workspace_id"]: job["workspace_name"] for job in jobs}
        if not names or [*names] == [UNLABELLED]:
            return next(iter(names), wanted or UNLABELLED)
        if wanted:
            choices = [{id_ for id_, name in names.items() if wanted.lower() in (id_.lower(), name.lower())}]
        else:
            hosts = {each.host.lower().removeprefix("https://").partition("/")[0] for each in proposals if each.host}
            ids, bundled = {each.key for each in proposals}, {each.name for each in proposals if each.name}
            choices = [
                set(names),
                {job["workspace_id"] for job in jobs if job["url"] and urlsplit(job["url"]).hostname in hosts},
                {job["workspace_id"] for job in jobs if job["job_id"] in ids},
                {job["workspace_id"] for job in jobs if job["name"] in bundled},
            ]
        if chosen := next((each for each in choices if len(each) == 1), None):
            return chosen.pop()
        cause = f"have no single workspace {wanted}" if wanted else "are in several workspaces"
        raise InputError(
            f"--against: the deployed jobs {cause}; pass --workspace with one of {', '.join(sorted(names.values()))}"
        )

    def plan(self, proposals: Sequence[Proposal], workspace: str | None) -> list[Planned]:
        workspace_ids = {
            host: self.workspace("databricks", workspace, [each for each in proposals if each.host == host])
            for host in {each.host for each in proposals}
        }
        planned: dict[tuple[str, str], Planned] = {}
        for proposal in proposals:
            workspace_id = workspace_ids[proposal.host]
            deployed, unknown = self._replaced_by(proposal, workspace_id)
            if deployed and (other := planned.get((workspace_id, deployed["job_id"]))):
                raise fault(
                    proposal.place, f"changes job {other.job_id}, as {other.proposal.place} does; check one at a time"
                )
            base = (
                deployed["job_id"]
                if deployed
                else f"{'new:' * (proposal.method in ('bundle', 'create'))}{proposal.key}"
            )
            ids = (f"{base}#{number}" if number > 1 else base for number in count(1))
            job_id = next(each for each in ids if (workspace_id, each) not in planned)
            planned[workspace_id, job_id] = self._planned(proposal, workspace_id, job_id, deployed, unknown)
        return list(planned.values())

    def _on(self, platform: str) -> list[Row]:
        return [job for job in self._jobs if job["platform"] == platform]

    def _replaced_by(self, proposal: Proposal, workspace_id: str) -> tuple[Row | None, str | None]:
        """The deployed job, or why it cannot be told."""
        if self._session is None or proposal.method == "create":
            return None, None
        if proposal.method != "bundle":
            job = self._by_id.get((workspace_id, proposal.key))
            return job, None if job else f"job {proposal.key} is not among the deployed jobs"
        name = proposal.name
        if name is None or is_reference(name):
            is_like = (key[0] == workspace_id and (name is None or matches(name, key[1])) for key in self._by_name)
            return None, "its name is not known, so nor is which deployed job it replaces" if any(is_like) else None
        namesakes = self._by_name.get((workspace_id, name), [])
        if len(namesakes) > 1:
            return None, f"{len(namesakes)} deployed jobs have its name, and it may replace any of them"
        return next(iter(namesakes), None), None

    def _planned(
        self, proposal: Proposal, workspace_id: str, job_id: str, deployed: Row | None, unknown: str | None
    ) -> Planned:
        columns, doubt = columns_of(proposal), None
        is_partial = proposal.method == "update"
        named = {name for name in (*proposal.fields, *proposal.fields_to_remove) if name in ("triggers", *OLDER_FIELDS)}
        if deployed and (named or not is_partial):
            if deployed["trigger_count"] is None:
                unknown = "the deployed job's triggers are not recorded; `databricks jobs list -o json` would tell"
            elif columns["trigger_count"] is None and deployed["trigger_count"]:
                unknown = "its list of triggers is not known, so it may leave out any that is deployed"
        if any(is_reference(each.element) for each in written_triggers(proposal.fields)):
            doubt = "it may be the trigger that is not resolved"
        if is_partial:
            changed = {*proposal.fields, *proposal.fields_to_remove}
            columns |= {
                column: (deployed or {}).get(column)
                for name, column in _COLUMNS_BY_FIELD.items()
                if name not in changed
            }
            # Tasks are merged into the deployed ones, which are not stored.
            columns["code_fingerprint"] = None
            if not named & {"triggers"} and not written_triggers(proposal.fields):
                columns |= self._kept_triggers(deployed, named)
            elif "triggers" not in named:
                doubt = doubt or "whether an update of one of the older fields replaces it is not documented"
        faults, unknowns = list(faults_of(proposal)), list(unknown_parts(proposal))
        return Planned(
            proposal, workspace_id, job_id, columns, faults, unknowns, not deployed, unknown or doubt, bool(unknown)
        )

    def _kept_triggers(self, deployed: Row | None, removed: set[str]) -> Row:
        listed = self._triggers[deployed["workspace_id"], deployed["job_id"]] if deployed else []
        if not deployed or deployed["trigger_count"] is None or any(each["item"] is None for each in listed):
            return {"trigger_count": None}
        items = [each["item"] | {"paused": each["is_paused"]} for each in listed]
        kept = [item for item in items if _older_field(item) not in removed]
        return {"trigger_count": len(kept), "triggers": kept}

    @cached_property
    def _triggers(self) -> dict[tuple[str, str], list[Row]]:
        triggers = defaultdict(list)
        for row in self._session.rows(_DEPLOYED_TRIGGERS) if self._session else ():
            triggers[row["workspace_id"], row["job_id"]].append(row)
        return triggers


def _older_field(item: Row) -> str:
    return next((name for name in ("schedule", "continuous") if item[name] is not None), "trigger")
