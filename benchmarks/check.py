"""Times `triggerscope check` on a bundle of 200 jobs, whole process: python benchmarks/check.py"""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

JOBS, JOBS_PER_FILE, ROUNDS = 200, 10, 5

ROOT = """\
bundle: {name: estate}
include: [resources/*.yml]
variables:
  catalog: {default: dev}
targets:
  prod:
    default: true
    variables: {catalog: main}
"""
JOB = """\
    job_{n}:
      name: load_{n}_${{bundle.target}}
      tags: {{team: team_{team}}}
      triggers:
        - schedule: {{quartz_cron_expression: "0 {minute} {hour} * * ?", timezone_id: Europe/London}}
        - file_arrival:
            url: /Volumes/${{var.catalog}}/landing/feed_{n}/
            wait_after_last_change_seconds: 120
      job_clusters:
        - job_cluster_key: main
          new_cluster: {{spark_version: 16.4.x-scala2.12, node_type_id: m6i.xlarge, num_workers: 2}}
      tasks:
"""
TASK = """\
        - task_key: {step}
          job_cluster_key: main
          notebook_task:
            notebook_path: ../src/feed_{n}/{step}.py
            base_parameters: {{catalog: "${{var.catalog}}"}}
"""


def write_bundle(folder: Path) -> None:
    (folder / "resources").mkdir()
    (folder / "databricks.yml").write_text(ROOT)
    jobs = [
        JOB.format(n=n, team=n % 7, minute=n % 60, hour=3 + n % 20)
        + "".join(TASK.format(n=n, step=step) for step in ("extract", "clean", "publish"))
        for n in range(JOBS)
    ]
    for first in range(0, JOBS, JOBS_PER_FILE):
        text = "resources:\n  jobs:\n" + "".join(jobs[first : first + JOBS_PER_FILE])
        (folder / "resources" / f"jobs_{first}.yml").write_text(text)


def timed_check(folder: Path) -> tuple[float, float]:
    """Seconds on the clock and of CPU."""
    cpu_before, started = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    command = [sys.executable, "-m", "triggerscope", "check", str(folder)]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert f"{JOBS} jobs checked" in printed
    return time.perf_counter() - started, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu_before


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        write_bundle(Path(name))
        first, _ = timed_check(Path(name))
        wall, cpu = zip(*(timed_check(Path(name)) for _ in range(ROUNDS)), strict=True)
    print(f"{JOBS} jobs: {statistics.median(wall):.2f} s, {statistics.median(cpu):.2f} s of CPU (median of {ROUNDS})")
    print(f"the run before those, which may have had to translate the SQL: {first:.2f} s")


if __name__ == "__main__":
    main()
