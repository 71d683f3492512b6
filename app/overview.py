import streamlit as st

from triggerscope import charts
from triggerscope.dashboard import links, overview, text
from triggerscope.dashboard.findings import Findings, list_briefly
from triggerscope.dashboard.page import Page

page = Page.begin("Overview")
findings = Findings.of(page)
text.answer(overview.answer(page))
text.tiles(overview.figures(page, findings))

left, right = st.columns(2, gap="medium")
with left:
    page.chart(charts.DUE_RUNS)
with right:
    page.chart(charts.TROUBLED_DUE_RUNS)

urgent = findings.failed("error", "warning")
with page.panel(
    "Needs attention", "findings", urgent, caption="The gravest finding of each rule, in the audit window."
):
    if urgent.is_empty():
        text.empty("No errors or warnings among the rules that could be assessed. The Data page lists the others.")
    list_briefly(urgent.unique("rule", keep="first", maintain_order=True).head(5))
    links.link("findings", "All findings")
