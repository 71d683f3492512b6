"""Names for workspaces, teams and jobs."""

from collections import Counter
from random import Random

from simulator.model import Workspace

SUBJECTS = {
    "commerce": "orders carts returns catalog promotions checkout pricing reviews",
    "finance": "invoices ledger payments refunds payouts tax fx_rates revenue",
    "growth": "campaigns attribution sessions clickstream referrals experiments emails leads",
    "logistics": "shipments inventory carriers routes warehouses deliveries suppliers forecasts",
    "customer": "accounts tickets loyalty consent surveys subscriptions profiles churn",
    "risk": "fraud chargebacks sanctions credit disputes devices logins alerts",
    "platform": "audit_logs usage lineage access_grants clusters quality metrics backups",
}
TEAMS = tuple(SUBJECTS)
_VERBS = ("ingest", "load", "refresh", "build", "sync", "export", "score", "validate", "compact", "aggregate")
_SUFFIXES = ("bronze", "silver", "gold", "mart", "features", "snapshot", "summary", "history", "eu", "us", "apac")
_WORKSPACES = (
    *("prod-analytics", "prod-ingest", "prod-ml", "staging", "prod-finance", "prod-emea", "prod-apac"),
    *("prod-marketing", "prod-supply", "prod-risk", "dev-platform", "dev-science"),
)


def workspaces(count: int) -> list[Workspace]:
    made = []
    for index in range(count):
        lap, place = divmod(index, len(_WORKSPACES))
        name = _WORKSPACES[place] + (f"-{lap + 1}" if lap else "")
        made.append(Workspace(index, name, env=name.partition("-")[0]))
    return made


class JobNames:
    """Never gives the same name twice."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def draw(self, random: Random, team: str) -> str:
        name = f"{random.choice(_VERBS)}_{random.choice(SUBJECTS[team].split())}_{random.choice(_SUFFIXES)}"
        self._uses[name] += 1
        return name if self._uses[name] == 1 else f"{name}_v{self._uses[name]}"
