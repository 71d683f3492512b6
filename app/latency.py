import streamlit as st

from triggerscope import charts
from triggerscope.dashboard import answers, text
from triggerscope.dashboard.page import Page

page = Page.begin("Latency")
text.answer(answers.latency(page))

left, right = st.columns([3, 2], gap="medium")
with left:
    page.chart(charts.DELAY_OVER_TIME)
with right:
    page.chart(charts.DELAY_DISTRIBUTION)

page.table("Worst jobs", "slowest_jobs", empty="No scheduled run started in this period.", rows=6)
page.table("Where the time goes", "time_parts", empty="No run ended in this period.")
text.note("Where a part is unknown, the job_task_run_timeline export would tell, for Databricks jobs.")
page.chart(charts.PILE_UPS)
