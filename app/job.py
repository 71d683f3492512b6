import streamlit as st

from triggerscope import charts
from triggerscope.dashboard import controls, job, overview, text
from triggerscope.dashboard.findings import Findings, list_briefly
from triggerscope.dashboard.page import Page

if not (address := st.query_params.get("job")):
    picker = Page.begin("Job", ("platform", "workspace", "owner"))
    picker.table("Jobs", "job_search", empty="No job matches.", rows=16, search=controls.search("Search by name or id"))
elif page := job.begin(address):
    text.answer(f"{overview.due_in_words(page)}.")
    list_briefly(Findings.of(page).open, of_one_job=True)
    page.table("Triggers", "job_triggers", empty="No trigger is recorded.", missing="")
    page.chart(charts.TIMELINE)
    job.list_runs(page)
    job.explain_run(page)
    page.table("By kind of trigger", "efficiency_by_kind", empty="No run in this period.")

    kinds = page.read("efficiency_by_kind")["trigger_kind"]
    if "cron" in kinds or "periodic" in kinds:
        page.table("Does it fit its schedule?", "job_pace", empty="It has no active schedule.")
    if "periodic" in kinds:
        page.table("Drift", "job_cadence", empty="No gap could be measured.")
    if "continuous" in kinds:
        page.table("Downtime", "job_uptime", empty="No restart is recorded in this period.")
    if page.has_rows("job_double_fires"):
        page.table("Started twice", "job_double_fires", rows=6, on_click=lambda row: None)
    if page.has_rows("changes", only_standing=False):
        page.table(
            "Changes",
            "changes",
            rows=6,
            missing="",
            wrap=True,
            widths={"change": 80, "before": 175, "after": 175},
            on_click=lambda row: None,
            only_standing=False,
        )
