"""Gathers a report from a session."""

from collections.abc import Callable, Iterable
from datetime import datetime

from triggerscope import waivers
from triggerscope.catalog.models import Row
from triggerscope.report import news
from triggerscope.report.cut import Cut, CutSession
from triggerscope.report.freshness import note_freshness
from triggerscope.report.model import Finding, Format, Location, Report, Section
from triggerscope.warehouse import history
from triggerscope.warehouse.session import Session

_DETAILS = (
    "top_savings",
    "fullest_limits",
    "multiple_triggers",
    "least_punctual",
    "slowest_events",
    "efficiency_by_kind",
)
_MOST_DETAIL_ROWS = 10


def findings_report(
    session: Session,
    *,
    title: str = "Trigger check",
    locate: Callable[[Row], Location | None] = lambda finding: None,
    sections: Iterable[Section] = (),
    keep: Callable[[Row], bool] = lambda finding: True,
) -> Report:
    """Findings and nothing else. Waivers expire by the clock."""
    [scope] = CutSession(session).rows("scope")
    report = _with_findings(session, title, scope, filter(keep, _all_findings(session)), None)
    for finding in (*report.findings, *report.waived):
        finding.location = locate(finding.row)
    report.sections = [section for section in sections if section.lines]
    return report


def audit_report(
    session: Session, cut: Cut | None = None, *, only_new: bool = False, format: Format = "text"
) -> Report:
    """Holds as much as `format` shows: Markdown adds tables to the text, and HTML adds charts to those."""
    settings = session.catalog.settings.values.report
    within = CutSession.of(session, cut or Cut())
    [scope] = within.rows("scope")
    rows = _all_findings(session)
    report = _with_findings(session, "Trigger audit", scope, filter(within.keeps, rows), scope["as_of"])
    report.from_at, report.days, report.cut = scope["from_at"], scope["days"], cut or Cut()
    report.unrecorded_jobs = scope["unrecorded_jobs"]
    report.outside_cut = len(rows) - len(report.findings) - len(report.waived)
    note_freshness(report, within.rows("latest_runs"), settings)
    _note_idle_waivers(report, session, rows)
    _note_news(report, within, {row["finding_id"] for row in rows}, only_new)
    [report.due] = within.rows("due_totals", from_at=report.from_at)
    [report.spend] = within.rows("spend", from_at=report.from_at)
    if format in ("markdown", "html"):
        report.details = {
            name: within.rows(name, from_at=report.from_at, most_rows=_MOST_DETAIL_ROWS) for name in _DETAILS
        }
    if format == "html":
        from triggerscope.report import figures

        report.figures = figures.draw(within)
    return report


def _all_findings(session: Session) -> list[Row]:
    return session.rows("select * except (job_key) from findings order by rank")


def _with_findings(session: Session, title: str, scope: Row, rows: Iterable[Row], now: datetime | None) -> Report:
    catalog, settings = session.catalog, session.catalog.settings
    waivers.refuse_unknown_rules(settings, catalog.rules)
    report = Report(
        title,
        scope["as_of"],
        scope["jobs"],
        catalog.rules,
        catalog.not_assessed(),
        settings.values.report.findings_per_rule,
    )
    for row in rows:
        waiver = waivers.waiver_for(row, settings, now)
        (report.waived if waiver else report.findings).append(Finding(row, waiver=waiver))
    report.expired_waivers = [each for each in settings.values.waivers if waivers.has_expired(each, now)]
    return report


def _note_idle_waivers(report: Report, session: Session, rows: list[Row]) -> None:
    """Against the findings of all workspaces and owners. A waiver of a rule that was not assessed may yet be used."""
    assessed = {"*", *session.catalog.assessed()}
    report.unused_waivers = [
        waiver
        for waiver in session.catalog.settings.values.waivers
        if waiver.rule in assessed
        and not waivers.has_expired(waiver, report.as_of)
        and not any(waivers.covers(waiver, row) for row in rows)
    ]


def _note_news(report: Report, within: CutSession, present: set[str], only_new: bool) -> None:
    session = within.session
    seen = history.seen(session.connection)
    fixed = news.fixed_findings(seen, present, within.keeps)
    news.note_history(report, seen)
    if only_new:
        marks = history.reported(session.connection)
        news.keep_unreported(report, marks, fixed)
        report.gone = news.gone_ids(report, marks, seen, present, session.catalog.assessed())
        # What is marked as reported must have been shown.
        report.findings_per_rule = None
    else:
        news.note_recent(report, seen, fixed, session.catalog.settings.values.report.new_days)
