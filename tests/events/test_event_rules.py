"""Each test holds a job for either side of a boundary, named for the side that it is on."""

from datetime import timedelta

from estate import HOUR, WORKSPACE, at, cron, file_arrival, table_update
from events.storage_exports import access, arrive, evidence, flagged, listing, location, notify, record, volume
from triggerscope.catalog.loops import job_loops

FILE = {"trigger": "FILE_ARRIVAL"}
MINUTE = timedelta(minutes=1)


def watcher(estate, name, **timers):
    return estate.job([file_arrival(f"s3://landing/{name}/", **timers)], name=name)


def after(*job_ids):
    return {
        "job_completion": {"jobs": [{"workspace_id": WORKSPACE, "job_id": each} for each in job_ids]},
        "paused": False,
    }


def test_a_file_lacks_its_run_only_when_nothing_explains_the_wait(estate):
    estate.cover(at(0), at(2))
    watcher(estate, "ignored", wait=60).run(at(0, 5), **FILE)
    watcher(estate, "served").run(at(1, 0, 1), **FILE)
    watcher(estate, "skipped").skip(at(1, 0, 1), **FILE)
    watcher(estate, "long_wait", wait=86400)
    watcher(estate, "long_min_time", min_time=2 * 86400).run(at(0, 5), **FILE)
    watcher(estate, "busy").run(at(0, 23), seconds=24 * 3600, trigger="ONETIME")
    watcher(estate, "paused").edit(at(1, 0, 1), [file_arrival("s3://landing/paused/", paused=True)])
    watcher(estate, "edited").edit(at(1, 0, 1), [file_arrival("s3://landing/edited/")])
    for name in ("ignored", "served", "skipped", "long_wait", "long_min_time", "busy", "paused", "edited"):
        notify(estate, record(f"{name}/jane@example.com.csv", at(1)))
    watcher(estate, "too_recent"), watcher(estate, "hidden")
    notify(estate, record("too_recent/a", at(1, 21, 50)), record("hidden/_SUCCESS", at(1)))
    assert flagged(estate, "files-without-run") == ["ignored"]
    assert flagged(estate, "files-without-run", "unknown") == ["hidden"]
    assert "s3://landing/ignored/***" in evidence(estate, "files-without-run", "ignored")


def test_the_file_limit_binds_only_what_is_surely_there_and_surely_polled(estate):
    estate.settings("[limits]\nfiles_without_file_events = 3")
    estate.file("locations.json", [location("s3://off", False), location("s3://on")])
    cases = {"off/over": 4, "off/at": 3, "on/over": 4, "unlisted/over": 4, "off/cleared": 4}
    for name, count in cases.items():
        bucket, folder = name.split("/")
        estate.job([file_arrival(f"s3://{name}")], name=name)
        estate.file(f"{bucket}-{folder}.json", listing({f"{folder}/{n}/a": at(1) for n in range(count)}, bucket))
    estate.file("later.json", listing({"cleared/new": at(2)}, "off"))
    estate.job([file_arrival("s3://off/cut")], name="off/cut")
    estate.file("cut.json", listing({"cut/a": at(3)}, "off") | {"IsTruncated": True})
    assert flagged(estate, "too-many-files") == ["off/over"]
    assert flagged(estate, "too-many-files", "unknown") == ["off/cleared", "off/cut", "unlisted/over"]


def test_locations_decide_file_events_and_the_job_limit(estate):
    estate.settings("[limits]\nfile_arrival_jobs_without_file_events = 1")
    estate.file("locations.json", [location("s3://off/data", False), location("s3://on")])
    estate.file("volumes.json", [volume("main.raw.inbox", "s3://off/data/inbox")])
    paths = {
        "polled": "s3://off/data/a",
        "polled_volume": "/Volumes/main/raw/inbox/a",
        "notified": "s3://on/a",
        "same_prefix": "s3://off/database/",
        "no_such_volume": "/Volumes/main/raw/outbox",
        "unlisted_schema": "/Volumes/main/other/inbox",
        "mount": "dbfs:/mnt/raw",
    }
    for name, path in paths.items():
        estate.job([file_arrival(path)], name=name)
    assert flagged(estate, "file-events-off") == ["polled", "polled_volume"]
    assert flagged(estate, "path-outside-location") == ["mount", "no_such_volume", "same_prefix"]
    assert "main.other" in evidence(estate, "path-outside-location", WORKSPACE)
    assert estate.rows("select used, in_doubt from limit_usage where limit_name like 'file_arrival_jobs%'") == [(6, 4)]
    assert estate.verdict("limit-exceeded") == "failed"


