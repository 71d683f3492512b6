"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

import msgspec

# Spreadsheets skip leading blanks, and some take the full-width signs for the plain ones.
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\ufeff]*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def to_csv(columns: Sequence[str], rows: Iterable[Sequence[object] | Mapping[str, object]]) -> str:
    """Each row is in the columns' order, or by their names. Text that looks like a formula gets a leading `'`."""
    lines = [_line(columns)]
    lines += (_line([row.get(name) for name in columns] if isinstance(row, Mapping) else row) for row in rows)
    return "".join(lines)


def _line(values: Iterable[object]) -> str:
    # Only with its usual line ending does the writer quote both of that ending's characters.
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, values))
    return line.getvalue().removesuffix("\r\n") + "\n"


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
