"""Gives a few jobs of a healthy estate the faults that system tables can reveal."""

from collections.abc import Callable
from random import Random

from simulator import model
from simulator.clock import DAY, HOUR, MINUTE
from simulator.model import Estate, Job

_FAULTY_SHARE = 0.03

Fault = Callable[[Job, int], None]
"""Changes a job; the second argument is a time in the last third of the period."""


def _misses(job: Job, _: int) -> None:
    job.missed_share = 0.08


def _starts_late(job: Job, _: int) -> None:
    job.late_share = 0.35


def _overruns(job: Job, _: int) -> None:
    job.overrun_share = 0.15


def _keeps_failing(job: Job, since: int) -> None:
    job.fails_from = since


def _goes_silent(job: Job, since: int) -> None:
    job.silent_from = since


def _fires_twice(job: Job, _: int) -> None:
    job.double_fire_share = 0.5


def _is_paused(job: Job, since: int) -> None:
    job.change(since, *(trigger.paused() for trigger in job.triggers))


def _loses_a_trigger(job: Job, since: int) -> None:
    job.change(since, *job.triggers[1:])


def _repeats_a_trigger(job: Job, since: int) -> None:
    job.change(since, *job.triggers, job.triggers[0])


def _counts_weekdays_from_monday(job: Job, since: int) -> None:
    job.change(since, model.cron("0 30 6 ? * 1-5"))


def _waits_too_little(job: Job, since: int) -> None:
    job.change(since, model.table_update(job.triggers[0].settings["table_names"], job.triggers[0].gap, wait=30))


def _chatters(job: Job, since: int) -> None:
    job.duration = MINUTE
    job.change(since, model.table_update(job.triggers[0].settings["table_names"], 4 * MINUTE))
    job.change(since + 12 * HOUR, model.table_update(job.triggers[0].settings["table_names"], DAY // 2))


_FAULTS: dict[tuple[str, ...], tuple[Fault, ...]] = {
    ("CRON",): (
        *(_misses, _starts_late, _overruns, _keeps_failing),
        *(_is_paused, _loses_a_trigger, _repeats_a_trigger, _counts_weekdays_from_monday),
    ),
    ("TABLE",): (_goes_silent, _keeps_failing, _waits_too_little, _chatters),
    ("FILE_ARRIVAL",): (_goes_silent, _keeps_failing),
    ("CRON", "TABLE"): (_fires_twice, _loses_a_trigger),
    ("CRON", "FILE_ARRIVAL"): (_fires_twice,),
}


def plant_faults(estate: Estate) -> None:
    random = Random(estate.seed + 1)
    candidates = [job for job in estate.jobs if job.exists and job.versions[-1].shows_triggers and _faults_for(job)]
    for job in random.sample(candidates, min(len(candidates), round(_FAULTY_SHARE * len(estate.jobs)))):
        random.choice(_faults_for(job))(job, estate.period.part_way(random.uniform(0.7, 0.85)))


def _faults_for(job: Job) -> tuple[Fault, ...]:
    return _FAULTS.get(tuple(trigger.kind for trigger in job.triggers), ())
