from datetime import date
from typing import Annotated

from cyclopts import Parameter

from triggerscope import DEFAULT_DB
from triggerscope.cli.options import Config, Db
from triggerscope.cli.terminal import progress


def prune(
    *,
    before: Annotated[date, Parameter(help="The first UTC day to keep, as YYYY-MM-DD.")],
    db: Db = DEFAULT_DB,
    config: Config = None,
) -> None:
    """Drop runs, usage and lineage before a date, and shrink the file."""
    from triggerscope.warehouse import prune

    with progress() as report:
        dropped = prune.prune(db, before, config, report)
    for export, rows in dropped.items():
        print(f"{export}: {rows:,} rows dropped")
    print(f"{db} now takes {db.stat().st_size / 1e6:,.0f} MB")
