"""Translated queries, kept in the user's cache folder: importing sqlglot and translating them takes seconds."""

import atexit
import contextlib
import hashlib
import os
import re
import tempfile
from collections.abc import Callable, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from triggerscope.catalog.files import packaged

_PACKAGE = Path(__file__).parents[1]
_TABLE_MARKER = re.compile(r"⟦([\w.]+)⟧")
_MOST_ENTRIES = 2000


class Column(msgspec.Struct, frozen=True, array_like=True):
    name: str
    type: str = ""
    comment: str = ""


class Translation(msgspec.Struct, frozen=True, array_like=True):
    sql: str
    """For DuckDB, with a marker in the place of each table."""
    reads: list[str]
    columns: list[Column]

    def with_tables(self, table_sql: Callable[[str], str]) -> str:
        return _TABLE_MARKER.sub(lambda found: table_sql(found[1]), self.sql)


def table_marker(name: str) -> str:
    return f"⟦{name}⟧"


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()


def code_digest(*packages: str) -> str:
    """Changes when the Python in these packages of ours does."""
    return digest([path.read_bytes() for name in packages for path in sorted((_PACKAGE / name).rglob("*.py"))])


def translate(sql: str, params: Mapping[str, object] | None = None) -> Translation:
    """Databricks SQL for DuckDB. Without `params`, `:name` is left to be bound when the query runs."""

    def compile_it() -> Translation:
        from triggerscope.catalog import compiler

        return compiler.translate(sql, params)

    return _cache().get(digest(sql, params), compile_it)


def declared_columns(create_table: str) -> list[Column]:
    def compile_it() -> Translation:
        from triggerscope.catalog import compiler

        return compiler.declared_columns(create_table)

    return _cache().get(digest(create_table), compile_it).columns


class _Cache:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries: dict[str, Translation] = {}
        self._has_news = False
        # A cache that cannot be read or written only costs time.
        with contextlib.suppress(OSError, msgspec.DecodeError):
            self._entries = msgspec.json.decode(path.read_bytes(), type=dict[str, Translation])
        atexit.register(self._save)

    def get(self, key: str, make: Callable[[], Translation]) -> Translation:
        if key not in self._entries:
            self._entries[key] = make()
            self._has_news = True
        return self._entries[key]

    def _save(self) -> None:
        if not self._has_news:
            return
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._path.parent, delete=False) as file:
                file.write(msgspec.json.encode(dict(list(self._entries.items())[-_MOST_ENTRIES:])))
            Path(file.name).replace(self._path)
            for old in sorted(self._path.parent.iterdir(), key=os.path.getmtime)[:-5]:
                old.unlink()


@cache
def _cache() -> _Cache:
    sqlglot = find_spec("sqlglot")
    installed_at = Path(sqlglot.origin).stat().st_mtime if sqlglot and sqlglot.origin else None
    functions = [file.text for file in packaged("functions/*.sql")]
    name = digest(code_digest("dialect", "catalog"), functions, installed_at)
    return _Cache(user_cache_path("triggerscope") / "translations" / f"{name}.json")
