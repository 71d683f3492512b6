from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from triggerscope import DEFAULT_DB
from triggerscope.cli.options import Config, Db, Workspace
from triggerscope.cli.terminal import progress
from triggerscope.errors import InputError


def ingest(
    *paths: Annotated[Path, Parameter(help="Exports, or folders of them.")],
    db: Db = DEFAULT_DB,
    workspace: Workspace = None,
    storage_url: Annotated[
        str | None, Parameter(help="The bucket or container of listings that do not name theirs, such as s3://landing.")
    ] = None,
    config: Config = None,
) -> None:
    """Add exports to the warehouse and bring every table up to date."""
    from triggerscope.ingest import pipeline
    from triggerscope.ingest.summary import summarise

    if not paths:
        raise InputError(
            "name the files or folders to ingest; `triggerscope export-sql` prints the SQL that makes them"
        )
    with progress() as report:
        ingested = pipeline.ingest(
            paths, db, workspace=workspace, storage_url=storage_url, settings_file=config, progress=report
        )
    print(summarise(ingested))
