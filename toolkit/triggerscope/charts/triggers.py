"""The triggers that exist, and how they changed."""

import polars as pl

from triggerscope.charts import marks, palette
from triggerscope.charts.saved import SavedChart, SavedQuery
from triggerscope.charts.scope import Scope


def _counts(frame: pl.DataFrame, scope: Scope) -> marks.Chart:
    name, amount = frame.columns
    return marks.ranked(frame.select(name=marks.worded(name), amount=amount), amount.capitalize())


def _changes(frame: pl.DataFrame, scope: Scope) -> marks.Chart:
    return marks.stacked_over_time(frame, scope, "change", "changes", palette.CHANGES, "Changes")


KINDS = SavedChart("Kinds", SavedQuery("trigger_kinds"), _counts, empty="No triggers are recorded.")
COMBINATIONS = SavedChart(
    "Combinations", SavedQuery("trigger_combinations"), _counts, empty="No job has several triggers."
)
CHANGES = SavedChart(
    "Changes over time", SavedQuery("changes_over_time"), _changes, empty="No trigger changed in this period."
)
