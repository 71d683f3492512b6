"""The HTML report's charts, as SVG. They hold no text of the user's."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import vl_convert

from triggerscope.report.cut import CutSession
from triggerscope.report.model import Figure

_LOOK = {
    "font": "sans-serif",
    "view": {"stroke": None},
    "axis": {
        "labelColor": "#59636e",
        "titleColor": "#59636e",
        "titleFontWeight": "normal",
        "labelFontSize": 11,
        "gridColor": "#e6e9ed",
        "domainColor": "#c5ccd4",
        "tickColor": "#c5ccd4",
    },
    "legend": {"labelColor": "#59636e", "labelFontSize": 11},
}
_FRAME = {"width": 760, "height": 190, "autosize": {"type": "fit", "contains": "padding"}, "config": _LOOK}


def draw(within: CutSession) -> list[Figure]:
    # The renderer takes a second to start, and does so while the queries run.
    with ThreadPoolExecutor(1) as renderer:
        renderer.submit(_svg, {"mark": "point"})
        from triggerscope import charts

        scope = replace(
            charts.Scope.of(within.session),
            workspace_ids=tuple(within.allowed.get("workspace_id", ())),
            owners=tuple(within.allowed.get("owner", ())),
        )
        wanted = [("costs", charts.SPEND), ("latency", charts.TROUBLED_DUE_RUNS), ("latency", charts.DELAY_OVER_TIME)]
        drawing = [
            (chapter, saved.title, renderer.submit(_svg, chart.to_dict(validate=False)))
            for chapter, saved in wanted
            if (chart := saved.make(within.session, scope)) is not None
        ]
        return [Figure(chapter, title, svg.result()) for chapter, title, svg in drawing]


def _svg(spec: dict[str, object]) -> str:
    return vl_convert.vegalite_to_svg(spec | _FRAME, allowed_base_urls=[])
