from triggerscope import charts
from triggerscope.dashboard import answers, controls, text
from triggerscope.dashboard.page import Page

page = Page.begin("Changes")
text.answer(answers.changes(page))
page.chart(charts.CHANGES)
only_standing = controls.switch("standing", "Only pauses and removals that still stand")
page.table(
    "Before and after",
    "changes",
    missing="",
    widths={"before": 190, "after": 190},
    wrap=True,
    only_standing=only_standing,
)
