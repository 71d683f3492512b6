"""Writes a simulated estate of any size as system-table exports."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import polars as pl

from simulator import billing, definitions, plan, timelines
from simulator.clock import DAY, END, Period, to_datetime
from simulator.faults import plant_faults
from simulator.model import Estate
from simulator.runs import Runs, simulate_runs
from simulator.writing import part_path, write_table
from triggerscope.errors import InputError
from triggerscope.sources import system_tables as tables
from triggerscope.sources.source import Source

_MOST_ROWS_IN_ONE_FILE = 12_000_000
_RUNS_PER_PART = 3_000_000
"""Bounds memory: a larger estate becomes a folder of parts, each with the runs of some of the jobs."""
_ROWS_PER_FRAME = 500_000
_ROWS_PER_SUBMISSION = 1.055


@dataclass(frozen=True)
class _Export:
    folder: Path
    since: int = 0
    taken_at: int = END


def write_estate(
    folder: Path,
    *,
    jobs: int,
    days: int,
    rows: int | None = None,
    seed: int = 1,
    format: Literal["parquet", "csv"] = "parquet",
    extras: Collection[str] = (),
    healthy: bool = False,
    hot_job: bool = False,
    split_last_day: bool = False,
) -> int:
    """Returns the number of run-timeline rows. `extras` may hold "tasks" and "billing"."""
    if jobs < 1 or days < 1:
        raise InputError("An estate needs at least one job and one day.")
    if unknown := set(extras) - {"tasks", "billing"}:
        raise InputError(f"Unknown extra export {min(unknown)!r}: choose from tasks and billing.")
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder} is not an empty folder: old files would mix with the new ones.")
    estate = plan.plan_estate(jobs, Period(days), seed, rows and round(rows * (0.91 if hot_job else 1)))
    if not healthy:
        plant_faults(estate)
    if hot_job:
        others = rows * 0.83 if rows else sum(len(simulate_runs(estate, job)) for job in estate.jobs)
        plan.add_hot_job(estate, round(others / 9))
    exports = [_Export(folder)]
    if split_last_day:
        exports = [_Export(folder / "history", taken_at=END - DAY), _Export(folder / "daily", since=END - 2 * DAY)]
    written = 0
    for number, (attempts, is_last) in enumerate(_parts(estate, rows)):
        written += _write_part(
            estate, attempts, exports, extras, f".{format}", None if is_last and not number else number
        )
    _write_definitions(estate, exports, extras, f".{format}")
    return written


def _job_runs(estate: Estate, rows: int | None) -> Iterator[Runs]:
    """Each job's runs, and then the one-off submissions that make up the wanted number of rows."""
    rows_so_far = 0
    for job in estate.jobs:
        runs = simulate_runs(estate, job)
        rows_so_far += timelines.count_slices(runs)
        yield runs
    if rows and rows_so_far > rows * 1.03:
        raise InputError(f"These jobs give {rows_so_far:,} rows, not {rows:,}: ask for more rows or fewer jobs.")
    shortfall = max(0, rows - rows_so_far) if rows else rows_so_far // 40
    for job in plan.add_submissions(estate, round(shortfall / _ROWS_PER_SUBMISSION)):
        yield simulate_runs(estate, job)


def _parts(estate: Estate, rows: int | None) -> Iterator[tuple[pl.DataFrame, bool]]:
    """Yields the attempts of one batch of jobs at a time, and whether that batch is the last."""
    most = _RUNS_PER_PART if rows and rows > _MOST_ROWS_IN_ONE_FILE else _MOST_ROWS_IN_ONE_FILE
    batch: list[Runs] = []
    size = 0
    for runs in _job_runs(estate, rows):
        if size > most:
            yield timelines.attempts(np.concatenate(batch)), False
            batch, size = [], 0
        batch.append(runs)
        size += len(runs)
    yield timelines.attempts(np.concatenate(batch)), True


def _write_part(
    estate: Estate,
    attempts: pl.DataFrame,
    exports: list[_Export],
    extras: Collection[str],
    ending: str,
    part: int | None,
) -> int:
    facts = timelines.job_facts(estate.jobs)

    def write(
        source: Source, slices: pl.DataFrame, render: Callable[[pl.DataFrame, pl.DataFrame], pl.DataFrame]
    ) -> None:
        for export in exports:
            is_known = (pl.col("since") >= export.since) & (pl.col("until") <= export.taken_at)
            offsets = range(0, max(1, len(slices)), _ROWS_PER_FRAME)
            frames = (render(slices.slice(offset, _ROWS_PER_FRAME).filter(is_known), facts) for offset in offsets)
            name = export.folder / source.short_name
            write_table(source, frames, name.with_suffix(ending) if part is None else part_path(name, part, ending))

    run_slices = timelines.in_written_order(timelines.slices(attempts))
    write(tables.JOB_RUN_TIMELINE, run_slices, timelines.run_timeline)
    if "billing" in extras:
        write(tables.USAGE, run_slices, billing.usage)
    if "tasks" in extras:
        task_slices = timelines.in_written_order(timelines.task_slices(attempts, facts))
        write(tables.JOB_TASK_RUN_TIMELINE, task_slices, timelines.task_timeline)
    return len(run_slices)


def _write_definitions(estate: Estate, exports: list[_Export], extras: Collection[str], ending: str) -> None:
    frames = {
        tables.JOBS: definitions.jobs(estate),
        tables.JOB_TASKS: definitions.job_tasks(estate),
        tables.WORKSPACES: definitions.workspaces(estate),
    }
    if "billing" in extras:
        frames[tables.LIST_PRICES] = billing.list_prices()
    for export in exports:
        for source, frame in frames.items():
            has_history = "change_time" in frame.columns
            known = frame.filter(pl.col("change_time") <= to_datetime(export.taken_at)) if has_history else frame
            write_table(source, [known], export.folder / f"{source.short_name}{ending}")
