"""Small storage exports, as the clouds and Unity Catalog print them."""

import json
from urllib.parse import quote_plus

from estate import WORKSPACE


def record(key, when, name="ObjectCreated:Put", bucket="landing"):
    s3 = {"bucket": {"name": bucket}, "object": {"key": quote_plus(key, safe="/")}}
    return {"eventSource": "aws:s3", "eventTime": when.isoformat(), "eventName": name, "s3": s3}


def notify(estate, *records):
    lines = "".join(json.dumps({"Records": [each]}) + "\n" for each in records)
    return estate.file(f"events-{estate.new_id()}.jsonl", lines)


def arrive(estate, folder, times):
    return notify(estate, *(record(f"{folder}/{estate.new_id()}.csv", when) for when in times))


def listing(files, bucket=None):
    contents = [{"Key": key, "LastModified": when.isoformat(), "Size": 1} for key, when in files.items()]
    return {"Contents": contents, **({"Name": bucket} if bucket else {})}


def location(url, has_file_events=True, **more):
    name = url.split("/")[2]
    return {"name": name, "url": url, "credential_name": "storage", "enable_file_events": has_file_events, **more}


def volume(full_name, url):
    return {"full_name": full_name, "volume_type": "EXTERNAL", "storage_location": url}


def access(estate, when, job=None, run_id=None, reads=None, writes=None, path=None):
    """A row of lineage."""
    row = {"workspace_id": WORKSPACE, "event_time": when, "record_id": estate.new_id(), "target_path": path}
    entity = {"entity_type": "JOB", "entity_id": job.job_id, "entity_run_id": run_id} if job else {}
    estate.add("table_lineage", row | entity | {"source_table_full_name": reads, "target_table_full_name": writes})


def flagged(estate, rule, verdict="failed"):
    return sorted(each["subject"] for each in estate.findings(rule) if each["verdict"] == verdict)


def evidence(estate, rule, subject):
    [found] = [each["evidence"] for each in estate.findings(rule) if each["subject"] == subject]
    return found
