"""Lists of external locations, of volumes, and of the queues that file events go through."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

import msgspec

from triggerscope.ingest.batch import Batch, Export, Load, batch_of_rows
from triggerscope.ingest.readers.storage.head import Head, typed
from triggerscope.sources import Source
from triggerscope.sources.storage import EVENT_QUEUES, EXTERNAL_LOCATIONS, VOLUMES

Rows = Iterator[Mapping[str, object]]
_LOCATION_SIGNS = {"credential_name", "credential_id", "enable_file_events", "effective_enable_file_events"}
_QUEUE_URL = re.compile(r"https?://(?:sqs\.)?(?P<region>[^./]+)[^/]*/(?P<account>[^/]+)/(?P<name>csms-[^/]*)")


class _Queue(msgspec.Struct):
    queue_url: str | None = None
    subscription_name: str | None = None
    managed_resource_id: str | None = None


class _Location(msgspec.Struct):
    name: str
    url: str
    metastore_id: str | None = None
    enable_file_events: bool | None = None
    effective_enable_file_events: bool | None = None
    file_event_queue: dict[str, _Queue | None] | None = None
    effective_file_event_queue: dict[str, _Queue | None] | None = None


class _LocationPage(msgspec.Struct):
    external_locations: list[_Location] = []


class _Volume(msgspec.Struct):
    full_name: str | None = None
    catalog_name: str = ""
    schema_name: str = ""
    name: str = ""
    storage_location: str | None = None


class _VolumePage(msgspec.Struct):
    volumes: list[_Volume] = []


class _QueuePage(msgspec.Struct, rename="pascal"):
    queue_urls: list[str] = []


def recognises(head: Head) -> bool:
    return _source(head) is not None


def batches(heads: Sequence[Head], load: Load) -> list[Batch]:
    rows: dict[Source, dict[Export, Sequence[Mapping[str, object]]]] = {}
    for head in heads:
        if source := _source(head):
            found = [{**row, "snapshot": load.snapshot} for row in _READERS[source](head)]
            rows.setdefault(source, {})[head.export] = found
    return [batch_of_rows(source, by_export) for source, by_export in rows.items()]


def _source(head: Head) -> Source | None:
    if "external_locations" in head.names or ({"name", "url"} <= head.names and head.names & _LOCATION_SIGNS):
        return EXTERNAL_LOCATIONS
    is_volume_page = head.names - {"next_page_token"} == {"volumes"} and '"storage_location"' in head.text
    if is_volume_page or ("volume_type" in head.names and head.names & {"full_name", "catalog_name"}):
        return VOLUMES
    return EVENT_QUEUES if "queueurls" in head.names else None


def _locations(head: Head) -> Rows:
    if "external_locations" in head.names:
        pages = typed(head.export, _LocationPage, "page of external locations")
        locations = [each for page in pages for each in page.external_locations]
    else:
        locations = list(typed(head.export, _Location, "external location"))
    for location in locations:
        queues = location.effective_file_event_queue or location.file_event_queue or {}
        kind, queue = next(((kind, queue) for kind, queue in queues.items() if queue), ("", _Queue()))
        effective = location.effective_enable_file_events
        yield {
            "metastore_id": location.metastore_id,
            "name": location.name,
            "url": location.url,
            "has_file_events": location.enable_file_events if effective is None else effective,
            "queue_kind": kind.partition("_")[0] or None,
            "queue_url": queue.queue_url or queue.subscription_name,
            "managed_resource_id": queue.managed_resource_id or None,
        }


def _volumes(head: Head) -> Rows:
    if "volumes" in head.names:
        volumes = [each for page in typed(head.export, _VolumePage, "page of volumes") for each in page.volumes]
    else:
        volumes = list(typed(head.export, _Volume, "volume"))
    for each in volumes:
        full_name = each.full_name or f"{each.catalog_name}.{each.schema_name}.{each.name}"
        yield {"full_name": full_name.lower(), "storage_location": each.storage_location}


def _queues(head: Head) -> Rows:
    for page in typed(head.export, _QueuePage, "list of queues"):
        yield from (found.groupdict() for url in page.queue_urls if (found := _QUEUE_URL.fullmatch(url)))


_READERS: dict[Source, Callable[[Head], Rows]] = {
    EXTERNAL_LOCATIONS: _locations,
    VOLUMES: _volumes,
    EVENT_QUEUES: _queues,
}
