"""When each finding was first seen, fixed and reopened, and which ones `audit --new` has reported.

Unlike the models, this cannot be rebuilt. Its times are the data's, not the clock's.
"""

from collections.abc import Collection, Iterable

from triggerscope.catalog.models import Row
from triggerscope.engines import duck
from triggerscope.engines.duck import Connection
from triggerscope.warehouse.session import Session

_NAMING = ("rule", "severity", "verdict", "platform", "workspace_id", "job_id", "subject", "workspace_name", "owner")
_MARK = {"finding_id": "VARCHAR", "verdict": "VARCHAR", "window_days": "BIGINT"}

# failing_since_at is null for a finding that has only been unknown; it moves when the finding is reopened.
_TABLES = f"""
create table if not exists meta.seen_findings (
    finding_id varchar, {", ".join(f"{name} varchar" for name in _NAMING)}, evidence varchar,
    first_seen_at timestamptz, failing_since_at timestamptz, reopened_at timestamptz, fixed_at timestamptz
);
create table if not exists meta.reported_findings ({duck.column_list(_MARK)});
"""


def record(session: Session) -> None:
    """Called at the end of every update."""
    relation = session.builder.tables.relation
    findings, now = relation("findings"), f"(select as_of from {relation('as_of')})"
    session.connection.execute(f"""
        {_TABLES}
        delete from meta.reported_findings where finding_id in (
            select finding_id from meta.seen_findings as seen join {findings} as found using (finding_id)
            where found.verdict = 'failed' and (seen.fixed_at is not null or seen.verdict = 'unknown')
        );
        create or replace table meta.seen_findings as
        select
            finding_id,
            {", ".join(f"found.{name}" for name in _NAMING)},
            found.evidence,
            coalesce(first_seen_at, {now}) as first_seen_at,
            case
                when found.verdict = 'failed' and (fixed_at is not null or failing_since_at is null) then {now}
                when fixed_at is null then failing_since_at
            end as failing_since_at,
            case when fixed_at >= failing_since_at then {now} else reopened_at end as reopened_at,
            null::timestamptz as fixed_at
        from {findings} as found
        left join meta.seen_findings using (finding_id)
        union all
        select * replace (coalesce(fixed_at, case when {_was_judged(session)} then {now} end) as fixed_at)
        from meta.seen_findings
        anti join {findings} using (finding_id)
    """)


def forget_vanished(session: Session) -> None:
    """Drop the open findings that are there no more, so that they do not pass for fixed."""
    findings = session.builder.tables.relation("findings")
    session.connection.execute(f"""
        {_TABLES}
        delete from meta.seen_findings where fixed_at is null and finding_id not in (select finding_id from {findings})
    """)


def seen(connection: Connection) -> dict[str, Row]:
    """Every finding that there ever was, by its id."""
    return _read(connection, "seen_findings")


def reported(connection: Connection) -> dict[str, Row]:
    """The verdict and audit window with which each finding was last reported, by its id."""
    return _read(connection, "reported_findings")


def mark_reported(connection: Connection, findings: Iterable[Row], window_days: int, gone: Collection[str]) -> None:
    """Note these findings as reported, and forget those that are gone, so that they are new if they come back."""
    marks = [{**finding, "window_days": window_days} for finding in findings]
    connection.execute(f"""
        {_TABLES}
        delete from meta.reported_findings
        where finding_id in ({_list_of([*gone, *(mark["finding_id"] for mark in marks)])});
        insert into meta.reported_findings {duck.given_rows(_MARK, marks)}
    """)


def _was_judged(session: Session) -> str:
    """A finding also vanishes when its rule is not assessed, or its workspace's runs have left the window."""
    assessed, relation = session.catalog.assessed(), session.builder.tables.relation
    about_runs = [name for name in assessed if "runs" in session.catalog.rules[name].header.needs]
    return f"""
        rule in ({_list_of(assessed)}) and (
            rule not in ({_list_of(about_runs)})
            or workspace_id in (
                select workspace_id from {relation("active_hours")}
                where last_started_at >= (select from_at from {relation("audit_window")})
            )
        )
    """


def _list_of(values: Iterable[str]) -> str:
    return duck.given_rows({"value": "VARCHAR"}, ({"value": value} for value in values))


def _read(connection: Connection, table: str) -> dict[str, Row]:
    """A warehouse that was never saved has no history."""
    if not connection.execute(f"from duckdb_tables() where schema_name = 'meta' and table_name = '{table}'").fetchall():
        return {}
    return {row["finding_id"]: row for row in duck.fetch(connection, f"from meta.{table}")}