def test_folders_overlap_by_whole_names_and_through_volumes(estate):
    estate.file("volumes.json", [volume("main.raw.inbox", "s3://landing/orders/inbox")])
    paths = {"outer": "orders", "inner": "orders/eu/", "sibling": "orders_old", "twin_a": "same/", "twin_b": "same"}
    for name, path in paths.items():
        estate.job([file_arrival(f"s3://landing/{path}")], name=name)
    estate.job([file_arrival("/Volumes/main/raw/inbox")], name="volume")
    estate.job([file_arrival("s3://landing/", paused=True)], name="paused")
    estate.job([file_arrival("s3://landing/own/")] * 2, name="duplicate")
    assert flagged(estate, "overlapping-paths") == ["inner", "twin_a", "twin_b", "volume"]
    assert "watched by twin_b" in evidence(estate, "overlapping-paths", "twin_a")


def test_silence_takes_a_history_and_three_times_the_longest_gap(estate):
    estate.cover(at(0), at(12, 2))
    half_day = 12 * HOUR
    for name, last, every, times in (
        ("silent", at(10, 12), half_day, 20),
        ("not_yet", at(10, 12, 1), half_day, 20),
        ("few_runs", at(10), half_day, 19),
        ("young", at(10), HOUR, 30),
        ("paused", at(10), half_day, 20),
        ("resumed", at(10), half_day, 20),
    ):
        job = watcher(estate, name)
        job.runs(last, -every, times, **FILE)
        if name in ("paused", "resumed"):
            job.edit(at(10, 1), [file_arrival(paused=True)])
        if name == "resumed":
            job.edit(at(11), [file_arrival(f"s3://landing/{name}/")])
    assert flagged(estate, "trigger-silent") == ["silent"]
    assert "36 h" in evidence(estate, "trigger-silent", "silent")


def test_a_trigger_is_chatty_when_most_of_twenty_runs_follow_closely(estate):
    for name, close, apart in (("chatty", 12, 8), ("half", 11, 9), ("few", 19, 0)):
        job = watcher(estate, name)
        job.runs(at(1), 5 * MINUTE, close, cost=2, **FILE)
        job.runs(at(2), 6 * MINUTE, apart, **FILE)
    [finding] = estate.findings("chatty-trigger")
    assert finding["subject"] == "chatty"
    assert f"triggerscope tune {finding['job_id']}" in finding["fix"]
    assert estate.rows("select runs, cost_usd from savings where cause = 'chatty trigger'") == [(11, 22)]


def test_a_stream_that_resets_the_wait_is_one_finding(estate):
    estate.cover(at(0), at(12))
    watcher(estate, "starved", wait=600).runs(at(0, 1), 8 * HOUR, 25, **FILE)
    arrive(estate, "starved", [at(9) + 9 * MINUTE * turn for turn in range(480)])
    watcher(estate, "one_delivery", wait=600).run(at(1, 2, 10), **FILE)
    arrive(estate, "one_delivery", [at(1) + 5 * MINUTE * turn for turn in range(24)])
    assert flagged(estate, "starved-trigger") == ["starved"]
    assert estate.verdict("trigger-silent") == estate.verdict("files-without-run") == "passed"


def test_a_table_blocks_all_updated_only_when_it_is_idle_by_its_own_habits(estate):
    estate.cover(at(0), at(31))
    for name, write_days in (("idle", range(20)), ("weekly", range(3, 25, 7))):
        job = estate.job([table_update("a.b.daily", f"a.b.{name}", condition="ALL_UPDATED")], name=name)
        for day in write_days:
            access(estate, at(day, 2), writes=f"a.b.{name}")
            job.run(at(day, 2, 1), trigger="TABLE")
    for day in range(31):
        access(estate, at(day, 1), writes="a.b.daily")
    assert flagged(estate, "starved-trigger") == ["idle"]
    assert "waits for a.b.idle" in evidence(estate, "starved-trigger", "idle")


