"""What readers hand to the store."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from triggerscope.sources import Source

EXPORT_INDEX = "_export"


@dataclass(frozen=True)
class Export:
    """One download: a file, or a folder of parts that were written together."""

    path: Path
    parts: tuple[Path, ...]
    was_named: bool
    """Given on the command line, so it is an error if it turns out to be no export."""


@dataclass(frozen=True)
class Batch:
    """Rows for one source, from one or more exports that can be read in one go."""

    source: Source
    exports: Sequence[Export]
    query: str
    """A DuckDB SELECT of any of the source's columns in their declared types, of further columns as text,
    and of EXPORT_INDEX, the position in `exports` of the export that each row came from."""
    locate_damage: Callable[[Exception], str] | None = None
    """Called when the query fails: gives the file, the place and the cause."""
