"""Charts, defined once for the dashboard and the reports. Each is a saved query and a way to draw its rows.

with warehouse.session() as session:
    chart = DUE_RUNS.make(session, Scope.of(session))  # an Altair chart, or None if there is nothing to draw
"""

from triggerscope.charts.due import DUE_RUNS, PILE_UPS, TROUBLED_DUE_RUNS
from triggerscope.charts.efficiency import OUTCOMES_BY_KIND, SPEND
from triggerscope.charts.job import RUN_PARTS, TIMELINE
from triggerscope.charts.latency import DELAY_DISTRIBUTION, DELAY_OVER_TIME
from triggerscope.charts.saved import SavedChart, SavedQuery
from triggerscope.charts.scope import Scope
from triggerscope.charts.triggers import CHANGES, COMBINATIONS, KINDS

__all__ = [
    "CHANGES",
    "COMBINATIONS",
    "DELAY_DISTRIBUTION",
    "DELAY_OVER_TIME",
    "DUE_RUNS",
    "KINDS",
    "OUTCOMES_BY_KIND",
    "PILE_UPS",
    "RUN_PARTS",
    "SPEND",
    "TIMELINE",
    "TROUBLED_DUE_RUNS",
    "SavedChart",
    "SavedQuery",
    "Scope",
]
