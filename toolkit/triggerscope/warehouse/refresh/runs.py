"""Refreshes the models that are made from runs: each says here how far a changed run reaches in it."""

import threading
from collections.abc import Mapping

from triggerscope.catalog.models import Query
from triggerscope.engines.duck import literal, no_rows
from triggerscope.sources import SOURCES
from triggerscope.warehouse.builder import Builder
from triggerscope.warehouse.tables import Replacements

_RUN_INPUTS = ("run_slices", "task_slices", "run_charges")
_HAS_TOUCHED_RUN = "run_id in (from touched_runs)"


class RunRefresh:
    def __init__(self, before: Builder) -> None:
        self._execute = before.connection.execute
        self._new_rows: Mapping[str, str] = {}
        self._has_traced_runs = False
        self._one_at_a_time = threading.Lock()
        self._is_possible = not before.stale(["due_pairs", "double_fires", "all_jobs", "active_hours"])
        if self._is_possible:
            relation = before.tables.relation
            self._execute(f"create temp table touched_runs as {self._runs_in_new_rows(before)}")
            for name in ("schedule_spans", "as_of", "workspace_records"):
                self._execute(f"create temp table old_{name} as from {relation(name)}")
            self._execute("create temp table run_changes (job_key bigint, changed_at timestamptz)")

    def note(self, new_rows: Mapping[str, str | None]) -> None:
        self._new_rows = {name: rows for name, rows in new_rows.items() if rows}
        self._is_possible &= all(rows and not SOURCES[name].affects_every_run for name, rows in new_rows.items())

    def refresh(self, builder: Builder, model: Query) -> bool:
        refresh = {
            "runs": self._refresh_runs,
            "active_hours": self._refresh_active_hours,
            "all_jobs": self._refresh_all_jobs,
            "double_fires": self._refresh_double_fires,
            "due_pairs": self._refresh_due_pairs,
        }.get(model.name)
        if not (refresh and self._is_possible):
            return False
        have_runs_changed = self._new_rows.keys() & builder.catalog.sources_read("runs")
        if model.name != "runs" and have_runs_changed and not self._has_traced_runs:
            return False
        with self._one_at_a_time:  # they share a connection, and its temporary tables
            return refresh(builder, model)

    def _in_new_rows(self, builder: Builder, name: str) -> str:
        """Small sources count as new throughout, since one of their rows can move another to a different run."""
        replaced = {
            each: self._new_rows.get(each, f"({no_rows(source.stored_columns)})")
            for each, source in SOURCES.items()
            if source.time
        }
        return builder.tables.relation(name, replaced)

    def _runs_in_new_rows(self, builder: Builder) -> str:
        return " union ".join(f"select run_id from {self._in_new_rows(builder, name)}" for name in _RUN_INPUTS)

    def _refresh_runs(self, builder: Builder, model: Query) -> bool:
        """A run depends on its own slices, tasks and charges, however old they are."""
        runs, relation = builder.tables.stored_name("runs"), builder.tables.relation
        self._execute(f"insert into touched_runs {self._runs_in_new_rows(builder)}")
        [(is_most,)] = self._execute(f"select count(*) > (select count(*) from {runs}) from touched_runs").fetchall()
        if is_most:
            return False
        self._execute(f"""
            create temp table old_runs as
            select rowid as place, job_key, started_at from {runs} where {_HAS_TOUCHED_RUN}
        """)
        # No slice is older than its run, so most of the history need not be read.
        earliest = self._instant(f"""
            select least((select min(started_at) from old_runs), min(started_at))
            from {self._in_new_rows(builder, "run_slices")}
        """)
        for name in _RUN_INPUTS:
            is_near = f"started_at >= {earliest}" if name == "run_slices" else "true"
            self._execute(
                f"create temp table touched_{name} as from {relation(name)} where {is_near} and {_HAS_TOUCHED_RUN}"
            )
        narrowed = {name: f"touched_{name}" for name in _RUN_INPUTS}
        self._execute(f"""
            create temp table new_runs as {builder.tables.select(model, narrowed)};
            delete from {runs} where rowid in (select place from old_runs);
            insert into {runs} from new_runs;
            insert into run_changes select job_key, min(started_at)
            from (select job_key, started_at from old_runs union all select job_key, started_at from new_runs)
            group by job_key
        """)
        self._has_traced_runs = True
        return True

    def _refresh_active_hours(self, builder: Builder, model: Query) -> bool:
        table = builder.tables.stored_name(model.name)
        hour = self._instant("select date_trunc('hour', min(changed_at)) from run_changes")
        runs = f"(from {builder.tables.relation('runs')} where started_at >= {hour})"
        self._execute(f"""
            delete from {table} where first_started_at >= {hour};
            insert into {table} {builder.tables.select(model, {"runs": runs})}
        """)
        return True

    def _refresh_all_jobs(self, builder: Builder, model: Query) -> bool:
        """One-off submissions make this a long list, to which a load normally only adds."""
        table, relation = builder.tables.stored_name(model.name), builder.tables.relation
        new_runs = "new_runs" if self._has_traced_runs else f"(from {relation('runs')} limit 0)"
        self._execute(f"create temp table new_jobs as {builder.tables.select(model, {'runs': new_runs})}")
        workspaces = relation("workspace_records")
        [(only_adds,)] = self._execute(f"""
            select not exists (select job_key from run_changes except select job_key from {new_runs})
                and not exists (from {table} anti join new_jobs using (job_key) where is_deleted is not null)
                and not exists (from {workspaces} except from old_workspace_records)
                and not exists (from old_workspace_records except from {workspaces})
        """).fetchall()
        if only_adds:
            self._execute(f"""
                delete from {table} where job_key in (select job_key from new_jobs);
                insert into {table} from new_jobs
            """)
        return bool(only_adds)

    def _refresh_double_fires(self, builder: Builder, model: Query) -> bool:
        """A double fire depends on the run before it, which is at most an hour older."""
        self._execute("""
            create or replace temp table scope as
            select job_key, changed_at as replace_from, changed_at - interval 1 hour as read_from from run_changes
        """)
        self._replace_scope(builder, model, "started_at", {"runs": _runs_in_scope(builder)})
        return True

    def _refresh_due_pairs(self, builder: Builder, model: Query) -> bool:
        """A change can move a run to the due time before its own, whose pairing looks one further back."""
        relation = builder.tables.relation
        spans = relation("schedule_spans")
        self._execute(f"""
            create or replace temp table scope as
            with old_edges as ({_edges("old_schedule_spans")}),
            new_edges as ({_edges(spans)}),
            moved_edges as ((from old_edges except from new_edges) union all (from new_edges except from old_edges)),
            changes as (
                select job_key, min(changed_at) as changed_at
                from (
                    from run_changes
                    union all
                    select job_key, edge_at from moved_edges
                    union all
                    select job_key, least((from old_as_of), (from {relation("as_of")})) from {spans}
                )
                group by job_key
            ),
            earlier as (
                select job_key, max(due_at, 3) as due_times
                from {builder.tables.stored_name(model.name)} join changes using (job_key)
                where due_at < changed_at
                group by job_key
            )
            select
                job_key,
                coalesce(due_times[2], due_times[1], changed_at) as replace_from,
                coalesce(due_times[-1], changed_at) as read_from
            from changes left join earlier using (job_key)
        """)
        spans_in_scope = f"""(
            select whole.* replace (greatest(from_at, read_from) as from_at)
            from {spans} as whole join scope using (job_key) where coalesce(to_at > read_from, true)
        )"""
        self._replace_scope(
            builder, model, "due_at", {"runs": _runs_in_scope(builder), "schedule_spans": spans_in_scope}
        )
        return True

    def _instant(self, query: str) -> str:
        """As a literal, by which DuckDB can skip row groups."""
        [(text,)] = self._execute(f"select coalesce(({query}), 'infinity')::varchar").fetchall()
        return f"{literal(text)}::timestamptz"

    def _replace_scope(self, builder: Builder, model: Query, time: str, narrowed: Replacements) -> None:
        table = builder.tables.stored_name(model.name)
        self._execute(f"""
            delete from {table} as stored using scope where stored.job_key = scope.job_key and {time} >= replace_from;
            insert into {table}
            select fresh.* from ({builder.tables.select(model, narrowed)}) as fresh join scope using (job_key)
            where {time} >= replace_from
        """)


def _runs_in_scope(builder: Builder) -> str:
    runs = builder.tables.relation("runs")
    return f"(select whole.* from {runs} as whole join scope using (job_key) where started_at >= read_from)"


def _edges(spans: str) -> str:
    """The instants at which a job's calendar begins or ends. Later edits leave the earlier ones as they are."""
    return f"""
        select job_key, from_at as edge_at, calendar_key from {spans} union all select job_key, to_at, null from {spans}
    """
