"""What teams do today: recompute runs, percentiles and start delays from the exports, storing nothing.

    python benchmarks/peers.py duckdb|polars|spark EXPORTS FIRE_TIMES ANSWER
    python benchmarks/peers.py bare EXPORTS - DATABASE

Each is given the fire times, and matches runs to current schedules only. `scale.py` times them and compares answers.
"""

import sys
from pathlib import Path

_RUNS = """
    select workspace_id, job_id, run_id, min(period_start_time) as started_at,
        min_by(trigger_type, period_start_time) as trigger_type,
        {last_state} as result_state, sum({seconds}) as seconds
    from timeline group by workspace_id, job_id, run_id
"""
_SCHEDULES = """
    select workspace_id, job_id,
        trigger.schedule.quartz_cron_expression as expression, trigger.schedule.timezone_id as zone
    from (select *, row_number() over (partition by workspace_id, job_id order by change_time desc) as age from jobs)
    where age = 1 and delete_time is null and trigger.schedule is not null
"""
_ANSWER = """
    select * from (
        select workspace_id, job_id, count(*) as runs,
            count(case when result_state = 'SUCCEEDED' then 1 end) as succeeded,
            percentile_cont(0.95) within group (order by case when result_state = 'SUCCEEDED' then seconds end) as p95
        from runs group by workspace_id, job_id
    ) left join (
        select workspace_id, job_id, count(*) as matched, sum(delay) as delay from delays group by workspace_id, job_id
    ) using (workspace_id, job_id)
"""


def bare(exports: Path, _: Path, database: Path) -> None:
    import duckdb

    [timeline] = exports.glob("job_run_timeline*")
    source = f"read_csv('{timeline}', nullstr = 'null')" if timeline.suffix == ".csv" else f"'{timeline}'"
    with duckdb.connect(database) as connection:
        connection.execute(f"create table timeline as from {source}")


def with_duckdb(exports: Path, fires: Path, answer: Path) -> None:
    import duckdb

    runs = _RUNS.format(
        last_state="arg_max_null(result_state, period_end_time)",
        seconds="(epoch_us(period_end_time) - epoch_us(period_start_time)) / 1e6",
    )
    duckdb.execute(f"""
        set enable_progress_bar = false;
        create view timeline as from '{exports}/job_run_timeline.parquet';
        create view jobs as from '{exports}/jobs.parquet';
        create table runs as {runs};
        create view delays as
        select workspace_id, job_id, (epoch_us(started_at) - epoch_us(due_at)) / 1e6 as delay
        from (
            select *, hash(expression, zone) as schedule
            from runs join ({_SCHEDULES}) using (workspace_id, job_id) where trigger_type = 'CRON'
        ) as cron_runs
        asof join (select hash(expression, zone) as schedule, due_at from '{fires}') as fires
            on cron_runs.schedule = fires.schedule and started_at >= due_at;
        copy ({_ANSWER}) to '{answer}'
    """)


def with_polars(exports: Path, fires: Path, answer: Path) -> None:
    import polars as pl

    job, start, end = ["workspace_id", "job_id"], pl.col("period_start_time"), pl.col("period_end_time")
    schedule_key = pl.struct("expression", "zone").hash().alias("schedule")
    runs = (
        pl.scan_parquet(exports / "job_run_timeline.parquet")
        .with_columns(seconds=(end - start).dt.total_microseconds() / 1e6)
        .group_by(*job, "run_id")
        .agg(
            started_at=start.min(),
            trigger_type=pl.col("trigger_type").min_by(start),
            result_state=pl.col("result_state").max_by(end),
            seconds=pl.col("seconds").sum(),
        )
        .collect()
        .lazy()
    )
    schedule = pl.col("trigger").struct["schedule"].struct
    schedules = (
        pl.scan_parquet(exports / "jobs.parquet")
        .select(
            *job,
            "change_time",
            "delete_time",
            expression=schedule["quartz_cron_expression"],
            zone=schedule["timezone_id"],
        )
        .sort("change_time")
        .unique(job, keep="last")
        .filter(pl.col("delete_time").is_null(), pl.col("expression").is_not_null())
        .select(*job, schedule_key)
    )
    due = pl.scan_parquet(fires).select(schedule_key, "due_at").sort("due_at")
    delays = (
        runs.filter(trigger_type="CRON")
        .select(*job, pl.col("started_at").dt.cast_time_unit("us"))
        .join(schedules, on=job)
        .sort("started_at")
        .join_asof(due, left_on="started_at", right_on="due_at", by="schedule", check_sortedness=False)
        .group_by(job)
        .agg(
            matched=pl.col("due_at").count(),
            delay=(pl.col("started_at") - pl.col("due_at")).dt.total_microseconds().sum() / 1e6,
        )
    )
    has_succeeded = pl.col("result_state") == "SUCCEEDED"
    stats = (
        runs.with_columns(seconds=pl.when(has_succeeded).then("seconds"))
        .group_by(job)
        .agg(runs=pl.len(), succeeded=pl.col("seconds").count(), p95=pl.col("seconds").quantile(0.95, "linear"))
    )
    stats.join(delays, on=job, how="left").sink_parquet(answer)


def with_spark(exports: Path, fires: Path, answer: Path) -> None:
    from pyspark.sql import SparkSession

    settings = {
        "driver.bindAddress": "127.0.0.1",
        "driver.host": "127.0.0.1",
        "driver.memory": "8g",
        "ui.enabled": "false",
    }
    settings |= {"sql.shuffle.partitions": "8", "ui.showConsoleProgress": "false"}
    spark = (
        SparkSession.builder.master("local[*]").config(map={f"spark.{k}": v for k, v in settings.items()}).getOrCreate()
    )
    for name, path in {
        "timeline": exports / "job_run_timeline.parquet",
        "jobs": exports / "jobs.parquet",
        "fires": fires,
    }.items():
        spark.read.parquet(str(path)).createTempView(name)
    seconds = "(unix_micros(period_end_time) - unix_micros(period_start_time)) / 1e6"
    spark.sql(_RUNS.format(last_state="max_by(result_state, period_end_time)", seconds=seconds)).cache().createTempView(
        "runs"
    )
    spark.sql(f"""
        select workspace_id, job_id, (unix_micros(happened_at) - unix_micros(latest_due_at)) / 1e6 as delay
        from (
            select *,
                last_value(due_at) ignore nulls
                    over (partition by schedule order by happened_at, job_id) as latest_due_at
            from (
                select xxhash64(expression, zone) as schedule, started_at as happened_at, null as due_at,
                    workspace_id, job_id
                from runs join ({_SCHEDULES}) using (workspace_id, job_id) where trigger_type = 'CRON'
                union all
                select xxhash64(expression, zone), due_at, due_at, null, null from fires
            )
        )
        where job_id is not null and latest_due_at is not null
    """).createTempView("delays")
    spark.sql(_ANSWER).write.mode("overwrite").parquet(str(answer))


if __name__ == "__main__":
    peer = {"bare": bare, "duckdb": with_duckdb, "polars": with_polars, "spark": with_spark}[sys.argv[1]]
    peer(*map(Path, sys.argv[2:]))
