"""Cases of what deploys, migrations and outside callers do to jobs whose triggers are sound."""

from simulator.clock import DAY, END, HOUR, MINUTE, at
from simulator.model import Estate, Job, Version, continuous, cron
from simulator.samples.cases import INGEST, STAGING, add


def add_mishaps(estate: Estate) -> None:
    _bad_deploys(estate)
    _forgotten_copies(estate)
    add(estate, INGEST, "logistics/rebuild_route_plans", manual_runs=5, resent_runs=2, max_concurrent_runs=2)
    add(estate, INGEST, "customer/erase_customer_on_request", manual_runs=8, max_concurrent_runs=0)


def _bad_deploys(estate: Estate) -> None:
    payouts = _created(add(estate, INGEST, "finance/export_supplier_payouts", cron("0 35 4 * * ?")), days_ago=18)
    payouts.versions.append(Version(at("2026-11-17 11:02:41"), payouts.triggers, is_deletion=True))
    daily = cron("0 55 6 * * ?")
    budgets = _created(add(estate, INGEST, "growth/sync_campaign_budgets", daily), days_ago=15)
    for day in (10, 13, 18):
        deployed = at(f"2026-11-{day} 15:12:09")
        budgets.change(deployed, daily.paused())
        budgets.change(deployed + 18 * HOUR + day * MINUTE, daily)
    rates = add(estate, INGEST, "finance/publish_fx_rates", cron("0 15 16 * * ?"), skips_tasks_from=END - 6 * DAY)
    _created(rates, days_ago=12)


def _forgotten_copies(estate: Estate) -> None:
    signals = _created(add(estate, INGEST, "risk/stream_device_signals", continuous()), days_ago=1)
    signals.change(END - 17 * HOUR - 23 * MINUTE, continuous().paused())
    for workspace in (STAGING, INGEST):
        _created(add(estate, workspace, "commerce/stream_basket_events", continuous()), days_ago=0.4)
    _created(add(estate, INGEST, "risk/[dev risk] score_logins", cron("0 25 8 * * ?"), dbu_per_hour=30.0), days_ago=9)


def _created(job: Job, days_ago: float) -> Job:
    """A short life keeps the samples small."""
    job.versions = [Version(END - round(days_ago * DAY) - 37 * MINUTE, job.triggers)]
    return job
