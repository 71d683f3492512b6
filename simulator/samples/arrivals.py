"""Files that land under watched paths, and the runs that follow from them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from simulator.clock import DAY, END, HOUR, MINUTE, SECOND, Times, at, to_datetime
from simulator.model import Estate, file_arrival
from simulator.runs import draw_lengths
from simulator.samples.cases import FEEDS, INGEST, add

_POLL_OFFSET = 700


@dataclass(frozen=True)
class Feed:
    folder: str
    """Its URL in S3."""
    file_name: str
    """A format with the fields `time` and `number`."""
    arrivals: Times

    @property
    def bucket(self) -> str:
        return self.folder.split("/")[2]

    def files(self) -> list[tuple[int, str, int]]:
        """The time, key and size of each."""
        prefix = self.folder.split("/", 3)[3]
        return [
            (time, prefix + self.file_name.format(time=to_datetime(time), number=number), 20_000 + time % 97 * 512)
            for number, time in enumerate(self.arrivals.tolist(), start=1)
        ]


def replay(arrivals: Times, lengths: Times, min_time: int, wait: int) -> tuple[Times, Times]:
    """The starts and ends of runs under a trigger that polls each minute and starts one run at a time."""
    starts: list[int] = []
    served = free_at = 0
    while served < len(arrivals):
        seen, poll = served + 1, 0
        while poll < (ready := max(free_at, int(arrivals[seen - 1]) + wait)):
            poll = ready + (_POLL_OFFSET - ready) % MINUTE
            seen = int(arrivals.searchsorted(poll, side="right"))
        served, free_at = seen, poll + int(lengths[len(starts)]) + min_time
        starts.append(poll)
    return np.array(starts, np.int64), np.array(starts, np.int64) + lengths[: len(starts)]


def _batches(rng: Generator, since: int, every: int, files: int, spacing: int) -> Times:
    firsts = np.arange(since, END, every)
    firsts += rng.integers(every // 12, size=len(firsts))
    gaps = (spacing * rng.uniform(0.5, 1.5, (len(firsts), files))).astype(np.int64)
    times = np.unique(firsts[:, None] + gaps.cumsum(axis=1))
    return times[times < END - 10 * MINUTE]


def _watch(
    estate: Estate,
    name: str,
    feed: Feed,
    *,
    url: str | None = None,
    min_time: int | None = None,
    wait: int | None = None,
    stops_at: int = END,
    **traits: Any,
) -> Feed:
    job = add(estate, INGEST, name, file_arrival(url or feed.folder, 0, min_time, wait), **traits)
    arrivals = feed.arrivals[feed.arrivals > estate.period.start]
    lengths = draw_lengths(np.random.default_rng(job.index), job, len(arrivals))
    starts, ends = replay(arrivals, lengths, (min_time or 0) * SECOND, (wait or 0) * SECOND)
    job.event_runs = starts[starts < stops_at], ends[starts < stops_at]
    return feed


def add_notified_feeds(estate: Estate) -> list[Feed]:
    """Jobs whose buckets send event notifications."""
    rng, midnight = np.random.default_rng(estate.seed), estate.period.start // DAY * DAY + DAY
    by_day = "{time:%Y/%m/%d}/"
    tills = Feed(
        f"{FEEDS}/pos/",
        by_day + "tills-{number:05}.json",
        _batches(rng, midnight + 5 * HOUR, 8 * HOUR, 22, 170 * SECOND),
    )
    manifests = Feed(
        "s3://acme-prod-landing/inbox/carrier_manifests/",
        by_day + "manifest {number:04}.csv",
        _batches(rng, midnight + HOUR, 4 * HOUR, 3, 40 * SECOND),
    )
    invoices = Feed(
        f"{FEEDS}/supplier_invoices/", "INV-{number:06}.xml", _batches(rng, midnight, 6 * HOUR, 2, 15 * SECOND)
    )
    attachments = Feed(
        f"{FEEDS}/support_attachments/",
        "customer{number}@example.com/receipt.pdf",
        _batches(rng, midnight + 2 * HOUR, 9 * HOUR, 1, MINUTE),
    )
    # The sensors went from one upload every six hours to a stream that never leaves the wait time to run out.
    streaming_since = END - 4 * DAY
    uploads = _batches(rng, midnight, 6 * HOUR, 2, MINUTE)
    stream = _batches(rng, streaming_since, 6 * MINUTE, 1, SECOND)
    readings = Feed(
        "s3://acme-telemetry/cold_chain/",
        by_day + "readings-{number:05}.parquet",
        np.concatenate([uploads[uploads < streaming_since], stream]),
    )
    volume = "/Volumes/prod/landing/inbox/carrier_manifests/"
    return [
        _watch(estate, "commerce/ingest_pos_transactions", tills, duration=80 * SECOND, dbu_per_hour=48.0),
        _watch(estate, "logistics/ingest_carrier_manifests", manifests, url=volume, min_time=600, wait=120),
        _watch(estate, "finance/ingest_supplier_invoices", invoices, wait=60, stops_at=END - 2 * DAY),
        _watch(estate, "customer/ingest_support_attachments", attachments),
        _watch(estate, "logistics/ingest_sensor_readings", readings, wait=900),
    ]


def add_inventoried_feed(estate: Estate) -> Feed:
    """A job on a folder that nobody has ever cleared."""
    arrivals = _batches(np.random.default_rng(estate.seed), at("2024-08-05 03:00"), DAY, 13, 4 * SECOND)
    documents = Feed("s3://acme-edi-archive/inbound/", "{time:%Y-%m-%d}/asn-{number:05}.edi", arrivals)
    return _watch(estate, "logistics/load_edi_documents", documents, wait=120)
