"""Reads exports that are tables, whatever their format, and recognises each by its columns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import duckdb

from triggerscope.errors import InputError
from triggerscope.ingest.batch import Batch, Export
from triggerscope.ingest.documents import peek
from triggerscope.ingest.tables.damage import locate_damage
from triggerscope.ingest.tables.formats import sniff
from triggerscope.ingest.tables.json_rows import JsonRows
from triggerscope.ingest.tables.layout import Layout, Part, column_name
from triggerscope.ingest.tables.query import TableQuery
from triggerscope.ingest.tables.recognise import matching_source, recognise
from triggerscope.sources import Source

__all__ = ["read_tables"]


def read_tables(
    connection: duckdb.DuckDBPyConnection, exports: Sequence[Export], sources: Sequence[Source]
) -> tuple[list[Batch], list[Export]]:
    """A batch for each source and layout, and the exports that are no table of these sources.

    An export is in several batches if its parts or sheets differ in layout.
    """
    groups: dict[tuple[Source, Layout, tuple[str, ...]], dict[int, list[Path]]] = {}
    unclaimed = []
    for position, export in enumerate(exports):
        claims = _claim(connection, export, sources)
        if not claims:
            unclaimed.append(export)
        for path, source, layout in claims:
            # JSON files show their columns only once they are read in full, which is done for the whole batch.
            # Files that show a column whose presence matters are kept apart from those that do not.
            noted = [name for name in source.presence[1] if name in layout.names] if source.presence else []
            shared = (
                replace(layout, names=(*source.required, *noted), keys=()) if isinstance(layout, JsonRows) else layout
            )
            group = groups.setdefault((source, shared, tuple(_partition(export, path))), {})
            group.setdefault(position, []).append(path)
    batches = [
        _batch(connection, source, layout, [(exports[position], paths) for position, paths in group.items()])
        for (source, layout, _), group in groups.items()
    ]
    return batches, unclaimed


def _claim(
    connection: duckdb.DuckDBPyConnection, export: Export, sources: Sequence[Source]
) -> list[tuple[Path, Source, Layout]]:
    tables = [
        (path, layout)
        for path in export.parts
        for layout in sniff(connection, path, [*_partition(export, path)], sources)
    ]
    json_names = _json_names(connection, export, tables, sources)
    claims = []
    for path, layout in tables:
        names = [*layout.names, *_partition(export, path)]
        if isinstance(layout, JsonRows) and not matching_source(names, sources):
            names = json_names
        if source := recognise(path, names, sources):
            if not isinstance(layout, JsonRows) and (lacking := [name for name in source.needed if name not in names]):
                raise InputError(
                    f"{path}: is a {source.export} export with no column {lacking[0]}; export it again with it"
                )
            claims.append((path, source, layout))
    claimed = {path for path, _, _ in claims}
    for path in export.parts:
        if claims and path not in claimed and peek(path).strip():
            raise InputError(f"{path}: is not a part of the {claims[0][1].export} export that the other parts are")
    return claims


def _json_names(
    connection: duckdb.DuckDBPyConnection,
    export: Export,
    tables: Sequence[tuple[Path, Layout]],
    sources: Sequence[Source],
) -> list[str]:
    """The names in all JSON parts together, since a column may be null throughout a part or the start of one."""
    parts = [(path, layout) for path, layout in tables if isinstance(layout, JsonRows)]
    names = {name for path, layout in parts for name in (*layout.names, *_partition(export, path))}
    for path, layout in parts:
        if not matching_source(names, sources):
            names.update(_completed(connection, layout, [path]).names)
    return sorted(names)


def _completed(connection: duckdb.DuckDBPyConnection, layout: Layout, paths: Sequence[Path]) -> Layout:
    try:
        return layout.completed(connection, paths)
    except (duckdb.InvalidInputException, duckdb.IOException) as error:
        if len(paths) > 1:
            for path in paths:
                _completed(connection, layout, [path])
        raise InputError(layout.explain(paths[0], error)) from error


def _partition(export: Export, path: Path) -> dict[str, str | None]:
    folders = (folder.partition("=") for folder in path.parts[len(export.path.parts) : -1])
    return {
        column_name(unquote(name)): None if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value)
        for name, _, value in folders
    }


def _batch(
    connection: duckdb.DuckDBPyConnection, source: Source, layout: Layout, files: Sequence[tuple[Export, list[Path]]]
) -> Batch:
    parts = [
        Part(path, index, _partition(export, path)) for index, (export, paths) in enumerate(files) for path in paths
    ]
    layout.attach(connection)
    query = TableQuery(source, _completed(connection, layout, [part.path for part in parts]), parts)
    exports, columns = [export for export, _ in files], [column.name for column in query.columns]
    return Batch(source, exports, query.select(), partial(locate_damage, connection, query), columns)