def test_loops_are_found_through_tables_paths_and_completions(estate):
    first = estate.job([after("2")], name="first", job_id="1")
    second = estate.job([file_arrival("s3://landing/out")], name="second", job_id="2")
    third = estate.job([table_update("a.b.t")], name="third")
    access(estate, at(1), first, writes="A.b.t")
    access(estate, at(1), third, path="s3://landing/out/day=1")
    access(estate, at(1), second, path="s3://landing/output")
    estate.job([after("1")], name="downstream")
    access(estate, at(1), estate.job([table_update("a.b.own")], name="itself"), writes="a.b.own")
    access(estate, at(1), estate.job([table_update("a.b.p", paused=True)], name="paused"), writes="a.b.p")
    gated = estate.job([table_update("a.b.g", "a.b.other", condition="ALL_UPDATED")], name="gated")
    access(estate, at(1), gated, writes="a.b.g")
    assert flagged(estate, "trigger-loop") == ["first", "itself", "second", "third"]
    assert flagged(estate, "trigger-loop", "unknown") == ["gated"]
    assert evidence(estate, "trigger-loop", "first") == (
        "1. first writes a.b.t, which starts third; 2. third writes into s3://landing/out, which starts second; "
        "3. second ends with SUCCESS, which starts first"
    )


def test_without_lineage_a_loop_is_not_ruled_out(estate):
    estate.job([table_update()]), estate.job([file_arrival()])
    assert "trigger-loop" in [each.rule for each in estate.session.catalog.not_assessed()]
    other = {"workspace_id": "2", "event_time": at(), "source_table_full_name": "a.b.c", "target_table_full_name": None}
    estate.add("table_lineage", other)
    assert flagged(estate, "trigger-loop", "unknown") == [WORKSPACE]


def test_links_of_different_scopes_make_no_loop():
    def link(upstream, started, scope):
        keys = {"upstream_job_key": upstream, "job_key": started, "upstream_name": upstream, "name": started}
        rest = {
            "sort_key": str(started),
            "via": "completion",
            "through": None,
            "trigger_name": None,
            "needs_more": False,
        }
        return keys | rest | {"scope": scope}

    links = [link(1, 2, "a"), link(2, 1, "b"), link(3, 4, "a"), link(4, 3, None)]
    assert sorted(loop["job_key"] for loop in job_loops(links)) == [3, 4]


def test_personal_data_is_found_and_never_shown(estate):
    names = {
        "mail": "Jane Doe jane.doe@example.co.uk.pdf",
        "folder": "jane@example.com/a.pdf",
        "phone": "call +14155550123.wav",
        "number": "form_123-45-6789.pdf",
        "image": "logo@2x.png",
        "archive": "orders@daily.csv.gz",
        "dated": "2026-06-01T10+0200_1780272000000.csv",
    }
    for name in names:
        watcher(estate, name)
    notify(estate, *(record(f"{name}/{key}", at(1)) for name, key in names.items()))
    assert flagged(estate, "personal-data-in-path") == ["folder", "mail", "number", "phone"]
    shown = " ".join(each["evidence"] for each in estate.findings("personal-data-in-path"))
    assert not any(secret in shown for secret in ("Doe", "jane", "555", "6789"))


def test_a_schedule_is_idle_only_if_lineage_sees_all_that_it_reads(estate):
    for name, tables in (("idle", ["daily"]), ("busy", ["daily", "hourly"]), ("blind", ["daily", "external"])):
        job = estate.job([cron("0 0 * * * ?")], name=name)
        for hour, run_id in enumerate(job.runs(at(1), HOUR, 24, cost=1)):
            for table in tables:
                access(estate, at(1, hour, 0, 30), job, run_id, reads=f"a.b.{table}", writes=f"a.b.{name}")
    access(estate, at(1, 5, 30), writes="a.b.daily")
    for hour in range(24):
        access(estate, at(1, hour, 30), writes="a.b.hourly")
    assert flagged(estate, "empty-runs") == ["idle"]
    assert flagged(estate, "empty-runs", "unknown") == ["blind"]
    assert estate.rows("select runs, cost_usd from savings where cause = 'empty runs'") == [(22, 22)]


def test_a_queue_that_no_location_uses_is_only_a_possible_orphan(estate):
    queue = {"managed_sqs": {"managed_resource_id": "1f2e"}}
    estate.file("locations.json", [location("s3://landing", effective_file_event_queue=queue)])
    names = ("csms-queue-1f2e", "csms-queue-9d8c", "orders")
    estate.file(
        "queues.json", {"QueueUrls": [f"https://sqs.us-east-1.amazonaws.com/111122223333/{each}" for each in names]}
    )
    assert flagged(estate, "orphaned-event-queue", "unknown") == ["csms-queue-9d8c"]
