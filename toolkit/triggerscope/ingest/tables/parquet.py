"""Parquet files, which carry their own types."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import duckdb

from triggerscope.errors import InputError
from triggerscope.ingest.tables.layout import Layout, column_name
from triggerscope.ingest.tables.sql import file_list

MAGIC = b"PAR1"


@dataclass(frozen=True)
class Parquet(Layout):
    types: tuple[str, ...]

    is_typed: ClassVar[bool] = True

    def column_types(self) -> Sequence[str]:
        return self.types

    def scan(self, paths: Sequence[Path]) -> str:
        aliases = ", ".join(f"c{position}" for position in range(len(self.names)))
        return f"select *, file_index from {_read(paths)} as rows({aliases})"


def sniff_parquet(connection: duckdb.DuckDBPyConnection, path: Path) -> Parquet:
    try:
        rows = connection.sql(f"from {_read([path])}")
    except duckdb.Error as error:
        raise InputError(f"{path}: the Parquet file is cut off or damaged; download it again") from error
    return Parquet(tuple(map(column_name, rows.columns)), tuple(map(str, rows.types)))


def _read(paths: Sequence[Path]) -> str:
    return f"read_parquet({file_list(paths)}, hive_partitioning = false, binary_as_string = true)"
