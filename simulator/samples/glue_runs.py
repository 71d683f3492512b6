"""Plays the Glue account's triggers: schedules start work, and conditions follow it within their own workflow."""

from dataclasses import dataclass
from random import Random

from simulator.clock import END, MINUTE, SECOND, Period, at
from simulator.samples.glue_account import CRAWLERS, JOBS, TRIGGERS, Record, targets, watched
from simulator.schedules import all_due_times
from triggerscope.cron import Schedule

_PERIOD = Period(21)
_BY_HAND = [
    ("extract_orders", at("2026-11-17 13:42:10")),
    *(("import_vendor_prices", at(f"2026-11-{day:02} 09:{day + 20}:05")) for day in (4, 11, 18)),
]
_MISSED = {at("2026-11-13 08:15"), at("2026-11-13 12:15")}
_FAILURE_RATES = {"extract_orders": 0.2, "extract_ledger": 0.15, "sessionize_clickstream": 0.04}
"""These jobs are set to retry once."""


@dataclass(frozen=True)
class Attempt:
    name: str
    run_id: str
    number: int
    trigger: str | None
    start: int
    end: int
    succeeded: bool


def max_retries(job: str) -> int:
    return int(job in _FAILURE_RATES)


def play(seed: int) -> list[Attempt]:
    player = _Player(Random(seed))
    for trigger in TRIGGERS:
        if trigger["Type"] == "SCHEDULED" and trigger["State"] == "ACTIVATED":
            for due in _due_times(trigger["Schedule"]):
                if due not in _MISSED:
                    player.fire(trigger, due, {})
    for crawler, schedule in CRAWLERS.items():
        for due in _due_times(schedule) if schedule else []:
            player.run(crawler, None, due + 20 * SECOND)
    for job, time in _BY_HAND:
        player.run(job, None, time)
    return sorted((attempt for attempt in player.attempts if attempt.end < END), key=lambda attempt: -attempt.start)


def _due_times(schedule: str) -> list[int]:
    return [int(due) for due in all_due_times(Schedule.glue(schedule), _PERIOD)]


class _Player:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.attempts: list[Attempt] = []

    def fire(self, trigger: Record, time: int, succeeded_at: dict[str, int]) -> None:
        for target in targets(trigger):
            if target not in JOBS and target not in CRAWLERS:
                continue
            last = self.run(target, trigger["Name"], time + self.random.randrange(4 * SECOND, 40 * SECOND))
            if not last.succeeded:
                continue
            succeeded_at[target] = last.end
            for follower in TRIGGERS:
                needs = watched(follower)
                is_in_scope = follower.get("WorkflowName") == trigger.get("WorkflowName")
                if is_in_scope and target in needs and all(need in succeeded_at for need in needs):
                    self.fire(follower, max(succeeded_at[need] for need in needs), succeeded_at)

    def run(self, name: str, trigger: str | None, start: int) -> Attempt:
        run_id, minutes = f"{self.random.getrandbits(256):064x}", JOBS[name][0] if name in JOBS else 3
        for number in range(max_retries(name) + 1):
            succeeded = trigger is None or self.random.random() >= _FAILURE_RATES.get(name, 0)
            end = start + int(minutes * MINUTE * self.random.uniform(0.8, 1.3) * (1 if succeeded else 0.4))
            self.attempts.append(Attempt(name, run_id, number, trigger, start, end, succeeded))
            if succeeded:
                break
            start = end + 30 * SECOND
        return self.attempts[-1]
