"""How long runs waited."""

import altair as alt
import polars as pl

from triggerscope.charts import marks, palette
from triggerscope.charts.saved import SavedChart, SavedQuery
from triggerscope.charts.scope import Scope
from triggerscope.words import duration

PERCENTILES = {"median": palette.SKY, "95th percentile": palette.BLUE}


def _percentiles(frame: pl.DataFrame, scope: Scope) -> marks.Chart:
    points = (
        marks.in_buckets(frame, scope)
        .rename({"p50_seconds": "median", "p95_seconds": "95th percentile"})
        .unpivot(list(PERCENTILES), index=["middle", "when", "runs"], variable_name="percentile", value_name="seconds")
        .sort("middle")
        .with_columns(
            delay=marks.worded("seconds", duration),
            # No line is drawn across a stretch without runs.
            stretch=(pl.col("middle").diff().fill_null(0) > scope.bucket_seconds * 1000).cum_sum(),
        )
    )
    chart: alt.Chart = (
        alt.Chart(points, height=marks.HEIGHT)
        .mark_line(point=alt.OverlayMarkDef(size=24), strokeWidth=2)
        .encode(
            marks.time_axis("middle", scope),
            alt.Y("seconds:Q", title="Start delay", axis=marks.duration_axis(points["seconds"].max())),
            marks.coloured("percentile", PERCENTILES, points),
            detail="stretch:N",
            tooltip=[
                alt.Tooltip("when:N", title="When"),
                alt.Tooltip("percentile:N", title="Measure"),
                alt.Tooltip("delay:N", title="Start delay"),
                alt.Tooltip("runs:Q", title="Runs", format=","),
            ],
        )
    )
    return chart


def _distribution(frame: pl.DataFrame, scope: Scope) -> marks.Chart:
    return marks.ranked(frame.select(name="band", amount="runs"), "Runs")


_NONE_STARTED = "No scheduled run started in this period."
DELAY_OVER_TIME = SavedChart(
    "Start delay",
    SavedQuery("delay_over_time"),
    _percentiles,
    empty=_NONE_STARTED,
    keeps=pl.col("bucket").is_not_null(),
)
DELAY_DISTRIBUTION = SavedChart("How delays are spread", SavedQuery("delay_bands"), _distribution, empty=_NONE_STARTED)
