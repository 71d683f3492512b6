"""Runs the catalog on Spark, with nothing but what Spark Connect offers. Only small tables reach the driver."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING

from sqlglot import exp

from triggerscope import dialect
from triggerscope.catalog import Catalog
from triggerscope.catalog.compiler import with_functions_inlined
from triggerscope.catalog.models import Computed, Model, Query, Row, Union
from triggerscope.dialect.parameters import bind
from triggerscope.dialect.parsing import real_tables, table_name
from triggerscope.engines import duck
from triggerscope.sources import SOURCES

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

_TIME_ZONE = "spark.sql.session.timeZone"


class SparkEngine:
    def __init__(self, spark: "SparkSession", catalog: Catalog, schema: str) -> None:
        """`schema` is where the tables are kept, spelled as in SQL."""
        self.spark = spark
        self.catalog = catalog
        self._schema = schema

    def build(self, sources: Mapping[str, "DataFrame"], on_model: Callable[[str], object] = lambda name: None) -> None:
        """Write every table that a warehouse would store, and the public views as tables too."""
        with self.in_utc():
            self.spark.sql(f"create schema if not exists {self._schema}")
            for name, source in SOURCES.items():
                given = sources[name] if name in sources else self._no_rows(source.stored_columns)
                given.createOrReplaceTempView(_view_name(name))
            for model in self.catalog.in_order():
                on_model(model.name)
                if self.is_stored(model):
                    writer = self._commented(model, self._frame(model)).write.mode("overwrite")
                    writer.option("overwriteSchema", "true").saveAsTable(self.stored_name(model))
                self.define(model)

    def define(self, model: Model) -> None:
        """Make a model that was built readable by `query`."""
        frame = self.spark.table(self.stored_name(model)) if self.is_stored(model) else self._frame(model)
        frame.createOrReplaceTempView(_view_name(model.name))

    def query(self, sql: str, params: Mapping[str, object]) -> "DataFrame":
        tree = with_functions_inlined(dialect.parse(sql))
        bind(tree, params)
        for table in real_tables(tree):
            alias = table.args.get("alias") or exp.TableAlias(this=table.this.copy())
            table.set("this", exp.to_identifier(_view_name(table_name(table))))
            table.set("db", None)
            table.set("catalog", None)
            table.set("alias", alias)
        return self.spark.sql(tree.sql("databricks", comments=False))

    def rows(self, name: str) -> list[Row]:
        rows: list[Row] = self.spark.table(_view_name(name)).toArrow().to_pylist()
        return rows

    @staticmethod
    def is_stored(model: Model) -> bool:
        return model.header.public or not model.header.view

    def stored_name(self, model: Model) -> str:
        return f"{self._schema}.{'' if model.header.public else 'internal_'}{model.name}"

    @contextmanager
    def in_utc(self) -> Iterator[None]:
        before = self.spark.conf.get(_TIME_ZONE)
        self.spark.conf.set(_TIME_ZONE, "UTC")
        try:
            yield
        finally:
            self.spark.conf.set(_TIME_ZONE, before or "UTC")

    def _frame(self, model: Model) -> "DataFrame":
        if isinstance(model, Query):
            return self.query(model.file.text, model.params)
        if isinstance(model, Union):
            return self._union(model)
        return self._computed(model)

    def _union(self, union: Union) -> "DataFrame":
        types = {column.name: column.type for column in union.columns}
        frames = [self._no_rows(types)]
        for part in union.parts:
            frame = self._frame(part)
            values = {name: f"`{name}`" for name in frame.columns}
            if union.label_column:
                frame = frame.where("is_failing is not false")
                values[union.label_column] = f"'{part.name}'"
            frames.append(frame.selectExpr(*typed_columns(types, values)))
        return reduce(lambda one, other: one.union(other), frames)

    def _computed(self, model: Computed) -> "DataFrame":
        rows = model.compute(*map(self.rows, model.reads))
        with tempfile.TemporaryDirectory() as folder, duck.connect(Path(folder)) as connection:
            typed = connection.sql(duck.given_rows(model.columns, rows)).to_arrow_table()
        return self.spark.createDataFrame(typed) if typed else self._no_rows(model.columns)

    def _no_rows(self, types: Mapping[str, str]) -> "DataFrame":
        return self.spark.sql(f"select {', '.join(typed_columns(types, {}))} where false")

    @staticmethod
    def _commented(model: Model, frame: "DataFrame") -> "DataFrame":
        if not (isinstance(model, Query) and model.header.public):
            return frame
        return frame.select(
            *(frame[name].alias(name, metadata={"comment": text}) for name, text in model.comments.items())
        )


def typed_columns(types: Mapping[str, str], values: Mapping[str, str]) -> list[str]:
    """Each column in the Spark type for its DuckDB type: its value where there is one, otherwise null."""
    return [
        f"cast({values.get(name, 'null')} as {dialect.spark_type(kind)}) as `{name}`" for name, kind in types.items()
    ]


def _view_name(name: str) -> str:
    return f"_triggerscope_{name.replace('.', '_')}"
