"""Tells new findings from old ones, and finds those that were fixed."""

from collections.abc import Callable, Mapping
from datetime import timedelta

from triggerscope.catalog.models import Row
from triggerscope.report.model import Finding, Report

# Last week's data never ends exactly seven days before this week's.
_SLACK = timedelta(hours=12)


def note_history(report: Report, seen: Mapping[str, Row]) -> None:
    for finding in (*report.findings, *report.waived):
        if past := seen.get(finding.id):
            finding.first_seen_at, finding.reopened_at = past["first_seen_at"], past["reopened_at"]


def note_recent(report: Report, seen: Mapping[str, Row], fixed: list[Finding], days: int) -> None:
    """New is what began to fail in the data's last days."""
    if report.as_of is None:
        return
    since = report.as_of - timedelta(days=days) + _SLACK
    for finding in report.findings:
        past = seen.get(finding.id)
        failing_since = past and past["fixed_at"] is None and past["failing_since_at"]
        finding.is_new = bool(finding.is_failed and failing_since and failing_since > since)
    report.new_days = days
    report.is_first = bool(seen) and all(each["first_seen_at"] == report.as_of for each in seen.values())
    report.fixed = [each for each in fixed if each.row["fixed_at"] > since]


def keep_unreported(report: Report, marks: Mapping[str, Row], fixed: list[Finding]) -> None:
    """New is what no earlier `--new` audit reported, or reported only as unknown."""
    for finding in report.findings:
        mark = marks.get(finding.id)
        finding.is_new = mark is None or (finding.is_failed and mark["verdict"] != "failed")
    report.only_new = True
    report.reported_before = [each for each in report.findings if not each.is_new]
    report.findings = [each for each in report.findings if each.is_new]
    report.fixed = [each for each in fixed if each.id in marks]


def fixed_findings(seen: Mapping[str, Row], present: set[str], keeps: Callable[[Row], bool]) -> list[Finding]:
    """Latest first. One that was only ever unknown was never broken."""
    rows = [row for key, row in seen.items() if row["fixed_at"] and row["failing_since_at"] and key not in present]
    rows.sort(key=lambda row: (-row["fixed_at"].timestamp(), row["rule"], row["finding_id"]))
    return [Finding(row, first_seen_at=row["first_seen_at"]) for row in rows if keeps(row)]


def gone_ids(
    report: Report, marks: Mapping[str, Row], seen: Mapping[str, Row], present: set[str], assessed: set[str]
) -> list[str]:
    """The history follows the usual window only, so an audit of another one notes for itself what has left it."""

    def has_left(key: str) -> bool:
        past = seen.get(key)
        if past and (past["fixed_at"] or past["rule"] not in assessed):
            return False  # kept until a report that covers it has called it fixed
        return key not in present and marks[key]["window_days"] == report.days

    return [*(each.id for each in report.fixed), *filter(has_left, marks)]
