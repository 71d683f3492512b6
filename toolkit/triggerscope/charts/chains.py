"""Draws a chain from top to bottom: triggers as rounded boxes, jobs as square ones."""

from collections.abc import Iterator

import altair as alt
import polars as pl

from triggerscope.catalog.models import Row
from triggerscope.charts import palette
from triggerscope.charts.chain_graph import Drawing, ends, job_node, trigger_node
from triggerscope.charts.marks import Chart
from triggerscope.words import duration

_LAYER_PIXELS, _BOX_PIXELS = 74, 40
_LINK_COLOURS = {"dead": palette.RED, "unknown": palette.AMBER, "off": palette.GREY, "live": palette.SLATE}
_TRIGGER_COLOURS = _LINK_COLOURS | {"live": palette.BLUE}
_TRIGGER_WORDS = {
    "dead": "trigger: never fires",
    "unknown": "trigger: may never fire",
    "off": "trigger: switched off",
    "live": "trigger",
}
_HALF_BOX = _BOX_PIXELS / _LAYER_PIXELS / 2

Places = dict[str, tuple[float, int]]


def draw_chain(drawing: Drawing, chosen: str) -> Chart:
    abreast = max(3, *map(len, drawing.layers))
    places = {
        node: (0.5 + (place - (len(layer) - 1) / 2) / abreast, depth)
        for depth, layer in enumerate(drawing.layers)
        for place, node in enumerate(layer)
    }
    downwards = alt.Scale(domain=[len(drawing.layers) - 0.6, -0.4], nice=False, zero=False)

    def at(x: str = "x", y: str = "y") -> tuple[alt.X, alt.Y]:
        return alt.X(f"{x}:Q", scale=alt.Scale(domain=[0, 1]), axis=None), alt.Y(f"{y}:Q", scale=downwards, axis=None)

    colour = alt.Color("colour:N", scale=None)
    links = alt.Chart(pl.DataFrame(list(_links(drawing, places))))
    nodes = alt.Chart(pl.DataFrame(list(_nodes(drawing, places, 0.45 / abreast, chosen)))).encode(
        tooltip=[alt.Tooltip("name:N", title="Name"), alt.Tooltip("about:N", title="About")]
    )
    fits = alt.ExprRef(f"width * {0.82 / abreast}")
    boxes = [
        nodes.transform_filter(alt.datum.is_trigger == is_trigger)
        .mark_rect(cornerRadius=_BOX_PIXELS / 2 if is_trigger else 4, stroke=palette.SKY)
        .encode(*at("left", "top"), colour, alt.StrokeWidth("outline:Q", scale=None), x2="right", y2="bottom")
        for is_trigger in (True, False)
    ]
    chart: Chart = alt.layer(
        links.transform_filter(~alt.datum.is_broken).mark_rule(strokeWidth=1.5).encode(*at(), colour, x2="x2", y2="y2"),
        links.transform_filter(alt.datum.is_broken)
        .mark_rule(strokeWidth=2, strokeDash=[5, 4])
        .encode(*at(), colour, x2="x2", y2="y2"),
        links.mark_point(filled=True, opacity=1, size=60).encode(
            *at("x2", "tip"), colour, alt.Shape("arrow:N", scale=None)
        ),
        links.mark_text(align="left", dx=9, fontSize=12, fontWeight=600).encode(
            *at("x_middle", "y_middle"), colour, text="label:N"
        ),
        *boxes,
        nodes.mark_text(color="white", fontSize=13, fontWeight=600, dy=-6, limit=fits).encode(*at(), text="name:N"),
        nodes.mark_text(color="white", fontSize=11, dy=9, limit=fits).encode(*at(), text="kind:N"),
    ).properties(height=int((len(drawing.layers) - 0.2) * _LAYER_PIXELS) + 10)
    return chart


def _links(drawing: Drawing, places: Places) -> Iterator[Row]:
    for link in drawing.links:
        (x, y), (x2, y2) = (places[node] for node in ends(link))
        state = link["trigger_state"] if link["shares_trigger_state"] else "live"
        way = 1 if y2 > y else -1
        # A link that closes a loop runs up beside the others.
        x, x2 = (x, x2) if way > 0 else (x - 0.05, x2 - 0.05)
        wait = link["median_wait_seconds"]
        is_cause = state == "dead" and not link["starts_job"]
        yield {
            "x": x,
            "y": y + way * _HALF_BOX,
            "x2": x2,
            "y2": y2 - way * _HALF_BOX,
            "tip": y2 - way * (_HALF_BOX + 0.05),
            "x_middle": (x + x2) / 2,
            "y_middle": (y + y2) / 2,
            "arrow": "triangle-down" if way > 0 else "triangle-up",
            "colour": _LINK_COLOURS[state],
            "is_broken": state != "live",
            "label": "dead link" if is_cause else "" if wait is None else duration(wait),
        }


def _nodes(drawing: Drawing, places: Places, half_width: float, chosen: str) -> Iterator[Row]:
    described: dict[str, Row] = {}
    for link in drawing.links:
        state, kind = link["trigger_state"], link["job_type"]
        described[trigger_node(link)] = {
            "name": link["trigger_name"],
            "kind": _TRIGGER_WORDS[state],
            "about": link["trigger_words"] or "trigger",
            "colour": _TRIGGER_COLOURS[state] if state != "off" else palette.SLATE,
            "is_trigger": True,
        }
        described[job_node(link)] = {
            "name": link["job_name"],
            "kind": kind,
            "about": kind,
            "colour": palette.RED if kind.startswith("missing") else "#4b5563",
            "is_trigger": False,
        }
    for node, (x, y) in places.items():
        box = {"left": x - half_width, "right": x + half_width, "top": y - _HALF_BOX, "bottom": y + _HALF_BOX}
        yield described[node] | box | {"x": x, "y": y, "outline": 3 if node == chosen else 0}
