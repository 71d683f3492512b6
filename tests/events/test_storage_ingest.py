import gzip
import json

import polars as pl
import pytest

from estate import at, file_arrival
from events.storage_exports import listing, location, notify, record, volume
from triggerscope.errors import InputError
from triggerscope.ingest.readers.storage.listings import storage_root


def arrivals(estate):
    return estate.rows("select concat(target, name), changed_at from storage_changes order by 1, 2")


def from_eventbridge(key):
    detail = {"bucket": {"name": "landing"}, "object": {"key": key}}
    return {"detail-type": "Object Created", "time": at(1).isoformat(), "detail": detail}


def test_a_notification_reads_the_same_in_every_envelope(estate):
    def plain(name):
        return {"Records": [record(f"día=1/{name} +.csv", at(1))]}

    def sns(name):
        return {"Type": "Notification", "Message": json.dumps(plain(name))}

    test_event = json.dumps({"Event": "s3:TestEvent"})
    bodies = [json.dumps(plain("sqs")), json.dumps(sns("both")), test_event, "not JSON"]
    estate.file("sqs.json", json.dumps({"Messages": [{"Body": body} for body in bodies]}, indent=2))
    estate.file("array.json", [plain("array"), from_eventbridge("día=1/bridge +.csv")])
    in_lambda = {"Records": [{"body": json.dumps(from_eventbridge("d%C3%ADa%3D1/lambda+%2B.csv"))}]}
    estate.file("mixed.jsonl", "\n".join([test_event, *map(json.dumps, (plain("plain"), sns("sns"), in_lambda))]))
    estate.file("windows.json", "").write_text(json.dumps(plain("utf16")), encoding="utf-16")
    names = ("array", "both", "bridge", "lambda", "plain", "sns", "sqs", "utf16")
    assert arrivals(estate) == [(f"s3://landing/día=1/{name} +.csv", at(1)) for name in names]


def test_only_a_file_that_was_not_there_is_an_arrival(estate):
    notify(
        estate,
        *[record("repeated", at(1))] * 2,
        *(record("overwritten", at(day)) for day in (2, 1)),
        *(record("returned", at(day)) for day in (1, 3)),
        record("returned", at(2), "ObjectRemoved:Delete"),
        record("tagged", at(1), "ObjectTagging:Put"),
        record("folder/", at(1)),
        record("slow", at(1, 0, 5)),
        record("old", at(5)),
    )
    estate.file("listing.json", listing({"slow": at(1), "old": at(0), "overwritten": at(2)}, "landing"))
    assert [(path.removeprefix("s3://landing/"), when) for path, when in arrivals(estate)] == [
        ("old", at(0)),
        ("overwritten", at(1)),
        ("repeated", at(1)),
        ("returned", at(1)),
        ("returned", at(3)),
        ("slow", at(1, 0, 5)),
    ]


def test_inventories_and_list_output_are_read_with_their_own_spelling_of_keys(estate):
    manifest = {"sourceBucket": "landing", "creationTimestamp": "1790000000000", "fileFormat": "CSV"}
    schema = "Bucket, Key, IsDeleteMarker, LastModifiedDate"
    estate.file("inventory/day/manifest.json", manifest | {"fileSchema": schema, "files": [{"key": "x/data/a.csv.gz"}]})
    rows = f'"landing","a+b%2B.csv","false","{at(1).isoformat()}"\n"landing","gone","true","{at(1).isoformat()}"\n'
    estate.file("inventory/data/a.csv.gz", "").write_bytes(gzip.compress(rows.encode()))
    table = pl.DataFrame({"bucket": ["landing"], "key": ["c+d.csv"], "last_modified_date": [at(2)]})
    table.write_parquet(estate.file("inventory.parquet", ""))
    parquet = {"fileFormat": "Parquet", "fileSchema": " ".join(table.columns), "files": [{"key": "inventory.parquet"}]}
    estate.file("manifest.json", manifest | parquet)
    millis = int(at(3).timestamp() * 1000)
    inbox = "dbfs:/Volumes/Main/raw/inbox"
    estate.file(
        "list.csv", f"path,name,size,modification_time\n{inbox}/e.csv,e.csv,1,{millis}\n{inbox}/f/,f/,0,{millis}\n"
    )
    estate.file("volumes.json", {"volumes": [volume("main.raw.inbox", "s3://landing/inbox")]})
    assert arrivals(estate) == [
        ("s3://landing/a b+.csv", at(1)),
        ("s3://landing/c+d.csv", at(2)),
        ("s3://landing/inbox/e.csv", at(3)),
    ]


