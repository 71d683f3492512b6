from triggerscope import charts
from triggerscope.dashboard import answers, text
from triggerscope.dashboard.page import Page

page = Page.begin("Changes")
text.answer(answers.changes(page))
page.chart(charts.CHANGES)
page.table(
    "Before and after",
    "changes",
    missing="",
    widths={"change": 80, "before": 175, "after": 175},
    wrap=True,
    only=("standing", "Only pauses and removals that still stand"),
)
