"""The tables that the Markdown and HTML reports share, with every cell as plain text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import TypeVar
from urllib.parse import urlsplit

from triggerscope import waivers
from triggerscope.catalog.models import Row
from triggerscope.report import wording
from triggerscope.report.model import Finding, Report, by_rule
from triggerscope.words import UNKNOWN, counted, duration, instant, money, percent

T = TypeVar("T")
Columns = Mapping[str, Callable[[T], object]]
"""How to fill each heading's column. A heading that begins with > is set flush right."""

_JOB: Columns[Row] = {"Job": lambda row: row["job"], "Workspace": wording.workspace}


@dataclass(frozen=True)
class Table:
    caption: str
    headings: list[str]
    is_numeric: list[bool]
    rows: list[list[str]]
    footnote: str


@dataclass(frozen=True)
class Chapter:
    title: str
    lead: str
    tables: list[Table]


def chapters(report: Report) -> dict[str, Chapter]:
    """In the order of reading. A chapter with nothing to tabulate still says why."""
    found = {
        "news": _news(report),
        "costs": _costs(report),
        "limits": _limits(report.details["fullest_limits"]),
        "multiple": _multiple(report.details["multiple_triggers"]),
        "latency": _latency(report),
        "efficiency": _efficiency(report.details["efficiency_by_kind"]),
    }
    return {key: Chapter(it.title, it.lead, [each for each in it.tables if each.rows]) for key, it in found.items()}


def waived(report: Report) -> Table:
    """A line for each waiver, however many findings it covers."""
    covered: dict[object, list[Finding]] = {}
    for finding in report.waived:
        covered.setdefault(finding.waiver, []).append(finding)
    rows = [
        {"waiver": group[0].waiver, "subjects": [str(each.row["subject"]) for each in group]}
        for group in covered.values()
    ]
    columns: Columns[Row] = {
        "Waiver": lambda row: waivers.describe(row["waiver"]),
        ">Findings": lambda row: len(row["subjects"]),
        "About": lambda row: ", ".join(row["subjects"][:3]) + (", ..." if len(row["subjects"]) > 3 else ""),
        "Reason": lambda row: row["waiver"].reason,
        "Expires": lambda row: row["waiver"].expires or "never",
    }
    return _table("", rows, columns)


def _news(report: Report) -> Chapter:
    rules = by_rule(report.new)
    new = _table(
        "New findings, by rule",
        rules,
        {
            "Severity": lambda group: group[0].label,
            "Rule": lambda group: group[0].row["rule"],
            ">Findings": len,
            "First among them": lambda group: f"{group[0].row['subject']}: {_cut_short(group[0].row['evidence'])}",
        },
        most=8,
    )
    fixed = _table(
        f"Fixed {wording.period(report)}",
        report.fixed,
        {
            "Rule": lambda each: each.row["rule"],
            "Subject": lambda each: f"{each.row['subject']} ({wording.place(each)})",
            "First seen": lambda each: instant(each.first_seen_at),
            "Fixed by": lambda each: instant(each.row["fixed_at"]),
        },
        report.findings_per_rule,
    )
    owners = report.by_owner()
    by_owner = _table(
        "Failed findings by owner",
        owners if any(each.owner for each in owners) else [],
        {
            "Owner": lambda each: each.owner or "(no owner)",
            ">New": lambda each: each.new,
            ">Fixed": lambda each: each.fixed,
            ">Still open": lambda each: each.still_open,
            ">Waived": lambda each: each.waived,
        },
        report.findings_per_rule,
    )
    return Chapter("What is new", _sentence(wording.changes(report)), [new, fixed, by_owner])


def _costs(report: Report) -> Chapter:
    columns: Columns[Row] = {
        **_JOB,
        "Cause": lambda row: row["cause"],
        ">Runs": lambda row: row["runs"],
        ">Unpriced": lambda row: row["unpriced_runs"],
        ">Cost": lambda row: money(row["cost_usd"]),
    }
    captions = {"measured": "Measured waste", "suspected": "Suspected waste, which a change might save"}
    tables = [
        _queried(caption, [row for row in report.details["top_savings"] if row["basis"] == basis], columns)
        for basis, caption in captions.items()
    ]
    return Chapter("What it costs", _sentence(wording.spending(report)), tables)


