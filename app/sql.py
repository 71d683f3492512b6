import streamlit as st

from triggerscope.console import panels
from triggerscope.dashboard.page import Page

page = Page.begin("SQL", filters=())

left, right = st.columns([2, 1], gap="medium")
with right:
    panels.examples(page)
    panels.tables(page)
with left:
    if panels.editor():
        panels.run(page)
    panels.outcome()
