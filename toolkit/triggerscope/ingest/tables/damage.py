"""The slow path: after a batch's query has failed, finds the file, place and cause."""

import re

import duckdb

from triggerscope.errors import InputError
from triggerscope.ingest.tables import scalars
from triggerscope.ingest.tables.query import TableQuery

_SHOWN_CHARACTERS = 80
_USE_EXPORT_SQL = "export it with the query that `triggerscope export-sql` prints"
_PYTHON_LITERAL = re.compile(r"[\[{(]\s*'|\barray\(|^Row\(|\[Row\(|\bNone\b")
_DAY_AND_MONTH = re.compile(r"\s*\d\d?[-/.]\d\d?[-/.]\d\d")


def locate_damage(connection: duckdb.DuckDBPyConnection, query: TableQuery, error: Exception) -> str:
    # The failure may have aborted the caller's transaction.
    with connection.cursor() as cursor:
        cursor.execute("set TimeZone = 'UTC'")
        query.layout.attach(cursor)
        for part in query.parts:
            try:
                fault = cursor.execute(query.first_fault(part)).fetchone()
                if fault:
                    row, position, cell = fault
                    name = query.columns[position].name
                    cause = _cause(name, query.source.columns[name], cell)
                    return f"{part.path}, {query.layout.place(part.path, row)}, column {name}: {cause}"
            except duckdb.Error as scan_error:
                return query.layout.explain(part.path, scan_error)
            except InputError as unreadable:
                return str(unreadable)
    return f"{query.parts[0].path}: could not be loaded ({str(error).splitlines()[0]})"


def _cause(name: str, declared: str, cell: str | None) -> str:
    if cell is None or cell.strip() in ("", "null", "NULL"):
        return "is empty, but every row needs a value here"
    shown = repr(cell if len(cell) <= _SHOWN_CHARACTERS else cell[:_SHOWN_CHARACTERS] + "...")
    return f"{shown} {_complaint(name, duckdb.sqltype(declared).id, cell)}"


def _complaint(name: str, kind: str, cell: str) -> str:
    if kind in scalars.NESTED:
        return f"{_nested_complaint(cell)}; {_USE_EXPORT_SQL}"
    if kind in (scalars.INSTANT, "date"):
        problem = "leaves the order of day and month to a guess" if _DAY_AND_MONTH.match(cell) else "is not a time"
        return f"{problem}; write it like 2026-01-31T09:30:00Z"
    if scalars.is_id(name) and cell.strip()[0].isdigit():
        return "is an id stored as a number, which a spreadsheet or data frame may have rounded; export ids as text"
    if kind in scalars.INTEGERS:
        return "is not a whole number in plain digits"
    return {"boolean": "is neither true nor false", "varchar": "is not text"}.get(kind, "is not a number like 1234.5")


def _nested_complaint(cell: str) -> str:
    if duckdb.execute("select json_valid(?)", [cell]).fetchall() == [(True,)]:
        return "holds a value of the wrong type"
    if '"' not in cell and not _PYTHON_LITERAL.search(cell) and cell.lstrip().startswith(("{", "[")):
        return "is a nested value cast to a string, not JSON"
    return "is a Python literal, not JSON" if _PYTHON_LITERAL.search(cell) else "is not valid JSON"
