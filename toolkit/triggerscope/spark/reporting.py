"""The audit of tables on Spark. Its queries aggregate there."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from triggerscope.catalog.models import Row
from triggerscope.engines.duck import Connection
from triggerscope.engines.spark import SparkEngine, fetch
from triggerscope.report import Report, audit_report
from triggerscope.report.model import Format
from triggerscope.warehouse import file
from triggerscope.warehouse.session import Filters, Session

if TYPE_CHECKING:
    import polars as pl
    from pyspark.sql import DataFrame


class _SessionOnSpark(Session):
    def __init__(self, engine: SparkEngine, empty_warehouse: Connection) -> None:
        super().__init__(empty_warehouse, engine.catalog.settings, is_writable=False)
        self.catalog = engine.catalog
        self._engine = engine

    def rows(self, sql: str, params: Mapping[str, object] | None = None, filters: Filters | None = None) -> list[Row]:
        return fetch(self._query(sql, params, filters))

    def frame(
        self, sql: str, params: Mapping[str, object] | None = None, filters: Filters | None = None
    ) -> "pl.DataFrame":
        import polars as pl

        return pl.DataFrame(self._query(sql, params, filters).toArrow())

    def _query(self, sql: str, params: Mapping[str, object] | None, filters: Filters | None) -> "DataFrame":
        return self._engine.query(sql, {**self.catalog.thresholds, **(params or {})}, filters)


def report(engine: SparkEngine, format: Format) -> Report:
    """No history is kept on Spark, so every audit is a first one."""
    with file.in_memory() as connection:
        audit = audit_report(_SessionOnSpark(engine, connection), format=format)
    audit.is_first = True
    for finding in audit.findings:
        finding.is_new = finding.is_failed
    return audit
