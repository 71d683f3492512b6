"""Builds the one SELECT that reads, converts and checks a batch's files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import duckdb
from duckdb.sqltypes import VARCHAR, DuckDBPyType

from triggerscope.errors import InputError
from triggerscope.ingest.batch import EXPORT_INDEX
from triggerscope.ingest.tables import nested, scalars
from triggerscope.ingest.tables.layout import Layout, Part
from triggerscope.ingest.tables.sql import any_of, identifier, literal
from triggerscope.sources import Source

_SECRET_NAME = re.compile(r"passw(or)?d|token|secret|credential|parameters|(api|access|private)[ _-]?key")
_ROW_LABEL = re.compile(rf"|unnamed: \d+|__index_level_\d+__|{EXPORT_INDEX}")


@dataclass(frozen=True)
class Column:
    """The steps from a scanned cell to its value, as SQL. Each step is computed once, under the column's aliases."""

    name: str
    raw: str
    parsed: str
    value: str
    fault: str | None = None
    """True where the cell cannot be read."""

    @property
    def text(self) -> str:
        return f"to_json({self.raw}) ->> '$'"


class TableQuery:
    def __init__(self, source: Source, layout: Layout, parts: Sequence[Part]) -> None:
        self.source, self.layout, self.parts = source, layout, parts
        self.columns = list(self._plan_columns())

    def select(self) -> str:
        values = [f"value_{column.raw} as {identifier(column.name)}" for column in self.columns]
        is_damaged = any_of(self.fault(column) for column in self.columns) or "false"
        export = _by_file([str(part.export_index) for part in self.parts])
        return (
            f"select {', '.join(values)}, {export}::integer as {EXPORT_INDEX} from ({self._converted(self.parts)}) "
            f"where case when {is_damaged} then error('a cell cannot be read') else true end"
        )

    def first_fault(self, part: Part) -> str:
        """A SELECT of the row number, column position and cell of a file's first fault."""
        faults = [
            f"when {fault} then {{'position': {position}, 'cell': {column.text}}}"
            for position, column in enumerate(self.columns)
            if (fault := self.fault(column))
        ]
        found = f"select row_number, case {' '.join(faults)} end as fault from ({self._converted([part], True)})"
        return (
            f"select row_number, fault.position, fault.cell from ({found}) where fault is not null order by 1 limit 1"
        )

    def fault(self, column: Column) -> str | None:
        return any_of([column.fault, f"value_{column.raw} is null" if column.name in self.source.not_null else None])

    def _converted(self, parts: Sequence[Part], is_numbered: bool = False) -> str:
        added = ["row_number() over () as row_number"] if is_numbered else []
        for position, name in enumerate(parts[0].partition, len(self.layout.names)):
            added.append(f"{_by_file([literal(part.partition[name]) for part in parts])}::varchar as c{position}")
        rows = f"select {', '.join(['*', *added])} from ({self.layout.scan([part.path for part in parts])})"
        parsed = ", ".join(f"{column.parsed} as parsed_{column.raw}" for column in self.columns)
        values = ", ".join(f"{column.value} as value_{column.raw}" for column in self.columns)
        return f"select *, {values} from (select *, {parsed} from ({rows}) where {self.layout.is_data()})"

    def _plan_columns(self) -> Iterator[Column]:
        partition = self.parts[0].partition
        names = [*self.layout.names, *partition]
        types = [*self.layout.column_types(), *["VARCHAR"] * len(partition)]
        for position, (name, found) in enumerate(zip(names, types, strict=True)):
            is_declared = name in self.source.columns
            if not is_declared and (_ROW_LABEL.fullmatch(name) or _SECRET_NAME.search(name)):
                continue
            if names.index(name) != position:
                if name in partition:
                    continue
                raise InputError(f"{self.parts[0].path}: has two columns called {name}; remove or rename one")
            plan = self._declared if is_declared else _further
            yield plan(name, f"c{position}", duckdb.sqltype(found))

    def _declared(self, name: str, raw: str, found: DuckDBPyType) -> Column:
        wanted = duckdb.sqltype(self.source.columns[name])
        if name in self.source.secret_maps:
            return _secret_map(name, raw, found, wanted)
        if wanted.id in scalars.NESTED:
            return _nested(name, raw, found, wanted)
        if found.id in scalars.NESTED:
            value = f"null::{wanted}"
        elif self.layout.is_typed:
            value = scalars.from_typed(raw, found, wanted, name)
        else:
            value = scalars.from_text(raw, wanted, name)
        return Column(name, raw, raw, value, None if value == raw else scalars.is_lost(raw, f"value_{raw}"))


def _by_file(values: Sequence[str]) -> str:
    return values[0] if len(set(values)) == 1 else f"([{', '.join(values)}][file_index::bigint + 1])"


def _as_text(raw: str, found: DuckDBPyType) -> str:
    return raw if found == VARCHAR else f"to_json({raw})::varchar" if found.id in scalars.NESTED else f"{raw}::varchar"


def _further(name: str, raw: str, found: DuckDBPyType) -> Column:
    return Column(name, raw, raw, _as_text(raw, found))


def _nested(name: str, raw: str, found: DuckDBPyType, wanted: DuckDBPyType) -> Column:
    if nested.casts_safely(found, wanted):
        return Column(name, raw, raw, raw if found == wanted else f"{raw}::{wanted}")
    text, parsed = _as_text(raw, found), f"parsed_{raw}"
    value = nested.with_typed_leaves(parsed, wanted)
    if (found.id, wanted.id) == ("struct", "map"):
        # A struct has a field for the keys of every row.
        value = f"map_from_entries(list_filter(map_entries({value}), lambda entry: entry.value is not null))"
    return Column(
        name, raw, nested.parse(text, wanted), f"({value})::{wanted}", nested.is_misread(text, parsed, wanted)
    )


def _secret_map(name: str, raw: str, found: DuckDBPyType, wanted: DuckDBPyType) -> Column:
    keys = f"parsed_{raw}"
    if found.id == "map":
        return Column(name, raw, f"map_keys({raw})::varchar[]", nested.keys_only(keys, wanted))
    text = _as_text(raw, found)
    if found.id == "struct":
        text = f"json_merge_patch('{{}}', {text})::varchar"  # drops the null fields
    once_each = f"list_filter({keys}, lambda key, place: list_position({keys}, key) = place)"
    return Column(name, raw, nested.parse_keys(text), nested.keys_only(once_each, wanted))
