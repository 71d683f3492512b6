"""CSV that is safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from types import SimpleNamespace
from typing import Any

import msgspec

# Spreadsheets skip leading blanks, and some take the full-width signs for the plain ones.
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\ufeff]*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def to_csv(columns: Sequence[str], rows: Iterable[Sequence[object] | Mapping[str, object]]) -> str:
    """Each row is in the columns' order, or by their names. Text that looks like a formula gets a leading `'`."""
    listed = [[row.get(name) for name in columns] if isinstance(row, Mapping) else row for row in rows]
    lines: list[str] = []
    # Only with its usual line ending does the writer quote both of that ending's characters.
    writer = csv.writer(SimpleNamespace(write=lines.append))
    writer.writerow(_cells(columns))
    writer.writerows(zip(*map(_cells, zip(*listed, strict=True)), strict=True))
    return "".join(line.removesuffix("\r\n") + "\n" for line in lines)


def _cells(values: Sequence[Any]) -> Iterable[object]:
    """Most columns need no change, which is far quicker to tell for all their values at once."""
    kinds = set(map(type, values)) - {type(None)}
    is_plain = kinds <= {int, float} or (kinds == {str} and not any(map(_FORMULA.match, set(values) - {None})))
    return values if is_plain else map(_cell, values)


def _cell(value: object) -> object:
    match value:
        case str():
            return f"'{value}" if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value
        case date():
            return value.isoformat().replace("+00:00", "Z")
        case bytes():
            return value.hex()
        case bool() | list() | tuple() | dict():
            return msgspec.json.encode(value, enc_hook=str).decode()
    return value
