"""Fetches exports with the vendors' own clients, and ingests them as it would any files."""

import importlib
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from triggerscope.errors import InputError
from triggerscope.ingest.pipeline import Ingested, ingest
from triggerscope.pull.fetch import Fetch, Problem
from triggerscope.warehouse.update import Progress


@dataclass(frozen=True)
class Pulled:
    workspace: str
    ingested: Ingested
    problems: list[Problem]
    """What was not fetched, and why."""


def pull(
    fetcher: Callable[[Fetch], str],
    db: Path,
    *,
    days: int | None = None,
    settings_file: Path | None = None,
    progress: Progress = lambda step: None,
) -> Pulled:
    """The fetcher saves only exports that it has got whole, and returns the label of their workspace."""
    if not db.resolve().parent.is_dir():
        raise InputError(f"{db.parent}: there is no such folder to keep the warehouse in")
    with tempfile.TemporaryDirectory(prefix="triggerscope-pull-") as folder:
        fetch = Fetch(Path(folder), db, settings_file, days, progress)
        workspace = fetcher(fetch)
        if not any(fetch.folder.iterdir()):
            raise InputError("\n".join(["nothing could be fetched", *(each.message for each in fetch.problems)]))
        ingested = ingest([fetch.folder], db, workspace=workspace, settings_file=settings_file, progress=progress)
    # The folder is gone, so its name would only mislead.
    loaded = [
        replace(each, export=replace(each.export, path=each.export.path.relative_to(folder)))
        for each in ingested.loaded
    ]
    return Pulled(workspace, replace(ingested, loaded=loaded, absent=[]), fetch.problems)


def require(module: str, extra: str) -> None:
    try:
        importlib.import_module(module)
    except ImportError as error:
        raise InputError(
            f"pull {extra} needs the vendor's client, which is not installed: pip install 'triggerscope[{extra}]'"
        ) from error
