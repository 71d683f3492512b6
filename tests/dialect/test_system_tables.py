"""Queries as dashboards write them, over the declared schemas."""

import duckdb
import pytest

from dialect_cases import columns
from triggerscope.dialect import Relation, spark_type, to_duckdb
from triggerscope.sources import SOURCES

ROWS = """
insert into lakeflow.jobs (workspace_id, job_id, name, change_time, triggers) values
    ('1', '7', 'old', '2026-01-01', [{'paused': true}]),
    ('1', '7', 'load', '2026-01-02', [{'paused': false}, {'paused': true}]);
insert into lakeflow.job_run_timeline (workspace_id, job_id, run_id, period_start_time, period_end_time)
    values ('1', '7', '9', '2026-01-02 10:00:00', '2026-01-02 10:01:30.9');
insert into billing.usage (workspace_id, sku_name, usage_quantity, usage_metadata)
    values ('1', 'JOBS', 2000.00001, {'job_id': '7'});
insert into billing.list_prices (sku_name, pricing) values ('JOBS', {'default': 0.15});
insert into access.workspaces_latest (workspace_id, workspace_name) values ('1', 'prod');
"""


@pytest.fixture(scope="module")
def run():
    def resolve(name):
        return Relation(SOURCES[name].table, SOURCES[name].columns)

    with duckdb.connect() as connection:
        connection.execute("set TimeZone = 'UTC'")
        for source in SOURCES.values():
            declared = ", ".join(f'"{name}" {kind}' for name, kind in source.columns.items())
            connection.execute(f"create schema if not exists {source.table.partition('.')[0]}")
            connection.execute(f"create table {source.table} ({declared})")
        connection.execute(ROWS)
        yield lambda sql, **params: dict(
            columns(connection.sql(to_duckdb(sql, resolve=resolve, params=params)).to_arrow_table())
        )


def test_the_latest_triggers_can_be_exploded(run):
    found = run("""
        WITH versions AS (
            SELECT job_id, name, triggers,
                ROW_NUMBER() OVER (PARTITION BY workspace_id, job_id ORDER BY change_time DESC) AS age
            FROM system.lakeflow.jobs
        )
        SELECT name, trigger FROM versions LATERAL VIEW EXPLODE(triggers) AS trigger WHERE age = 1;""")
    assert found["name"] == ["load", "load"]
    assert sorted(trigger["paused"] for trigger in found["trigger"]) == [False, True]


def test_cost_is_the_product_of_two_wide_decimals(run):
    found = run("""
        select workspace_name, u.usage_metadata.job_id, sum(usage_quantity * p.pricing.default) as cost
        from system.billing.usage u
        join system.billing.list_prices p on u.sku_name = p.sku_name
        join system.lakeflow.job_run_timeline r on r.job_id = u.usage_metadata.job_id
        left join system.access.workspaces_latest using (workspace_id)
        group by all""")
    assert found == {"workspace_name": ["prod"], "job_id": ["7"], "cost": ["300.000002 (fraction)"]}


def test_a_duration_is_cast_to_whole_seconds(run):
    sql = """select cast(sum(period_end_time - period_start_time) as long) as seconds
        from identifier(:catalog || '.lakeflow.job_run_timeline') where job_run_timeline.job_id = 7"""
    assert run(sql, catalog="system") == {"seconds": [90]}


def test_a_type_is_spelled_for_spark():
    duckdb_type = 'STRUCT("interval" INTEGER, seen TIMESTAMPTZ, tags MAP(VARCHAR, VARCHAR))[]'
    assert spark_type(duckdb_type) == "ARRAY<STRUCT<`interval`: INT, `seen`: TIMESTAMP, `tags`: MAP<STRING, STRING>>>"


@pytest.mark.spark
def test_spark_reads_every_declared_type(spark):
    for source in SOURCES.values():
        nulls = ", ".join(f"cast(null as {spark_type(kind)}) as `{name}`" for name, kind in source.columns.items())
        assert spark.sql(f"select {nulls}").columns == list(source.columns)
