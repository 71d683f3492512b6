"""Draws a healthy estate: its jobs, their triggers and their everyday history."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from random import Random

import numpy as np

from simulator import model, names, schedules
from simulator.clock import DAY, END, HOUR, MINUTE, SECOND, Period, Times, at
from simulator.model import Compute, Estate, Job, Trigger, Version, Workspace

_SHARES = {
    "cron": 61,
    "old": 3,
    "two schedules": 1.5,
    "cron and table": 2.5,
    "cron and file": 0.7,
    "periodic": 6,
    "file": 4,
    "table": 7,
    "model": 1,
    "continuous": 0.5,
    "child": 3,
    "manual": 10,
}
_MOST_PER_WORKSPACE = {"file": 24, "cron and file": 6, "model": 30, "table": 450, "cron and table": 150}
"""Well under 80% of each workspace limit."""
_ROW_SHARE = 0.97
"""The share of the wanted rows that jobs are tuned to give. One-off submissions make up the rest."""
_COMPUTES: tuple[Compute, ...] = ("serverless", "classic", "all-purpose")
_TASKS = (("main",), ("extract", "load"), ("extract", "transform", "publish"))


@dataclass(frozen=True)
class _Draws:
    """The part of each job that decides how many rows it gives."""

    sorts: list[str]
    homes: list[int]
    rarity: np.ndarray
    lengths: np.ndarray

    def gaps(self, pace: float) -> Times:
        ladder, sorts = np.array(schedules.GAPS), np.array(self.sorts)
        gaps = ladder[np.searchsorted(ladder, self.rarity / pace).clip(max=len(ladder) - 1)]
        gaps = np.where(np.isin(sorts, ("cron", "old")), gaps, gaps.clip(HOUR, DAY))
        return np.where(np.isin(sorts, ("two schedules", "model", "child", "manual")), DAY, gaps)

    def durations(self, gaps: Times) -> Times:
        durations: Times = np.minimum(self.lengths * np.where(gaps >= DAY, 2, 1), gaps * 0.45).astype(np.int64)
        return durations

    def rows_per_day(self, pace: float) -> float:
        gaps, sorts = self.gaps(pace), np.array(self.sorts)
        rows = DAY / gaps * (1 + 0.7 * self.durations(gaps) / HOUR) + np.char.startswith(sorts, "cron and")
        return float(np.select([sorts == "continuous", sorts == "manual"], [24, 0.1], rows).sum())


def plan_estate(jobs: int, period: Period, seed: int, rows: int | None = None, workspaces: int | None = None) -> Estate:
    """`rows` sets how often triggers fire, so that the jobs give a little under that many timeline rows."""
    estate = Estate(period, seed, names.workspaces(workspaces or max(1, min(12, jobs // 60), jobs // 2_000)))
    draws = _draw(jobs, len(estate.workspaces), seed)
    gaps = draws.gaps(1.0 if rows is None else _pace_for(draws, rows * _ROW_SHARE / period.days))
    random, job_names = Random(seed), names.JobNames()
    parents: dict[int, Job] = {}
    for index, (sort, home, gap, duration) in enumerate(
        zip(draws.sorts, draws.homes, gaps.tolist(), draws.durations(gaps).tolist(), strict=True)
    ):
        workspace, team = estate.workspaces[home], random.choice(names.TEAMS)
        name = job_names.draw(random, team)
        triggers = _triggers(random, sort, gap, workspace, team, name)
        job = Job(index, workspace, name, team, _history(random, sort, gap, triggers, period), duration)
        job.compute = random.choices(_COMPUTES, (50, 40, 10))[0]
        job.dbu_per_hour = round(random.lognormvariate(0.5 if sort == "continuous" else 2.0, 0.7), 2)
        job.tasks = _TASKS[0] if sort == "continuous" or gap < 6 * HOUR else random.choice(_TASKS)
        job.is_bundled = sort != "old" and random.random() < 0.6
        if sort != "continuous" and (sort == "manual" or random.random() < 0.25):
            job.manual_runs = round(random.uniform(0, 0.2 if sort == "manual" else 0.08) * period.days)
        if sort == "child":
            job.parent = parents.pop(home, None)
        elif sort == "cron" and gap == DAY and job.exists:
            parents[home] = job
        estate.jobs.append(job)
    return estate


def _draw(jobs: int, workspaces: int, seed: int) -> _Draws:
    rng = np.random.default_rng(seed)
    shares, sizes = np.array(list(_SHARES.values())), np.linspace(1.25, 0.75, workspaces)
    sorts = rng.choice(list(_SHARES), jobs, p=shares / shares.sum()).tolist()
    homes = rng.choice(workspaces, jobs, p=sizes / sizes.sum()).tolist()
    counts: Counter[tuple[str, int]] = Counter()
    for index, place in enumerate(zip(sorts, homes, strict=True)):
        counts[place] += 1
        if counts[place] > _MOST_PER_WORKSPACE.get(place[0], jobs):
            sorts[index] = "cron"
    return _Draws(
        sorts, homes, rng.lognormal(np.log(12 * HOUR), 1.3, jobs), rng.lognormal(np.log(6.5 * MINUTE), 0.8, jobs)
    )


def _pace_for(draws: _Draws, rows_per_day: float) -> float:
    paces = np.geomspace(1e-3, 1e4, 20_000)
    return float(paces[max(0, bisect_left(paces, rows_per_day, key=draws.rows_per_day) - 1)])


def _triggers(random: Random, sort: str, gap: int, workspace: Workspace, team: str, name: str) -> tuple[Trigger, ...]:
    subject = name.partition("_")[2]
    wait = random.choice((None, None, 60, 120))
    match sort:
        case "cron" | "old":
            return (schedules.draw(random, gap),)
        case "two schedules":
            return schedules.weekday_and_weekend(random)
        case "cron and table" | "cron and file":
            event = _triggers(random, sort.removeprefix("cron and "), gap, workspace, team, name)
            return (schedules.draw(random, DAY), *event)
        case "periodic":
            return (model.periodic(gap // HOUR),)
        case "file":
            volume = f"/Volumes/{workspace.env}/landing/inbox"
            root = random.choice((volume, f"s3://acme-{workspace.env}-landing/feeds"))
            return (model.file_arrival(f"{root}/{team}/{name}/", gap, random.choice((None, 300)), wait),)
        case "table":
            return (model.table_update([f"{workspace.env}.{team}.stg_{name}"], gap, wait=wait),)
        case "model":
            return (model.model_update(f"{workspace.env}.models.{subject}", gap),)
        case "continuous":
            return (model.continuous(),)
    return ()


def _history(random: Random, sort: str, gap: int, triggers: tuple[Trigger, ...], period: Period) -> list[Version]:
    if sort == "old":
        return [Version(random.randrange(at("2024-09-01"), at("2025-11-15")), triggers, shows_triggers=False)]
    is_new = sort == "cron" and random.random() < 0.04
    created = period.part_way(random.uniform(0, 0.6)) if is_new else period.start - random.randrange(DAY, 150 * DAY)
    versions = [Version(created, triggers)]
    # Half a day apart, so that no change runs into the next and every pause is over before the end.
    moments = range(max(created, period.start - 20 * DAY) + 6 * HOUR, END - DAY, 12 * HOUR)
    for moment in sorted(random.sample(moments, min(len(moments), random.randrange(6)))):
        time, roll = moment + random.randrange(3 * HOUR), random.random()
        if sort == "cron" and roll < 0.07:
            triggers = (schedules.draw(random, gap, triggers[0].settings["timezone_id"]),)
        elif sort == "cron" and roll < 0.13:
            versions.append(Version(time, (triggers[0].paused(),)))
            time += random.randrange(10 * MINUTE, 6 * HOUR)
        elif sort in ("cron", "manual") and roll < 0.145:
            return [*versions, Version(time, triggers, is_deletion=True)]
        elif roll > 0.65:
            versions.append(Version(time, triggers, shows_triggers=random.random() < 0.5))
            versions.append(Version(time + random.randrange(200, 2 * SECOND), triggers))
            time += random.randrange(3 * SECOND, 9 * SECOND)
        versions.append(Version(time, triggers))
    return versions


def add_job(estate: Estate, workspace: Workspace, name: str, team: str, *triggers: Trigger) -> Job:
    """Adds a job that has had these triggers since before the period."""
    index = len(estate.jobs)
    created = estate.period.start - Random(index).randrange(5 * DAY, 120 * DAY)
    estate.jobs.append(Job(index, workspace, name, team, [Version(created, triggers)]))
    return estate.jobs[-1]


def add_hot_job(estate: Estate, runs: int) -> None:
    """A schedule gives as many of the runs as the service allows, and API calls start the rest."""
    span = estate.period.days * DAY
    gap = next((gap for gap in (10 * SECOND, 20 * SECOND, 30 * SECOND, *schedules.GAPS) if span / gap <= runs), span)
    trigger = schedules.draw(Random(estate.seed), min(gap, schedules.GAPS[-1]), "UTC")
    job = add_job(estate, estate.workspaces[0], "dispatch_webhook_batches", "platform", trigger)
    job.duration, job.manual_runs = 4 * SECOND, max(0, runs - span // gap)


def add_submissions(estate: Estate, runs: int) -> list[Job]:
    """One-off runs from an outside orchestrator, spread over the workspaces."""
    added = [add_job(estate, workspace, "airflow_submit", "platform") for workspace in estate.workspaces]
    for job in added:
        job.versions, job.manual_runs, job.duration, job.compute = [], runs // len(added), 3 * MINUTE, "classic"
    return added
