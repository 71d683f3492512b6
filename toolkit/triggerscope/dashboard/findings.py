"""Findings as pages show them: waived ones apart."""

from dataclasses import dataclass

import polars as pl
import streamlit as st

from triggerscope.catalog.models import Row
from triggerscope.dashboard import links, text
from triggerscope.dashboard.page import Page


@dataclass(frozen=True)
class Findings:
    everything: pl.DataFrame
    """With the column `waiver`: the reason, or null."""

    @classmethod
    def of(cls, page: Page) -> "Findings":
        return cls(page.read("findings").with_columns(waiver=pl.lit(None, pl.String)))

    @property
    def open(self) -> pl.DataFrame:
        return self.everything.filter(pl.col("waiver").is_null())

    @property
    def waived(self) -> int:
        return self.everything["waiver"].count()

    @property
    def unknown(self) -> int:
        return self.open.filter(verdict="unknown").height

    def failed(self, *severities: str) -> pl.DataFrame:
        return self.open.filter(pl.col("severity").is_in(severities), verdict="failed")


def list_briefly(findings: pl.DataFrame) -> None:
    for finding in findings.iter_rows(named=True):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            text.item(mark(finding), finding["subject"], _about(finding), finding["evidence"])
            links.link("findings", "Open", finding=finding["finding_id"])


def mark(finding: Row) -> str:
    return str(finding["severity"] if finding["verdict"] == "failed" else "unknown")


def _about(finding: Row) -> str:
    return " · ".join((mark(finding), finding["rule"], finding["workspace_name"]))
