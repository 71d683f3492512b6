"""Times `triggerscope audit` in each format, whole process: python benchmarks/reports.py WAREHOUSE"""

import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FORMATS = ("text", "json", "csv", "markdown", "html")
ROUNDS = 3


def timed(warehouse: Path, *options: str) -> tuple[float, float, int]:
    """Seconds on the clock, seconds of CPU, and the report's bytes."""
    command = [sys.executable, "-m", "triggerscope", "audit", "--db", str(warehouse), "--fail-on", "never", *options]
    started, cpu = time.perf_counter(), _cpu_seconds()
    report = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=True).stdout
    return time.perf_counter() - started, _cpu_seconds() - cpu, len(report)


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def show(name: str, rounds: list[tuple[float, float, int]]) -> None:
    seconds, cpu, size = map(statistics.median, zip(*rounds, strict=True))
    print(f"{name:12}{seconds:6.2f} s{cpu:6.2f} s CPU{size / 1000:9,.0f} kB", flush=True)


def main(original: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        warehouse = Path(shutil.copyfile(original, Path(folder, "copy.duckdb")))  # an audit may write to it
        timed(warehouse, "--format", "html")  # saves any stale tables, and fills the cache of translations
        for format in FORMATS:
            show(format, [timed(warehouse, "--format", format) for _ in range(ROUNDS)])
        show("first --new", [timed(warehouse, "--new")])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
