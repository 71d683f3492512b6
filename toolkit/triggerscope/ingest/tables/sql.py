"""Puts users' text into DuckDB SQL as text."""

import glob
from collections.abc import Iterable
from pathlib import Path


def literal(text: str | None) -> str:
    return "null" if text is None else "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def file_list(paths: Iterable[Path]) -> str:
    """DuckDB takes every path for a glob, and a relative one for a home folder or URL if it looks like one."""
    return f"[{', '.join(literal(glob.escape(str(path.absolute()))) for path in paths)}]"


def any_of(conditions: Iterable[str | None]) -> str | None:
    present = [condition for condition in conditions if condition]
    return f"({' or '.join(present)})" if present else None
