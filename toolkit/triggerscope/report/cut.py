"""Narrows a report to some workspaces or owners."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from triggerscope.catalog.files import packaged
from triggerscope.catalog.models import Row
from triggerscope.errors import InputError
from triggerscope.settings import did_you_mean
from triggerscope.warehouse.session import Session

_TABLES_OF_JOBS = ("all_jobs", "jobs", "ledger", "runs", "savings")
_TABLES_OF_WORKSPACES = ("active_hours", "export_stretches", "limit_usage")


@dataclass(frozen=True)
class Cut:
    workspaces: Sequence[str] = ()
    """Names or ids."""
    owners: Sequence[str] = ()

    def __str__(self) -> str:
        named = {"workspace": self.workspaces, "owner": self.owners}
        return "; ".join(f"{kind} {', '.join(names)}" for kind, names in named.items() if names)


@dataclass
class CutSession:
    """Runs the saved queries in `queries/report` on what a cut leaves."""

    session: Session
    allowed: dict[str, list[str]] = field(default_factory=dict)
    """The values of workspace_id and of owner that are kept."""

    @classmethod
    def of(cls, session: Session, cut: Cut) -> "CutSession":
        """A name that matches nothing is refused: an empty report would look like good news."""
        known = cls(session).rows("workspaces_and_owners") if cut.workspaces or cut.owners else []
        workspaces = _resolve("workspace", cut.workspaces, known, "workspace_id", "workspace_name")
        owners = _resolve("owner", cut.owners, known, "owner")
        return cls(session, {key: kept for key, kept in (("workspace_id", workspaces), ("owner", owners)) if kept})

    def keeps(self, finding: Row) -> bool:
        return all(finding[column] in kept for column, kept in self.allowed.items())

    def rows(self, name: str, **params: object) -> list[Row]:
        [query] = packaged(f"report/{name}.sql")
        kept = {f"{column}_{n}": value for column, values in self.allowed.items() for n, value in enumerate(values)}
        return self.session.rows(query.body, params | kept, self._filters())

    def _filters(self) -> Mapping[str, str]:
        condition = " and ".join(
            f"{column} in ({', '.join(f':{column}_{n}' for n in range(len(values)))})"
            for column, values in self.allowed.items()
        )
        tables = {"job_key": _TABLES_OF_JOBS, "workspace_id": _TABLES_OF_WORKSPACES} if condition else {}
        return {
            table: f"select * from {table} where {key} in (select {key} from all_jobs where {condition})"
            for key, names in tables.items()
            for table in names
            if table in self.session.catalog.models
        }


def _resolve(kind: str, names: Sequence[str], known: list[Row], key: str, *aliases: str) -> list[str]:
    spellings = {(row[column].casefold(), row[key]) for row in known for column in (key, *aliases) if row[column]}
    choices = sorted({spelling for spelling, _ in spellings})
    wanted = {name.casefold(): name for name in names}
    for spelling, name in wanted.items():
        if spelling not in choices:
            hint = did_you_mean(name, choices) or (f"; try one of {', '.join(choices[:12])}" if choices else "")
            raise InputError(f"--{kind}: the warehouse has no {kind} {name}{hint}")
    return sorted({value for spelling, value in spellings if spelling in wanted})