def test_a_listing_without_a_bucket_is_placed_only_by_the_option(estate, command):
    estate.job([file_arrival("s3://landing/orders")])
    estate.file("listing.json", listing({"orders/a.csv": at(1)}))
    status, out, _ = command("ingest", estate.write())
    assert (status, "--storage-url" in out) == (0, True)
    assert json.loads(command("sql", "select path from file_latency", "--format", "json")[1]) == []
    command("ingest", estate.write(), "--storage-url", "s3://landing/")
    rows = json.loads(command("sql", "select path, is_listed from file_latency", "--format", "json")[1])
    assert rows == [{"path": "s3://landing/orders/a.csv", "is_listed": True}]


def test_a_blob_arrives_when_it_is_created(estate, command):
    times = {"blobType": "BlockBlob", "creationTime": at(1), "lastModified": at(2)}
    folder = {"name": "in/sub", "properties": times, "metadata": {"hdi_isfolder": "true"}}
    path = estate.file("blobs.json", [{"name": "in/a.csv", "properties": times}, folder, {"nextMarker": None}])
    estate.job([file_arrival("abfss://raw@acme.dfs.core.windows.net/in/")])
    status, _, error = command("ingest", path, "--storage-url", "s3://landing")
    assert (status, "lists an Azure container" in error) == (2, True)
    command("ingest", estate.write(), "--storage-url", "https://acme.blob.core.windows.net/raw?sig=secret")
    out = command("sql", "select path, day(arrived_at) as day from file_latency", "--format", "json")[1]
    assert json.loads(out) == [{"path": "abfss://raw@acme.dfs.core.windows.net/in/a.csv", "day": 2}]
    assert "personal-data-in-path" not in command("sql", "select rule from findings")[1]


def test_a_storage_url_must_name_its_cloud():
    with pytest.raises(InputError, match="s3://landing"):
        storage_root("landing")


def test_the_latest_list_of_locations_wins(estate, command):
    estate.job([file_arrival()])
    for is_on in (True, False):
        estate.file("locations.json", {"external_locations": [location("s3://landing", is_on)]})
        estate.ingest()
    out = command("sql", "select has_file_events from file_events", "--format", "json")[1]
    assert json.loads(out) == [{"has_file_events": False}]


LINE = json.dumps({"Records": [record("jane@example.com", at(1))]}) + "\n"
MANIFEST = {"sourceBucket": "b", "creationTimestamp": "1", "fileFormat": "CSV", "fileSchema": "Key, LastModifiedDate"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LINE * 2 + LINE[:-9], "line 3: the file is cut off"),
        (LINE + LINE.replace("2026-06-02", "soon"), "time of a file"),
        (LINE.replace("2026-06-02", "soon").strip(), "time of a file"),
        (LINE + LINE.replace('"name": "landing"', ""), "names no bucket"),
        (LINE + LINE.replace("ObjectCreated:Put", ""), "names no event"),
        ({"Contents": [{"Key": "a", "LastModified": "2026-06-02"}, {"Key": "b"}]}, "LastModified"),
        (MANIFEST | {"files": [{"key": "data/lost.csv.gz"}]}, "lost.csv.gz"),
        (MANIFEST | {"files": [], "fileFormat": "ORC"}, "CSV or Parquet"),
    ],
)
def test_a_damaged_export_is_refused_by_name_without_quoting_it(estate, command, content, cause):
    estate.file("a-good.jsonl", LINE)
    estate.file("a-good.json", LINE.strip())
    estate.file("bad.json", content)
    status, _, error = command("ingest", estate.write())
    assert status == 2
    assert "bad.json" in error
    assert cause in error
    assert "jane" not in error
