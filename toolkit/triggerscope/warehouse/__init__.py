"""The warehouse: one DuckDB file of source tables, and of everything derived from them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from triggerscope.warehouse import file
from triggerscope.warehouse.session import Session

if TYPE_CHECKING:
    import polars as pl


class Warehouse:
    """A warehouse to read. It holds nothing open, so it never blocks an ingest and always sees the latest."""

    def __init__(self, path: Path, settings_file: Path | None = None) -> None:
        self.path = path
        self.settings_file = settings_file

    def __repr__(self) -> str:
        return f"Warehouse({str(self.path)!r})"

    def sql(self, query: str, /, **params: object) -> "pl.DataFrame":
        """Run one query in Databricks SQL. Each `:name` in it takes the keyword argument of that name."""
        from triggerscope.console.frames import to_frame
        from triggerscope.console.result import prepare

        with self.session() as session:
            return to_frame(prepare(session, query, params))

    def table(self, name: str) -> "pl.DataFrame":
        """A whole table, such as `findings` or `system.lakeflow.jobs`."""
        return self.sql("select * from identifier(:name)", name=name)

    @contextmanager
    def session(self, days: int | None = None) -> Iterator[Session]:
        """Several queries on one state of the data, with an audit window of `days` in place of the usual."""
        with file.reading(self.path) as connection:
            settings = file.settings_for(connection, self.path, self.settings_file)
            if days is not None:
                settings = settings.with_thresholds(window_days=days)
            yield Session(connection, settings, is_writable=False)
