import streamlit as st

from triggerscope import charts
from triggerscope.dashboard import answers, frame, from_spark, text
from triggerscope.dashboard.page import Page

if frame.is_from_spark():
    page = Page.begin("Efficiency", ("platform", "workspace", "owner", "kind"))
    from_spark.say_what_stayed("The outcomes and costs of single runs")
else:
    page = Page.begin("Efficiency")
    text.answer(answers.efficiency(page))
    left, right = st.columns(2, gap="medium")
    with left:
        page.chart(charts.OUTCOMES_BY_KIND)
    with right:
        page.chart(charts.SPEND)

page.table(
    "Measured waste", "ranked_savings", empty="No triggered run failed or doubled another.", rows=6, basis="measured"
)
page.table("Suspected waste", "ranked_savings", empty="None is suspected in what is loaded.", rows=6, basis="suspected")
if not frame.is_from_spark():
    page.table("By kind of trigger", "efficiency_by_kind", empty="No run in this period.")
    page.table("By job", "efficiency_by_job", empty="No triggered run in this period.")