def _limits(rows: list[Row]) -> Chapter:
    columns: Columns[Row] = {
        "Workspace": wording.workspace,
        "What is counted": lambda row: row["about"] + (f" ({row['doubt']})" if row["doubt"] else ""),
        ">Used": lambda row: row["used"],
        ">Allowed": lambda row: row["allowed"],
        ">Share": lambda row: percent(row["used"], row["allowed"]),
        "Source": lambda row: _site(row["source"]),
        "As of": lambda row: row["stated_on"] or "",
    }
    lead = "The limits on workspaces and accounts, fullest first." if rows else "The data shows no use of any limit."
    return Chapter("Limits", lead, [_queried("", rows, columns)])


def _multiple(rows: list[Row]) -> Chapter:
    columns: Columns[Row] = {
        **_JOB,
        "Triggers": lambda row: row["triggers_in_words"],
        "Runs by kind": lambda row: (row["runs_by_kind"] or "none known").replace("_", " "),
        ">Double fires": lambda row: row["double_fires"],
    }
    lead = "MULTIPLE is a feature, not a fault, until two triggers start the same work." if rows else "None are known."
    return Chapter("Jobs with several triggers", lead, [_queried("", rows, columns)])


def _latency(report: Report) -> Chapter:
    columns: Columns[Row] = {
        **_JOB,
        ">Due": lambda row: row["due"],
        ">Late": lambda row: row["late"],
        ">Missed": lambda row: row["missed"],
        ">Unknown": lambda row: row["unknown"],
    }
    figures = wording.figures(report)
    lead = " ".join(_sentence(figures[name]) for name in ("Due runs", "Latency") if name in figures)
    table = _queried("Most late and missed runs", report.details["least_punctual"], columns)
    return Chapter("Due runs and latency", lead, [table, _slowest_events(report.details["slowest_events"])])


def _slowest_events(rows: list[Row]) -> Table:
    columns: Columns[Row] = {
        **_JOB,
        "Trigger": lambda row: row["kind"].replace("_", " "),
        ">Arrivals": lambda row: row["arrivals"],
        ">No run yet": lambda row: row["without_run"],
        ">Median": lambda row: duration(row["p50_seconds"]),
        ">95th percentile": lambda row: duration(row["p95_seconds"]),
        ">Timers, mean": lambda row: duration(row["timers_seconds"]),
    }
    return _queried("Longest waits from a new file or table write to its run", rows, columns)


def _efficiency(rows: list[Row]) -> Chapter:
    columns: Columns[Row] = {
        "Started by": lambda row: row["trigger_kind"].replace("_", " "),
        ">Runs": lambda row: row["runs"],
        ">Succeeded": lambda row: percent(row["succeeded"], row["runs"]),
        ">Failed": lambda row: row["failed"],
        ">Skipped": lambda row: row["skipped"],
        ">Unpriced": lambda row: row["unpriced_runs"],
        ">Cost": lambda row: money(row["cost_usd"]),
        ">Cost of failures": lambda row: money(row["failed_cost_usd"]) if row["failed"] else "none",
    }
    lead = "The window's runs, by what started them. Those still going count only in the cost."
    return Chapter("Efficiency", lead if rows else "No runs are known in the window.", [_table("", rows, columns)])


def _table(caption: str, items: Sequence[T], columns: Columns[T], most: int | None = None, total: int = 0) -> Table:
    rows = [[_cell(fill(item)) for fill in columns.values()] for item in items[:most]]
    headings = [heading.removeprefix(">") for heading in columns]
    hidden = (total or len(items)) - len(rows)
    footnote = f"And {counted(hidden, 'more row')}." if hidden else ""
    return Table(caption, headings, [each.startswith(">") for each in columns], rows, footnote)


def _queried(caption: str, rows: list[Row], columns: Columns[Row]) -> Table:
    return _table(caption, rows, columns, total=rows[0]["total_rows"] if rows else 0)


def _cell(value: object) -> str:
    return UNKNOWN if value is None else f"{value:,}" if isinstance(value, int) else str(value)


def _site(source: str) -> str:
    return urlsplit(source).hostname or source


def _cut_short(text: str | None) -> str:
    return shorten(text or "", 140, placeholder=" ...")


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
