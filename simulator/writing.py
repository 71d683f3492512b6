"""Writes frames as the files that Databricks gives, with every column and type of the real table."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa

from triggerscope.sources.source import Source

_OPTIONS = {
    ".parquet": "format parquet",
    ".csv": "format csv, nullstr 'null'",
    ".csv.gz": "format csv, nullstr 'null', compression gzip",
    ".json": "format json",
}
_SMALL_PARQUET = ", compression zstd, compression_level 15"


def write_table(source: Source, frames: Iterable[pl.DataFrame], path: Path, *, compact: bool = False) -> None:
    """The name's ending picks the format. Nested columns may be given as JSON text; those not given are left empty."""
    ending = "".join(path.suffixes)
    options = _OPTIONS[ending] + (_SMALL_PARQUET if compact and ending == ".parquet" else "")
    remaining = iter(frames)
    first = next(remaining)
    batches = (batch for frame in chain([first], remaining) for batch in frame.rechunk().to_arrow().to_batches())
    columns = ", ".join(
        f'{_column(name, kind, first.schema.get(name), ending)} as "{name}"' for name, kind in source.columns.items()
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    with duckdb.connect() as connection:
        connection.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
        connection.register("frames", pa.RecordBatchReader.from_batches(first.head(0).to_arrow().schema, batches))
        connection.execute(f"copy (select {columns} from frames) to ? ({options})", [str(path)])


def part_path(folder: Path, number: int, ending: str) -> Path:
    """Names a part as Spark does, and marks its folder complete."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "_SUCCESS").touch()
    return folder / f"part-{number:05}-tid-5207731946-c000{ending}"


def _column(name: str, kind: str, given: pl.DataType | None, ending: str) -> str:
    is_nested = kind.startswith(("STRUCT", "MAP")) or kind.endswith("[]")
    if is_nested and given == pl.String:
        return f'"{name}"' if "csv" in ending else f"""json_transform("{name}", to_json('{kind}'))"""
    empty = "map()" if kind.startswith("MAP") else "null"
    value = f"cast({empty} as {kind})" if given is None else f'cast("{name}" as {kind})'
    if kind == "TIMESTAMPTZ" and "parquet" not in ending:
        return f"strftime(make_timestamp(epoch_us({value})), '%Y-%m-%dT%H:%M:%S.%gZ')"
    return f"to_json({value})" if is_nested and "csv" in ending else value
