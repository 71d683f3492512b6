"""Tells from a file's first bytes how to read it."""

import json
from collections.abc import Sequence
from pathlib import Path

import duckdb

from triggerscope.errors import InputError
from triggerscope.ingest.documents import is_gzipped, peek
from triggerscope.ingest.tables import excel, parquet
from triggerscope.ingest.tables.dialect import sniff_delimited
from triggerscope.ingest.tables.in_memory import load_json_rows
from triggerscope.ingest.tables.json_rows import sniff_json_rows
from triggerscope.ingest.tables.layout import Layout
from triggerscope.ingest.tables.recognise import could_be_ours
from triggerscope.ingest.tables.statement import is_statement_reply, load_statement
from triggerscope.sources import Source


def sniff(
    connection: duckdb.DuckDBPyConnection, path: Path, partition: Sequence[str], sources: Sequence[Source]
) -> Sequence[Layout]:
    """A layout for each table in the file that may be one of ours. Only a workbook has several."""
    head = peek(path)
    layout: Layout | None
    if head.startswith(excel.MAGIC):
        return excel.load_sheets(path, head, sources)
    if head.startswith(parquet.MAGIC):
        if is_gzipped(path):
            raise InputError(f"{path}: is a Parquet file inside gzip; unpack it first")
        layout = parquet.sniff_parquet(connection, path)
    elif layout := sniff_json_rows(path, head):
        if not layout.is_array and is_statement_reply(layout.names, head):
            layout = load_statement(path, sources)
        elif not could_be_ours([*layout.names, *partition], sources):
            layout = None
        elif json.detect_encoding(head) != "utf-8":
            layout = load_json_rows(path)
    else:
        layout = sniff_delimited(path, head, partition, sources)
    return [layout] if layout else []
