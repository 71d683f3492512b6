"""What came of due times, and when they fall."""

import altair as alt
import polars as pl

from triggerscope.charts import marks, palette
from triggerscope.charts.saved import SavedChart, SavedQuery
from triggerscope.charts.scope import Scope


def _by_status(frame: pl.DataFrame, scope: Scope) -> marks.Chart:
    return marks.stacked_over_time(frame, scope, "status", "due_runs", palette.STATUSES, "Due runs")


def _by_minute(frame: pl.DataFrame, scope: Scope) -> marks.Chart:
    cells = frame.with_columns(
        time=pl.format("{}:{}", *(pl.col(name).cast(pl.String).str.zfill(2) for name in ("hour", "minute")))
    )
    minutes = alt.Axis(values=list(range(0, 60, 5)), labelAngle=0, labelExpr="':' + format(datum.value, '02')")
    hours = alt.Axis(values=list(range(0, 24, 3)), labelExpr="format(datum.value, '02') + ':00'")
    shades = alt.Scale(type="sqrt", domainMin=0, range=[f"{palette.BLUE}1a", palette.BLUE], interpolate="rgb")
    chart: alt.Chart = (
        alt.Chart(cells, height=330)
        .mark_rect(cornerRadius=2)
        .encode(
            alt.X("minute:O", title="Minute", axis=minutes).scale(domain=list(range(60)), paddingInner=0.12),
            alt.Y("hour:O", title=f"Hour ({scope.zone})", axis=hours).scale(domain=list(range(24)), paddingInner=0.12),
            alt.Color("due_runs:Q", title="Due runs", scale=shades).legend(format=",d", tickCount=4),
            tooltip=[alt.Tooltip("time:N", title="Time"), alt.Tooltip("due_runs:Q", title="Due runs", format=",")],
        )
    )
    return chart


_NONE_DUE = "No schedule was due in this period."
DUE_RUNS = SavedChart("Due runs", SavedQuery("due_over_time"), _by_status, empty=_NONE_DUE)
TROUBLED_DUE_RUNS = SavedChart(
    "Late, skipped and missed",
    DUE_RUNS.query,
    _by_status,
    caption="The due runs that went wrong, on a scale of their own.",
    empty="No due run in this period is known to be late, skipped or missed.",
    keeps=pl.col("status").is_in(["late", "skipped", "missed"]),
)
PILE_UPS = SavedChart("When runs are due", SavedQuery("due_by_minute"), _by_minute, empty=_NONE_DUE)
