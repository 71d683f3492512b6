"""The sample estate: healthy jobs, and a case of each fault in a job's settings or runs."""

from dataclasses import replace
from typing import Any

from simulator import names
from simulator.clock import DAY, END, HOUR, MINUTE, Period, at
from simulator.model import Estate, Job, Trigger, continuous, cron, file_arrival, model_update, table_update
from simulator.plan import add_job, plan_estate

ANALYTICS, INGEST, ML, STAGING = range(4)
FEEDS = "s3://acme-prod-landing/feeds"
_THREE_TASKS = ("extract", "transform", "publish")


def add(estate: Estate, workspace: int, team_and_name: str, *triggers: Trigger, **traits: Any) -> Job:
    team, name = team_and_name.split("/")
    job = replace(add_job(estate, estate.workspaces[workspace], name, team, *triggers), **traits)
    estate.jobs[job.index] = job
    return job


def sample_estate() -> Estate:
    estate = plan_estate(130, Period(42), seed=7, rows=22_000, workspaces=3)
    estate.workspaces = names.workspaces(4)
    estate.workspaces[ML] = replace(estate.workspaces[ML], outage=(at("2026-11-10 02:07"), at("2026-11-10 06:37")))
    for job in estate.jobs:
        job.workspace = estate.workspaces[job.workspace.index]
    for plant in (_bad_triggers, _bad_schedules, _crowded_workspaces, _bad_runs, _bad_changes, _bad_job_settings):
        plant(estate)
    return estate


def _bad_triggers(estate: Estate) -> None:
    zones = ("Australia/Sydney", "Asia/Tokyo", "Asia/Kolkata", "Europe/Berlin", "America/Sao_Paulo", "America/Denver")
    add(estate, ANALYTICS, "commerce/publish_regional_sales", *(cron("0 20 7 * * ?", zone) for zone in zones))
    stream = (continuous(), cron("0 0 4 ? * SUN"))
    add(estate, INGEST, "finance/stream_payment_events", *stream, dbu_per_hour=2.0, failure_rate=0)
    add(estate, INGEST, "commerce/ingest_return_labels", file_arrival(f"{FEEDS}/returns/*.csv"))
    add(estate, INGEST, "customer/ingest_loyalty_points", file_arrival("s3://acme-legacy-dropzone/loyalty/"))
    add(estate, INGEST, "growth/ingest_marketing_drops", file_arrival(f"{FEEDS}/marketing/", 6 * HOUR))
    add(estate, INGEST, "growth/ingest_ad_spend", file_arrival(f"{FEEDS}/marketing/ad_spend/", DAY))
    add(
        estate,
        ANALYTICS,
        "logistics/sync_stock_levels",
        table_update(["prod.logistics.stock_moves"], 4 * HOUR, wait=30),
    )
    tables = [f"prod.{team}.{subject}" for team in names.TEAMS for subject in names.SUBJECTS[team].split()[:4]]
    add(estate, ANALYTICS, "customer/build_customer_360", table_update(tables, 8 * HOUR), duration=25 * MINUTE)


def _bad_schedules(estate: Estate) -> None:
    add(estate, ANALYTICS, "finance/backfill_q3_revenue", cron("0 0 4 1 10 ? 2026"))
    add(estate, STAGING, "platform/vacuum_sandbox_tables", cron("0 6 * * *"))
    add(estate, STAGING, "commerce/probe_checkout_api").change(END - 5 * DAY, cron("0/5 0 3 * * ?"))
    add(estate, ANALYTICS, "finance/export_tax_report", *[cron("0 15 5 * * ?", "Europe/London")] * 2)
    add(estate, ANALYTICS, "commerce/send_weekday_sales_digest", cron("0 0 7 ? * 1-5", "Europe/London"))
    add(estate, ANALYTICS, "finance/close_us_trading_day", cron("0 30 2 * * ?", "America/New_York"))


