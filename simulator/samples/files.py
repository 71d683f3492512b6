"""Writes the small files of the samples, the same bytes each time."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path


def write_json(path: Path, document: object, indent: int = 2) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(json.dumps(document, indent=indent).encode() + b"\n")


def write_gzip(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0))
