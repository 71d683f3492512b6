"""The output of `aws s3api list-objects-v2` and `az storage blob list`."""

import re
from collections.abc import Sequence
from functools import partial

import msgspec

from triggerscope.engines.duck import literal
from triggerscope.errors import InputError
from triggerscope.ingest.batch import EXPORT_INDEX, Batch, Load
from triggerscope.ingest.readers.storage import head as shared
from triggerscope.ingest.readers.storage.head import Head
from triggerscope.sources.storage import CUT_LISTINGS, LISTED_FILES, UNPLACED_FILES

_BUCKET = re.compile(r"(s3|gs|r2)[an]?://([^/\s]+)(/.*)?", re.IGNORECASE)
_AZURE_ACCOUNT = r"(?P<account>\w+)\.(?:dfs|blob)\.(?P<cloud>core\.[\w.]+)"
_CONTAINERS = (
    re.compile(rf"(?:abfs|wasb)s?://(?P<container>[\w$-]+)@{_AZURE_ACCOUNT}(/.*)?"),
    re.compile(rf"https://{_AZURE_ACCOUNT}/(?P<container>[\w$-]+)([/?].*)?"),
)
_AZURE_PAGE = 5000

File = tuple[str | None, str, str | None]
"""The URL of its bucket where the listing names one, its key, and when it was written."""


class _Object(msgspec.Struct, rename="pascal"):
    key: str
    last_modified: str


class _Page(msgspec.Struct, rename="pascal"):
    contents: list[_Object] = []
    name: str | None = None
    is_truncated: bool = False
    next_token: str | None = None


class _Properties(msgspec.Struct, rename="camel"):
    creation_time: str | None = None
    last_modified: str | None = None


class _Blob(msgspec.Struct, rename="camel"):
    """Prefixes and the marker of the next page stand in the same array, without properties."""

    name: str | None = None
    deleted: bool | None = None
    next_marker: str | None = None
    properties: _Properties | None = None
    metadata: dict[str, str] | None = None


def recognises(head: Head) -> bool:
    return _is_s3(head) or ({"name", "properties"} <= head.names and '"blobType"' in head.text)


def _is_s3(head: Head) -> bool:
    has_objects = "contents" in head.names and '"LastModified"' in head.text and '"Key"' in head.text
    return has_objects or "keycount" in head.names or head.names == {"requestcharged", "prefix"}


def batches(heads: Sequence[Head], load: Load) -> list[Batch]:
    given_root = storage_root(load.storage_url) if load.storage_url else None
    return [batch for head in heads for batch in _batches(head, given_root, load)]


def storage_root(url: str) -> str:
    """A bucket or container as triggers spell it. Listings give whole keys, so any path after it is left off."""
    if found := _BUCKET.fullmatch(url):
        return f"{found[1].lower()}://{found[2]}"
    for pattern in _CONTAINERS:
        if found := pattern.fullmatch(url):
            return "abfss://{container}@{account}.dfs.{cloud}".format_map(found.groupdict())
    raise InputError(
        "--storage-url is no bucket or container; write it like s3://landing or "
        "abfss://landing@account.dfs.core.windows.net"
    )


def _batches(head: Head, given_root: str | None, load: Load) -> list[Batch]:
    files, is_cut_off = _objects(head) if _is_s3(head) else _blobs(head)
    names_bucket = bool(files) and all(root for root, _, _ in files)
    if given_root and files and not names_bucket and _is_s3(head) == given_root.startswith("abfss"):
        cloud = "an S3 bucket" if _is_s3(head) else "an Azure container"
        raise InputError(f"{head.export.path}: lists {cloud}, but --storage-url is {given_root}; ingest it by itself")
    columns = {name: [file[place] for file in files] for place, name in enumerate(("root", "key", "written"))}
    table = shared.registered(load.connection, columns)
    written = f"{shared.instant('written')} as written_at, 0 as {EXPORT_INDEX}"
    explain = partial(shared.damage, head.export.path)
    if files and not (names_bucket or given_root):
        return [Batch(UNPLACED_FILES, [head.export], f"select key, {written} from {table}", explain)]
    root = f"coalesce(root, {literal(given_root or '')})"
    placed = f"select {shared.folder_and_name(root, 'key')}, {written} from {table}"
    queries = {LISTED_FILES: f"select *, max(written_at) over () as listed_at from ({placed})"}
    if is_cut_off:
        latest = f"max({shared.instant('written')}) as listed_at"
        queries[CUT_LISTINGS] = f"select {root} as root, {latest}, 0 as {EXPORT_INDEX} from {table} group by 1"
    return [Batch(source, [head.export], query, explain) for source, query in queries.items()]


def _objects(head: Head) -> tuple[list[File], bool]:
    """The files, and whether more were to come."""
    pages = list(shared.typed(head.export, _Page, "page of an S3 listing"))
    files: list[File] = [
        (page.name and f"s3://{page.name.strip()}", each.key, each.last_modified)
        for page in pages
        for each in page.contents
    ]
    return files, pages[-1].is_truncated or bool(pages[-1].next_token)


def _blobs(head: Head) -> tuple[list[File], bool]:
    blobs = list(shared.typed(head.export, _Blob, "blob"))
    files: list[File] = [
        # An overwrite leaves the creation time as it was, and is no arrival.
        (None, blob.name, blob.properties.creation_time or blob.properties.last_modified)
        for blob in blobs
        if blob.name and blob.properties and not blob.deleted and (blob.metadata or {}).get("hdi_isfolder") != "true"
    ]
    return files, len(blobs) == _AZURE_PAGE or bool(blobs[-1].next_marker)
