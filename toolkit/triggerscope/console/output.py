"""A result as a table, JSON or CSV, a batch of rows at a time."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from itertools import chain

from rich.cells import cell_len

from triggerscope.console.result import Result, prepare
from triggerscope.console.spelling import NUMBERS
from triggerscope.spreadsheet import to_csv
from triggerscope.warehouse import Warehouse
from triggerscope.words import printable

# A longer value is shown whole, and pushes only its own row out of line.
_WIDEST_COLUMN = 80


def written(warehouse: Warehouse, query: str, params: Mapping[str, object], format: str) -> Generator[str, None, None]:
    """The caller writes the pieces outside the session, so that a closed pipe is not blamed on the warehouse."""
    with warehouse.session() as session:
        yield from {"table": as_table, "json": as_json, "csv": as_csv}[format](prepare(session, query, params))


def as_table(result: Result) -> Iterator[str]:
    """The first batch decides how wide the columns are."""
    batches = ([list(map(_shown, row)) for row in batch] for batch in result.cells())
    names, first = list(map(printable, result.columns)), next(batches, [])
    widths = [min(max(map(cell_len, column)), _WIDEST_COLUMN) for column in zip(names, *first, strict=True)]
    is_number = [kind.id in NUMBERS for kind in result.columns.values()]

    def line(row: Sequence[str]) -> str:
        padded = (
            (text.rjust if to_the_right else text.ljust)(width + len(text) - cell_len(text))
            for text, width, to_the_right in zip(row, widths, is_number, strict=True)
        )
        return "  ".join(padded).rstrip() + "\n"

    for batch in chain([[names, ["-" * width for width in widths]], first], batches):
        yield "".join(map(line, batch))


def as_json(result: Result) -> Iterator[str]:
    opening = "["
    for batch in result.json_objects():
        yield opening + "\n" + ",\n".join(batch)
        opening = ","
    yield "[]\n" if opening == "[" else "\n]\n"


def as_csv(result: Result) -> Iterator[str]:
    names, batches = list(result.columns), result.cells()
    yield to_csv(names, next(batches, []))
    header = to_csv(names, [])
    yield from (to_csv(names, batch).removeprefix(header) for batch in batches)


def _shown(value: object) -> str:
    return printable(value) if isinstance(value, str) else "null" if value is None else str(value).lower()
