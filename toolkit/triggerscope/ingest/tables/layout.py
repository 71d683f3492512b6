"""What every format tells about a file."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import duckdb

from triggerscope.ingest.tables.sql import literal


def column_name(heading: str) -> str:
    return heading.replace("\0", "").strip().lower()


@dataclass(frozen=True)
class Part:
    """One file of a batch."""

    path: Path
    export_index: int
    partition: Mapping[str, str | None]
    """Columns that Spark moved out of the file and into folder names."""


@dataclass(frozen=True)
class Layout(ABC):
    """How to read a file. Files with equal layouts are read in one go."""

    names: tuple[str, ...]

    is_typed: ClassVar[bool] = False
    """Whether text was written by a program as text, and so needs no cleaning."""

    def column_types(self) -> Sequence[str]:
        return ["VARCHAR"] * len(self.names)

    @abstractmethod
    def scan(self, paths: Sequence[Path]) -> str:
        """A SELECT of the columns as c0, c1, ... and of file_index, in the order of the files' rows."""

    def attach(self, connection: duckdb.DuckDBPyConnection) -> None:  # noqa: B027 (files need nothing)
        """Gives the connection what the scan refers to."""

    def is_data(self) -> str:
        """The condition on a scanned row that leaves out filler."""
        return "true"

    def completed(self, connection: duckdb.DuckDBPyConnection, paths: Sequence[Path]) -> Self:
        """After any look at the whole files that this layout needs before it is scanned."""
        return self

    def place(self, path: Path, row: int) -> str:
        """Where a user finds the scanned row with this number, counted from 1."""
        return f"row {row}"

    def explain(self, path: Path, error: Exception) -> str:
        """Why the file cannot be scanned. DuckDB's own words may quote a row, and so a secret."""
        return f"{path}: the file is cut off or damaged; download it again"


def holds_data(layout: Layout) -> str:
    """False for an empty row, and for the header that is repeated where files were joined."""
    position, name = next((position, name) for position, name in enumerate(layout.names) if name)
    has_any = " or ".join(f"trim(c{other}) <> ''" for other in range(len(layout.names)))
    return f"case when c{position} >= '!' then c{position} <> {literal(name)} else {has_any} end"


def without_null_words(layout: Layout) -> str:
    """The cells of a file in which no quotes tell the word from a null. Only a name keeps it."""
    words = {True: "('')", False: "('', 'null', 'NULL')"}
    return ", ".join(
        f"case when c{position} not in {words[name == 'name']} then c{position} end as c{position}"
        for position, name in enumerate(layout.names)
    )
