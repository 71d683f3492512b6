from estate import HOUR, at, cron, file_arrival, table_update
from events.storage_exports import access, arrive, notify, record, volume

FILE = {"trigger": "FILE_ARRIVAL"}


def test_latency_is_split_into_the_timers_and_the_rest(estate):
    estate.cover(at(0), at(2))
    job = estate.job([file_arrival("/Volumes/main/raw/inbox/orders", wait=60, min_time=600)])
    estate.file("volumes.json", [volume("main.raw.inbox", "s3://landing/inbox")])
    arrive(estate, "inbox/orders/eu", [at(1), at(1, 0, 0, 30), at(1, 0, 4)])
    arrive(estate, "inbox/orders_old", [at(1)])
    job.run(at(1, 0, 1), trigger="ONETIME", seconds=5)
    job.skip(at(1, 0, 1, 40), **FILE)
    first, second = job.run(at(1, 0, 2), **FILE), job.run(at(1, 0, 13, 20), **FILE)
    assert estate.rows(
        "select run_id, latency_seconds, configured_wait_seconds, other_wait_seconds from file_latency order by 2"
    ) == [(first, 90, 60, 30), (first, 120, 90, 30), (second, 560, 540, 20)]


def test_a_file_counts_once_and_only_while_a_trigger_watches_it(estate):
    estate.cover(at(0), at(9))
    job = estate.job([file_arrival(), file_arrival("s3://landing/orders/eu/")], created=at(1))
    job.edit(at(3), [file_arrival(paused=True)]).edit(at(5), [file_arrival(wait=60)]).edit(at(7), [cron()])
    arrive(estate, "orders/eu", [at(day, 12) for day in range(8)])
    assert estate.column("select arrived_at from file_latency order by 1") == [at(day, 12) for day in (1, 2, 5, 6)]


def test_no_run_is_claimed_outside_coverage_or_across_a_hole(estate):
    job = estate.job([file_arrival()])
    estate.cover(at(1), at(2))
    estate.next_export()
    estate.cover(at(4), at(5))
    job.run(at(4, 1), **FILE)
    arrive(estate, "orders", [at(0), at(1, 12), at(3), at(4, 0, 59)])
    assert estate.rows("select is_covered, latency_seconds from file_latency order by arrived_at") == [
        (False, None),
        (True, None),
        (False, None),
        (True, 60),
    ]


def test_a_table_write_waits_for_the_next_table_run(estate):
    estate.cover(at(0), at(2))
    estate.job([table_update("Main.Sales.Orders", wait=60)]).run(at(1, 0, 2), trigger="TABLE")
    for source in ("main.raw.a", "main.raw.b"):
        access(estate, at(1), reads=source, writes="main.sales.orders")
    assert estate.rows("select table_name, latency_seconds, configured_wait_seconds from table_latency") == [
        ("main.sales.orders", 120, 60)
    ]


def test_efficiency_counts_files_and_empty_runs_only_where_they_are_known(estate):
    estate.cover(at(0), at(2))
    for folder in ("seen", "unseen"):
        estate.job([file_arrival(f"s3://landing/{folder}/")], job_id=folder).runs(at(1, 1), HOUR, 6, **FILE)
    notify(estate, *(record(f"seen/{name}", at(1, hour, 59)) for name, hour in zip("abc", (0, 0, 2), strict=True)))
    assert estate.rows(
        "select files, files_per_run, runs_with_known_input, runs_with_nothing_new from trigger_efficiency "
        "where trigger_kind = 'file_arrival' order by job_id"
    ) == [(3, 1, 3, 1), (None, None, None, None)]
