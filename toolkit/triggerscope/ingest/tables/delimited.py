"""CSV and its kin, with any common separator and either way to escape a quote."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from triggerscope.errors import InputError
from triggerscope.ingest.documents import PEEK_BYTES, is_gzipped, open_bytes, peek
from triggerscope.ingest.tables.headerless import names_by_shape
from triggerscope.ingest.tables.layout import Layout, column_name, holds_data
from triggerscope.ingest.tables.recognise import resembled_source
from triggerscope.ingest.tables.sql import file_list, literal
from triggerscope.sources import Source

MAX_LINES_ABOVE_HEADER = 30
MAX_ROW_BYTES = 2_000_000
_SEPARATORS = ",\t;|"
_ESCAPE_SEARCH_BYTES = 8 * 2**20
_SAMPLE_ROWS = 50


@dataclass(frozen=True)
class Delimited(Layout):
    separator: str
    escape: str
    skipped_lines: int
    quotes_everything: bool
    """Then quotes do not tell the word null from a null."""
    is_gzipped: bool

    def scan(self, paths: Sequence[Path]) -> str:
        columns = ", ".join(f"c{position}: 'VARCHAR'" for position in range(len(self.names)))
        keeps_name = self.quotes_everything and "name" in self.names
        return f"""select *, file_index from read_csv(
            {file_list(paths)}, columns = {{{columns}}}, auto_detect = false, hive_partitioning = false,
            header = false, skip = {self.skipped_lines}, max_line_size = {MAX_ROW_BYTES},
            delim = {literal(self.separator)}, quote = '"', escape = {literal(self.escape)},
            nullstr = ['', 'null', 'NULL'], allow_quoted_nulls = {self.quotes_everything},
            {f"force_not_null = ['c{self.names.index('name')}']," if keeps_name else ""}
            compression = '{"gzip" if self.is_gzipped else "none"}'
        )"""

    def is_data(self) -> str:
        return holds_data(self)

    def place(self, path: Path, row: int) -> str:
        found = next(islice(self._rows(path), row - 1, None), None)
        return f"line {found[0]}" if found else f"row {row}"

    def explain(self, path: Path, error: Exception) -> str:
        width = len(self.names)
        try:
            for line, cells in self._rows(path):
                if len(cells) < width or any(cells[width:]):
                    cause = "the file is cut off or damaged" if len(cells) < width else "a cell lacks its quotes"
                    return f"{path}, line {line}: {len(cells)} cells in place of {width}; {cause}"
        except InputError as unreadable:
            return str(unreadable)
        return f"{path}: mixes kinds of line ending or of quoting; export it again"

    def _rows(self, path: Path) -> Iterator[tuple[int, list[str]]]:
        """Each row with the line that it starts on."""
        with open_bytes(path) as file:
            lines = io.TextIOWrapper(file, "utf-8-sig", errors="surrogateescape", newline="")  # type: ignore[type-var]
            reader = _reader(islice(lines, self.skipped_lines, None), self.separator, self.escape)
            line = self.skipped_lines + 1
            try:
                for cells in reader:
                    if re.search("[\udc80-\udcff]", "".join(cells)):
                        raise InputError(f"{path}, line {line}: not UTF-8 text; save the file as CSV UTF-8")
                    if cells:
                        yield line, cells
                    line = self.skipped_lines + reader.line_num + 1
            except csv.Error as error:
                raise InputError(f"{path}, line {line}: {_quoting_cause(error)}") from error


def sniff_delimited(path: Path, head: bytes, partition: Sequence[str], sources: Sequence[Source]) -> Delimited | None:
    # Without the zero bytes, one of our headers shows through UTF-16, so that the file is not passed over in silence.
    text = head.replace(b"\0", b"").decode("utf-8-sig", errors="replace").lstrip("\ufffd")
    lines = list(io.StringIO(text, newline=""))
    if len(head) == PEEK_BYTES and len(lines) > 1:
        lines.pop()
    header = _find_header(lines, partition, sources)
    if header and b"\0" in head[:100]:
        raise InputError(
            f"{path}: is UTF-16 text, as `>` writes in Windows PowerShell; save it as UTF-8, "
            "for example with `Get-Content FILE | Set-Content -Encoding utf8 NEW_FILE`"
        )
    if header:
        names, separator, skipped = header
        escape = _find_escape(path, head, separator, skipped, default="\\" if path.name.startswith("part-") else '"')
        quotes_everything = all(_is_fully_quoted(line, separator) for line in lines[skipped - 1 : skipped + 1])
        return Delimited(names, separator, escape, skipped, quotes_everything, is_gzipped(path))
    if not lines or b"\0" in head:
        return None
    separator = max(_SEPARATORS, key=lines[0].count)
    escape = _escape_in(text, separator, 0) or "\\"
    names = names_by_shape(path, _sample(lines, separator, escape), partition, sources)
    if not names:
        return None
    return Delimited(names, separator, _find_escape(path, head, separator, 0, "\\"), 0, False, is_gzipped(path))


def _reader(lines: Iterator[str], separator: str, escape: str) -> "csv.Reader":
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
    return csv.reader(lines, delimiter=separator, escapechar=None if escape == '"' else escape, strict=True)


def _quoting_cause(error: csv.Error) -> str:
    if "end of data" in str(error):
        return "a quoted cell never ends; the file is cut off"
    if "field limit" in str(error):
        return f"a row is longer than the limit of {MAX_ROW_BYTES:,} bytes, or a quoted cell never ends"
    return """a quote inside a cell is not doubled; from Spark, write with .option("escape", '"') or as Parquet"""


def _find_header(
    lines: Sequence[str], partition: Sequence[str], sources: Sequence[Source]
) -> tuple[tuple[str, ...], str, int] | None:
    """The names, the separator and the number of lines up to the first row."""
    for number, line in enumerate(lines[: MAX_LINES_ABOVE_HEADER + 1], 1):
        separator = max(_SEPARATORS, key=line.count)
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        names = [column_name(cell) for cell in cells]
        while names and not names[-1]:
            names.pop()
        if names and resembled_source([*names, *partition], sources):
            return tuple(names), separator, number
    return None


def _is_fully_quoted(line: str, separator: str) -> bool:
    return line.startswith('"') and not re.sub(r'"[^"]*("|$)', "", line).strip(separator + "\r\n")


def _sample(lines: Sequence[str], separator: str, escape: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        rows.extend(islice(filter(None, _reader(iter(lines), separator, escape)), _SAMPLE_ROWS))
    except csv.Error:
        return rows  # the peek may end inside a cell
    return rows


def _find_escape(path: Path, head: bytes, separator: str, skipped: int, default: str) -> str:
    escape = _escape_in(head.decode(errors="replace"), separator, skipped)
    if not escape and len(head) == PEEK_BYTES:
        escape = _escape_in(peek(path, _ESCAPE_SEARCH_BYTES).decode(errors="replace"), separator, skipped)
    return escape or default


def _escape_in(text: str, separator: str, skipped: int) -> str | None:
    """How a quote inside a cell is written, if the text shows it."""
    if '\\"' in text:
        try:
            for _ in _reader(islice(io.StringIO(text, newline=""), skipped, None), separator, '"'):
                pass
        except csv.Error as error:
            return '"' if "end of data" in str(error) else "\\"
        return '"'
    # Two quotes on their own are an empty cell.
    return '"' if re.search(rf'""[^{separator}\r\n]|""(?<=[^{separator}\r\n]"")', text) else None
