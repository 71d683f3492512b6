"""Refreshes the `by_job` models for just the jobs that have new rows in the jobs table."""

from collections.abc import Iterable, Mapping

from triggerscope.catalog import Catalog
from triggerscope.catalog.models import Query, Union
from triggerscope.catalog.translations import translate
from triggerscope.engines import duck
from triggerscope.engines.duck import Connection, literal
from triggerscope.sources import SOURCES
from triggerscope.warehouse.builder import Builder

_JOBS = "system.lakeflow.jobs"
_TOUCHED = "memory.main.touched_jobs"
_KEYS = f"select distinct workspace_id, job_id, job_key('databricks', workspace_id, job_id) as job_key from {_JOBS}"


class JobRefresh:
    """It declines where any other input differs, such as a listing from the Jobs API or Glue."""

    def __init__(self, before: Builder) -> None:
        catalog = before.catalog
        self._by_job = {name for name, model in catalog.models.items() if model.header.by_job}
        self._is_possible = _JOBS in catalog.loaded and not before.stale(self._by_job)
        others = {name for each in self._by_job for name in _stored_inputs(catalog, each)} - self._by_job - {_JOBS}
        self._checksums = _checksums(before, others, before.connection) if self._is_possible else {}
        self._built_in_full: set[str] = set()

    def note(self, after: Builder, new_rows: Mapping[str, str | None]) -> None:
        rows = new_rows.get(_JOBS, f"({duck.no_rows(SOURCES[_JOBS].stored_columns)})")
        self._is_possible &= rows is not None and all(map(after.is_defined_as_stored, self._by_job))
        if rows and self._is_possible:
            keys = after.tables.resolved(translate(_KEYS), {_JOBS: rows})
            after.connection.execute(f"create or replace table {_TOUCHED} as {keys}")

    def refresh(self, builder: Builder, model: Query | Union, connection: Connection) -> bool:
        inputs = _stored_inputs(builder.catalog, model.name)
        traced = inputs & {_JOBS, *self._by_job}
        if not (
            self._is_possible
            and not traced & self._built_in_full
            and _checksums(builder, inputs - traced, connection).items() <= self._checksums.items()
        ):
            self._built_in_full.add(model.name)
            return False
        whole = {name: builder.tables.relation(name) for name in traced}
        narrowed = {name: f"(from {table} where {_is_touched(table, connection)})" for name, table in whole.items()}
        table = builder.tables.stored_name(model.name)
        is_touched = _is_touched(table, connection)
        connection.execute(f"""
            delete from {table} where {is_touched};
            insert into {table} from ({builder.tables.select(model, narrowed)}) where {is_touched}
        """)
        return True


def _stored_inputs(catalog: Catalog, name: str) -> set[str]:
    """What a model reads, with each view giving way to what it reads in turn."""
    found = set()
    for read in catalog.models[name].reads:
        is_view = read in catalog.models and catalog.models[read].header.view
        found |= _stored_inputs(catalog, read) if is_view else {read}
    return found


def _checksums(builder: Builder, names: Iterable[str], connection: Connection) -> dict[str, int | None]:
    sums = [f"select {literal(name)}, sum(hash(each)) from {builder.tables.relation(name)} as each" for name in names]
    return dict(connection.execute(" union all ".join(sums)).fetchall()) if sums else {}


def _is_touched(table: str, connection: Connection) -> str:
    key = "job_key" if "job_key" in duck.column_types(connection, table) else "(workspace_id, job_id)"
    return f"{key} in (select {key} from {_TOUCHED})"
