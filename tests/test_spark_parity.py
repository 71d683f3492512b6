"""Every model and rule gives the same rows on real Spark as on DuckDB, on the samples."""

import math
from datetime import datetime
from decimal import Decimal

import pytest

from triggerscope.catalog import Catalog
from triggerscope.engines.spark import SparkEngine, typed_columns
from triggerscope.settings import LocatedSettings
from triggerscope.sources import SOURCES

pytestmark = pytest.mark.spark

STORED = [name for name, model in Catalog(LocatedSettings(), SOURCES).models.items() if SparkEngine.is_stored(model)]
# Hashes, which each engine computes in its own way.
KEYS = ("_key", "_keys", "day_pattern")


@pytest.fixture(scope="module")
def session(samples):
    with samples.session() as session:
        yield session


@pytest.fixture(scope="module")
def engine(spark, session, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    sources = {}
    for name in session.catalog.loaded:
        source, path = SOURCES[name], str(folder / f"{name}.parquet")
        session.connection.execute(f"copy {source.table} to '{path}'")
        as_they_are = {column: f"`{column}`" for column in source.stored_columns}
        sources[name] = spark.read.parquet(path).selectExpr(*typed_columns(source.stored_columns, as_they_are))
    engine = SparkEngine(spark, session.catalog, "parity")
    engine.build(sources)
    return engine


def comparable(value):
    match value:
        case dict():
            return [
                (key, comparable(each)) for key, each in value.items() if not key.endswith(KEYS) or key == "task_key"
            ]
        case list() | tuple():
            return [comparable(each) for each in value]
        case datetime():
            return value.timestamp()
        case int() | float() | Decimal() if not isinstance(value, bool) and math.isfinite(value):
            # Sums of doubles depend on their order. The nudge keeps round figures off the rounding edge.
            return round(float(value) + 1.234e-7, 4)
    return value


@pytest.mark.parametrize("name", STORED)
def test_spark_gives_the_same_rows(engine, session, name):
    query = session.connection.sql(f"from {session.builder.tables.relation(name)}")
    expected = sorted(repr(comparable(row)) for row in query.to_arrow_table().to_pylist())
    found = sorted(repr(comparable(row)) for row in engine.rows(name))
    assert expected, "the samples must give every model some rows"
    assert sorted(set(found) - set(expected))[:2] == sorted(set(expected) - set(found))[:2] == []
    assert len(found) == len(expected)


def test_every_rule_fires_on_the_samples_so_that_it_is_compared(session):
    fired = {row["rule"] for row in session.rows("select distinct rule from rule_results")}
    audited = {name for name, rule in session.catalog.rules.items() if not rule.header.check_only}
    assert audited - fired == set()
