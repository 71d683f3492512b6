"""What Unity Catalog and AWS print about storage: locations, volumes, queues, notifications and an inventory."""

import json
from hashlib import md5
from pathlib import Path
from typing import Any
from urllib.parse import quote_plus
from uuid import NAMESPACE_URL, uuid5

from simulator.clock import SECOND, at, to_datetime
from simulator.samples.arrivals import Feed
from simulator.samples.files import write_gzip, write_json
from simulator.samples.lineage import METASTORE_ID
from simulator.samples.planted import PLANTED

_QUEUES = "https://sqs.us-east-1.amazonaws.com/111122223333"
_FILE_EVENTS = {
    "acme-prod-landing": "managed",
    "acme-prod-lakehouse": "managed",
    "acme-telemetry": "provided",
    "acme-partner-sftp": None,
    "acme-edi-archive": None,
}
_CREATED = {"metastore_id": METASTORE_ID, "owner": "platform-admins", "created_at": at("2025-03-04 10:12")}


def write_storage(folder: Path, notified: list[Feed], inventoried: Feed) -> None:
    locations = [_location(bucket, mode) for bucket, mode in _FILE_EVENTS.items()]
    queues = [queue["queue_url"] for each in locations for queue in each.get("file_event_queue", {}).values()]
    queues += [f"{_QUEUES}/{name}" for name in PLANTED["orphaned-event-queue"]]
    volumes = [
        _volume("landing", "inbox", "EXTERNAL", "s3://acme-prod-landing/inbox"),
        _volume("platform", "checkpoints", "MANAGED", "s3://acme-prod-lakehouse/__unitystorage/volumes/checkpoints"),
    ]
    write_json(folder / "external-locations.json", locations)
    write_json(folder / "volumes.json", volumes)
    write_json(folder / "sqs-list-queues.json", {"QueueUrls": sorted(url for url in queues if "/csms-" in url)}, 4)
    files = sorted((*file, feed.bucket) for feed in notified for file in feed.files())
    # Now and then a sender writes a file again, which starts no run.
    files = sorted(files + [(time + 20 * SECOND, key, size, bucket) for time, key, size, bucket in files[250::500]])
    write_gzip(folder / "s3-events.jsonl.gz", (_notification(*file) for file in files))
    _write_inventory(folder / "inventory", inventoried)


def _location(bucket: str, mode: str | None) -> dict[str, Any]:
    resource = str(uuid5(NAMESPACE_URL, bucket))
    queues = {
        "managed": {"managed_sqs": {"managed_resource_id": resource, "queue_url": f"{_QUEUES}/csms-queue-{resource}"}},
        "provided": {"provided_sqs": {"queue_url": f"{_QUEUES}/{bucket}-file-events"}},
    }
    return {
        "name": bucket.removeprefix("acme-").replace("-", "_"),
        "url": f"s3://{bucket}/",
        "credential_name": "lakehouse_storage",
        "read_only": False,
        **_CREATED,
        **dict.fromkeys(("enable_file_events", "effective_enable_file_events"), mode is not None),
        **(dict.fromkeys(("file_event_queue", "effective_file_event_queue"), queues[mode]) if mode else {}),
    }


def _volume(schema: str, name: str, kind: str, url: str) -> dict[str, Any]:
    return {
        "catalog_name": "prod",
        "schema_name": schema,
        "name": name,
        "full_name": f"prod.{schema}.{name}",
        "volume_type": kind,
        "storage_location": url,
        "volume_id": str(uuid5(NAMESPACE_URL, url)),
        **_CREATED,
    }


def _utc_text(time: int) -> str:
    return to_datetime(time).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _notification(time: int, key: str, size: int, bucket: str) -> str:
    file = {"key": quote_plus(key, safe="/"), "size": size, "sequencer": f"{time:018X}"}
    record = {
        "eventVersion": "2.1",
        "eventSource": "aws:s3",
        "awsRegion": "us-east-1",
        "eventTime": _utc_text(time),
        "eventName": "ObjectCreated:Put",
        "s3": {"s3SchemaVersion": "1.0", "bucket": {"name": bucket, "arn": f"arn:aws:s3:::{bucket}"}, "object": file},
    }
    return json.dumps({"Records": [record]})


def _write_inventory(folder: Path, feed: Feed) -> None:
    data = folder / "data" / f"{uuid5(NAMESPACE_URL, feed.folder)}.csv.gz"
    rows = (
        f'"{feed.bucket}","{quote_plus(key, safe="/")}","{size}","{_utc_text(time // 1_000 * 1_000)}"'
        for time, key, size in feed.files()
    )
    write_gzip(data, rows)
    checksum = md5(data.read_bytes(), usedforsecurity=False).hexdigest()
    manifest = {
        "sourceBucket": feed.bucket,
        "destinationBucket": "arn:aws:s3:::acme-inventories",
        "version": "2016-11-30",
        "creationTimestamp": str(at("2026-11-22 12:00")),
        "fileFormat": "CSV",
        "fileSchema": "Bucket, Key, Size, LastModifiedDate",
        "files": [
            {"key": f"{feed.bucket}/daily/data/{data.name}", "size": data.stat().st_size, "MD5checksum": checksum}
        ],
    }
    write_json(folder / "manifest.json", manifest)
