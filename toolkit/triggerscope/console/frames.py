"""A result as a Polars frame."""

from collections.abc import Iterator
from typing import cast

import polars as pl
from duckdb.sqltypes import DuckDBPyType

from triggerscope.console.result import Result
from triggerscope.engines.duck import blaming, literal


def to_frame(result: Result) -> pl.DataFrame:
    """Polars cannot import DuckDB's intervals, so they cross as microseconds and become durations again."""
    names = ", ".join(f"c{position}" for position in range(len(result.columns)))
    selected = ", ".join(f"{_crossing(f'c{n}', kind, 0)} as c{n}" for n, kind in enumerate(result.columns.values()))
    with blaming("The query failed"):
        frame: pl.DataFrame = result.connection.sql(f"select {selected} from ({result.sql}) as result({names})").pl()
    frame.columns = list(result.columns)
    return frame.cast(
        {name: _restored(frame.schema[name], kind) for name, kind in result.columns.items() if _has_interval(kind)}
    )


def _parts(kind: DuckDBPyType) -> Iterator[tuple[str, DuckDBPyType]]:
    if kind.id in ("list", "map", "struct"):
        yield from cast(list[tuple[str, DuckDBPyType]], kind.children)


def _has_interval(kind: DuckDBPyType) -> bool:
    return kind.id == "interval" or any(_has_interval(part) for _, part in _parts(kind))


def _crossing(value: str, kind: DuckDBPyType, depth: int) -> str:
    if not _has_interval(kind):
        return value
    parts, item = list(_parts(kind)), f"item{depth}"
    match kind.id:
        case "interval":
            refusal = "error('A frame cannot hold an interval of months; use months_between.')"
            return f"if(year({value}) <> 0 or month({value}) <> 0, {refusal}, epoch_us({value}))"
        case "list":
            return f"list_transform({value}, lambda {item}: {_crossing(item, parts[0][1], depth + 1)})"
        case "map":
            entry = ", ".join(_crossing(f"{item}.{side}", part, depth + 1) for side, part in parts)
            return f"map_from_entries(list_transform(map_entries({value}), lambda {item}: row({entry})))"
    fields = (f"{literal(name)}: {_crossing(f'({value})[{literal(name)}]', part, depth)}" for name, part in parts)
    return f"if({value} is null, null, {{{', '.join(fields)}}})"


def _restored(crossed: pl.DataType, kind: DuckDBPyType) -> pl.DataType:
    parts = [part for _, part in _parts(kind)]
    match crossed:
        case _ if kind.id == "interval":
            return pl.Duration("us")
        case pl.List():
            return pl.List(_restored(cast(pl.DataType, crossed.inner), parts[0]))
        case pl.Map():
            key, value = (cast(pl.DataType, side) for side in (crossed.key, crossed.value))
            return pl.Map(_restored(key, parts[0]), _restored(value, parts[1]))
        case pl.Struct():
            pairs = zip(crossed.fields, parts, strict=True)
            return pl.Struct({field.name: _restored(cast(pl.DataType, field.dtype), part) for field, part in pairs})
    return crossed
