"""Databricks SQL in, DuckDB SQL out: Spark's answer or a clear refusal."""

from collections.abc import Callable, Mapping

import sqlglot
from sqlglot import exp

from triggerscope.dialect.parsing import parse, real_tables, table_name, table_names
from triggerscope.dialect.types import Relation, spark_type

__all__ = ["Relation", "parse", "spark_type", "table_names", "to_duckdb"]


def to_duckdb(
    query: str | exp.Query, *, resolve: Callable[[str], Relation], params: Mapping[str, object] | None = None
) -> str:
    tree = sqlglot.parse_one((parse(query) if isinstance(query, str) else query).sql("databricks"), "databricks")
    for table in real_tables(tree):
        target = exp.to_table(resolve(table_name(table)).sql_name, dialect="duckdb")
        target.set("alias", table.args.get("alias") or exp.TableAlias(this=table.this))
        table.replace(target)
    if params is not None:
        tree = exp.replace_placeholders(tree, **params)
    return tree.sql("duckdb")
