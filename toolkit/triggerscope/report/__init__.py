"""One report, built once and rendered as text, JSON, Markdown, CSV or HTML.

An audit of a warehouse:

    with warehouse.session(days) as session:
        report = audit_report(session, Cut(owners=["payments"]), format="markdown")
    print(render(report, "markdown"), end="")

Findings alone, from any session, as `check` reports them. Waivers apply; there is no history and no stale data:

    report = findings_report(
        session,
        locate=lambda finding: Location("resources/orders.yml", 12),  # or None, for a row of `findings`
        sections=[Section("Not resolved", ["${var.schedule} has no default"])],
        keep=lambda finding: finding["rule"] != "live-clone",
    )
    publish(report, format, output)  # to stdout if `output` is None
    return int(report.fails(fail_on))

`cli.audit` has the types of the options: `Format`, `Output` and `FailOn`.
"""

from typing import TYPE_CHECKING

from triggerscope.report.build import audit_report, findings_report
from triggerscope.report.cut import Cut
from triggerscope.report.model import Location, Report, Section
from triggerscope.report.output import publish, render
from triggerscope.report.text import summary

if TYPE_CHECKING:
    from triggerscope.warehouse import Warehouse

__all__ = [
    "Cut",
    "Location",
    "Report",
    "Section",
    "audit_report",
    "audit_summary",
    "findings_report",
    "publish",
    "render",
]


def audit_summary(warehouse: "Warehouse") -> str:
    """The text audit on one screen, without the warning that the data is old."""
    with warehouse.session() as session:
        report = audit_report(session)
    report.warnings.clear()
    return summary(report)
