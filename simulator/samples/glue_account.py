"""What the sample Glue account defines: two live chains, three dead ones and a few broken triggers."""

from typing import Any

Record = dict[str, Any]

WORKFLOW = "finance_close"
JOBS = {
    "extract_orders": (9, 10),
    "transform_orders": (21, 20),
    "load_orders_redshift": (6, 5),
    "extract_ledger": (12, 10),
    "extract_fx_rates": (2, 2),
    "build_trial_balance": (26, 20),
    "publish_finance_marts": (7, 5),
    "audit_trial_balance": (4, 2),
    "sessionize_clickstream": (14, 10),
    "import_vendor_prices": (5, 2),
    "reprice_catalog": (11, 10),
    "flatten_raw_events": (16, 10),
    "purge_expired_records": (30, 5),
    "fetch_price_changes": (0.7, 2),
}
"""The usual minutes of a run, and the number of workers."""
CRAWLERS = {"orders_curated": None, "finance_marts": None, "raw_events": "cron(0 1 * * ? *)", "web_logs": None}
"""The crawler's own schedule, which is no trigger."""


def _trigger(name: str, kind: str, targets: str, **fields: Any) -> Record:
    actions = [{"CrawlerName" if target in CRAWLERS else "JobName": target} for target in targets.split()]
    return {"Name": name, "Type": kind, "State": "ACTIVATED", "Actions": actions, **fields}


def _scheduled(name: str, schedule: str, targets: str, **fields: Any) -> Record:
    return _trigger(name, "SCHEDULED", targets, Schedule=f"cron({schedule})", **fields)


def _conditional(name: str, watched: str, targets: str, **fields: Any) -> Record:
    conditions = [
        {"LogicalOperator": "EQUALS"}
        | (
            {"CrawlerName": each, "CrawlState": "SUCCEEDED"}
            if each in CRAWLERS
            else {"JobName": each, "State": "SUCCEEDED"}
        )
        for each in watched.split()
    ]
    return _trigger(name, "CONDITIONAL", targets, Predicate={"Logical": "AND", "Conditions": conditions}, **fields)


TRIGGERS = [
    _scheduled("nightly_orders", "0 2 * * ? *", "extract_orders"),
    _conditional("after_extract_orders", "extract_orders", "transform_orders"),
    _conditional("after_transform_orders", "transform_orders", "orders_curated"),
    _conditional("after_orders_crawl", "orders_curated", "load_orders_redshift"),
    _scheduled("finance_close_start", "30 4 * * ? *", "extract_ledger extract_fx_rates", WorkflowName=WORKFLOW),
    _conditional(
        "after_finance_extracts", "extract_ledger extract_fx_rates", "build_trial_balance", WorkflowName=WORKFLOW
    ),
    _conditional("after_trial_balance", "build_trial_balance", "publish_finance_marts", WorkflowName=WORKFLOW),
    _scheduled("clickstream_every_4_hours", "15 0/4 * * ? *", "sessionize_clickstream"),
    _conditional("audit_after_trial_balance", "build_trial_balance", "audit_trial_balance"),
    _conditional("after_vendor_import", "import_vendor_prices", "reprice_catalog"),
    _conditional("after_raw_events_crawl", "raw_events", "flatten_raw_events"),
    _scheduled("weekly_partner_export", "0 6 ? * MON *", "export_partner_feed_v1"),
    _scheduled("monthly_retention_purge", "0 3 1 * ? *", "purge_expired_records", State="CREATED"),
    _scheduled("poll_price_changes", "0/3 8 ? * MON *", "fetch_price_changes"),
    _trigger("crawl_all_zones", "ON_DEMAND", "orders_curated finance_marts web_logs", State="CREATED"),
]


def name_in(action_or_condition: Record) -> str:
    return str(action_or_condition.get("JobName") or action_or_condition["CrawlerName"])


def targets(trigger: Record) -> list[str]:
    return [name_in(action) for action in trigger["Actions"]]


def watched(trigger: Record) -> list[str]:
    return [name_in(condition) for condition in trigger.get("Predicate", {}).get("Conditions", [])]
