"""Times `triggerscope sql`, whole process: python benchmarks/sql.py WAREHOUSE"""

import os
import statistics
import subprocess
import sys
import time

SMALL = "select status, count(*) as due_runs from due_runs group by all"
LARGE = "select * from runs limit 1000000"
CASES = [
    ("a constant", "select 1", "table", 5),
    ("one job", "select * from jobs limit 1", "table", 5),
    ("due runs by status", SMALL, "table", 5),
    *((f"up to a million runs as {format}", LARGE, format, 1) for format in ("json", "csv")),
]


def measure(warehouse: str, query: str, format: str) -> tuple[float, float, float]:
    """Seconds on the clock, CPU seconds, and peak megabytes (on Linux)."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "triggerscope", "sql", query, "--format", format, "--db", warehouse]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"failed: {query}")
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


if __name__ == "__main__":
    measure(sys.argv[1], SMALL, "table")  # fills the cache of translations
    for name, query, format, times in CASES:
        results = [measure(sys.argv[1], query, format) for _ in range(times)]
        wall, cpu, peak = map(statistics.median, zip(*results, strict=True))
        print(f"{name:32} {wall:6.2f} s {cpu:6.2f} CPU s {peak:6.0f} MB")
