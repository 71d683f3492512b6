"""`python -m simulator estate FOLDER ...` and `python -m simulator samples`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

from simulator import write_estate, write_samples
from triggerscope.errors import InputError

app = App(name="python -m simulator", help="Writes simulated exports.", default_parameter=Parameter(negative=()))


@app.command
def estate(
    folder: Path,
    *,
    jobs: int,
    days: int,
    rows: int | None = None,
    seed: int = 1,
    format: Literal["parquet", "csv"] = "parquet",
    extras: Annotated[str, Parameter(name="--with")] = "",
    healthy: bool = False,
    hot_job: bool = False,
    split_last_day: bool = False,
) -> None:
    """Write the system tables of an estate of any size.

    Parameters
    ----------
    folder: A new or empty folder.
    jobs: How many jobs, deleted ones included.
    days: How many days of runs, ending on 2026-11-22.
    rows: Tune the schedules to give about this many run-timeline rows.
    seed: The same seed gives the same estate.
    format: The files' format.
    extras: Further exports, separated by commas: tasks, billing.
    healthy: Plant no faults.
    hot_job: Give one job a tenth of all runs.
    split_last_day: Write history/ as exported a day before the end, and daily/ with the last two days.
    """
    written = write_estate(
        folder,
        jobs=jobs,
        days=days,
        rows=rows,
        seed=seed,
        format=format,
        extras=extras.split(",") if extras else (),
        healthy=healthy,
        hot_job=hot_job,
        split_last_day=split_last_day,
    )
    print(f"{written:,} run-timeline rows in {folder}", file=sys.stderr)


@app.command
def samples() -> None:
    """Rewrite data/samples/."""
    write_samples()


if __name__ == "__main__":
    try:
        app()
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
