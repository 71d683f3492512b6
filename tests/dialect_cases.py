"""Runs the cases in dialect/cases on either engine. `python tests/dialect_cases.py` records Spark's answers anew."""

import json
import tempfile
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from functools import cache
from pathlib import Path

import duckdb
import pyarrow as pa

from triggerscope.dialect import Relation, to_duckdb

FOLDER = Path(__file__).parent / "dialect" / "cases"
ANSWERS = FOLDER / "spark-answers.jsonl"
TYPED_ONLY = "-- typed"
SHAPES = {"scalars": "select {} from t order by id", "aggregates": "select {} from t group by g order by g"}
BATCH = 40


def cases(kind):
    lines = (FOLDER / f"{kind}.sql").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("--")]


def query(kind, *batch):
    columns = ", ".join(f"{case.removesuffix(TYPED_ONLY)} as c{position}" for position, case in enumerate(batch))
    return SHAPES[kind].format(columns) if kind in SHAPES else batch[0]


@cache
def recorded():
    return dict(map(json.loads, ANSWERS.read_text(encoding="utf-8").splitlines()))


def plain(value):
    """JSON that keeps apart what a user could tell apart: 1 from 1.0, a date from midnight."""
    match value:
        case datetime():
            return value.replace(tzinfo=UTC).isoformat()
        case date():
            return value.isoformat()
        case pa.MonthDayNano():
            return plain(timedelta(days=value.days, microseconds=value.nanoseconds // 1000))
        case timedelta():
            return f"{value.total_seconds()} seconds"
        case float() | Decimal():
            return f"{float(value) + 0.0:.13g} (fraction)"
        case dict():
            return {name: plain(each) for name, each in value.items()}
        case list() | tuple():
            return [plain(each) for each in value]
    return value


def columns(table):
    return [[name, plain(column.to_pylist())] for name, column in zip(table.column_names, table.columns, strict=True)]


@cache
def database():
    connection = duckdb.connect(config={"threads": 1})
    connection.execute("set TimeZone = 'UTC'")
    connection.execute(f"create table t as {to_duckdb((FOLDER / 'table.sql').read_text('utf-8'), resolve=None)}")
    return connection, {name: kind for name, kind, *_ in connection.execute("describe t").fetchall()}


def on_duckdb(sql, *, is_typed=True, params=None):
    connection, declared = database()
    translated = to_duckdb(sql, resolve=lambda name: Relation("main.t", declared if is_typed else {}), params=params)
    return columns(connection.sql(translated).to_arrow_table())


def load_table(spark):
    if not spark.catalog.tableExists("t"):
        spark.sql((FOLDER / "table.sql").read_text("utf-8")).coalesce(1).localCheckpoint().createTempView("t")


def spark_answers(spark, kind):
    load_table(spark)
    everything = cases(kind)
    if kind not in SHAPES:
        return {case: columns(spark.sql(case).toArrow()) for case in everything}
    answers = {}
    for start in range(0, len(everything), BATCH):
        batch = everything[start : start + BATCH]
        found = columns(spark.sql(query(kind, *batch)).toArrow())
        answers |= {case: [["c0", values]] for case, (_, values) in zip(batch, found, strict=True)}
    return answers


if __name__ == "__main__":
    from spark_session import local_spark

    with tempfile.TemporaryDirectory() as folder, local_spark(folder) as session:
        pairs = [pair for kind in (*SHAPES, "queries") for pair in spark_answers(session, kind).items()]
    ANSWERS.write_text("".join(json.dumps(pair) + "\n" for pair in pairs), encoding="utf-8")