def _crowded_workspaces(estate: Estate) -> None:
    for partner in range(1, 52):
        trigger = file_arrival(f"s3://acme-partner-sftp/partner_{partner:02}/", DAY)
        add(estate, INGEST, f"logistics/ingest_partner_feed_{partner:02}", trigger, dbu_per_hour=3.0)
    for store in range(101, 181):
        trigger = model_update(f"prod.models.demand_store_{store}", 7 * DAY)
        add(estate, ML, f"logistics/deploy_demand_model_{store}", trigger)
    for team in names.TEAMS:
        for subject in names.SUBJECTS[team].split()[:3]:
            add(estate, STAGING, f"{team}/nightly_tests_{subject}", cron("0 0 0 * * ?"), compute="classic")


def _bad_runs(estate: Estate) -> None:
    add(estate, INGEST, "commerce/load_orders_hourly", cron("0 10 * * * ?"), missed_share=0.012)
    add(
        estate,
        ML,
        "growth/train_recommendations",
        cron("0 0 9 * * ?"),
        duration=95 * MINUTE,
        dbu_per_hour=140.0,
        fails_from=END - 11 * DAY,
        tasks=_THREE_TASKS,
    )
    add(
        estate,
        ANALYTICS,
        "finance/build_morning_kpis",
        cron("0 0 6 * * ?", "Europe/London"),
        duration=22 * MINUTE,
        compute="classic",
        late_share=0.4,
        tasks=_THREE_TASKS,
    )
    add(
        estate,
        INGEST,
        "logistics/merge_inventory_positions",
        cron("0 0/30 * * * ?"),
        duration=17 * MINUTE,
        compute="classic",
        overrun_share=0.11,
        is_queued=False,
        failure_rate=0.04,
    )
    orders = (cron("0 0 0/4 * * ?"), table_update(["prod.commerce.orders_gold"], 12 * HOUR))
    add(
        estate,
        ANALYTICS,
        "commerce/refresh_orders_dashboard",
        *orders,
        duration=14 * MINUTE,
        dbu_per_hour=42.0,
        double_fire_share=0.6,
        max_concurrent_runs=2,
    )
    chargebacks = table_update(["prod.risk.chargebacks_raw"], 3 * HOUR)
    add(estate, ML, "risk/score_new_chargebacks", chargebacks, silent_from=END - 31 * HOUR)


def _bad_changes(estate: Estate) -> None:
    twice_a_day = cron("0 45 5,17 * * ?", "Europe/Berlin")
    paused = add(estate, ANALYTICS, "finance/reconcile_bank_statements", twice_a_day, duration=12 * MINUTE)
    paused.change(at("2026-11-12 14:21:07"), twice_a_day.paused())
    on_new_scores = table_update(["prod.risk.credit_scores"], DAY)
    replaced = add(estate, ANALYTICS, "risk/update_credit_limits", cron("0 25 0/6 * * ?"), on_new_scores)
    replaced.change(at("2026-11-16 10:48:33"), on_new_scores)
    export = cron("0 40 0/3 * * ?")
    for _ in range(2):
        clone = add(estate, ANALYTICS, "growth/export_crm_contacts", export, duration=11 * MINUTE, dbu_per_hour=24.0)
    clone.versions = [replace(clone.versions[0], at=at("2026-10-29 16:05:12"))]
    clone.is_bundled = False


def _bad_job_settings(estate: Estate) -> None:
    for name, expression in (("weekdays", "0 30 8 ? * MON-FRI"), ("month_end", "0 0 20 L * ?")):
        add(estate, ANALYTICS, f"finance/margin_report_{name}", cron(expression), notebook="margin_report")
    add(estate, ANALYTICS, "customer/archive_closed_tickets", cron("0 50 22 * * ?"), max_concurrent_runs=0)
    scans = table_update(["prod.logistics.parcel_scans"], 6 * HOUR)
    add(estate, ANALYTICS, "logistics/update_delivery_estimates", cron("0 5 5 * * ?"), scans, is_queued=False)
