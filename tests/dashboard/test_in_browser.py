import csv

import pytest

from browser import Tab, chromium, running
from estate import DAY, at, cron, file_arrival
from triggerscope.dashboard import links

pytestmark = pytest.mark.browser

NAME = '=![x](https://example.invalid/a.png) <img src="https://example.invalid/b.png"> **受注** задача'


def test_a_tour_from_an_empty_warehouse_shows_no_error_and_asks_no_other_host(estate):
    job = estate.job([cron(), file_arrival()], name=NAME, tags={"owner": NAME})
    job.runs(at(0, 6), DAY, 9, but=[4], task_after=5)
    job.edit(at(7, 12), [cron(), file_arrival(paused=True)], tags={"owner": NAME})
    exports = sorted(estate.write().iterdir())
    with chromium() as browser, running("dashboard", "--db", estate.db) as (process, url):
        tab = Tab(browser, url).open()
        page = tab.page
        page.get_by_text("Nothing is loaded yet").wait_for()

        page.locator("input[type=file]").set_input_files(estate.file("notes.csv", "a,b\n1,2\n"))
        page.get_by_text("notes.csv: is no export").wait_for()
        tab.settle().page.locator("input[type=file]").set_input_files(exports)
        page.get_by_text("rows read from 3 exports").wait_for()

        tab.open(zone="Asia/Tokyo", owner=NAME)
        assert NAME in tab.text
        for entry in links.pages().values():
            tab.follow(entry.title).page.get_by_role("heading", name=entry.title, exact=True, level=1).wait_for()
            assert "zone=Asia%2FTokyo" in tab.settle().page.url

        tab.follow("Findings").click_row("Ranked findings", 0).page.wait_for_url("**finding=*")
        with page.expect_download() as download:
            tab.settle().panel("Ranked findings").get_by_role("button", name="CSV").click()
        with download.value.path().open(encoding="utf-8") as saved:
            assert next(csv.DictReader(saved))["subject"] == f"'{NAME}"
        page.get_by_text("Open the job").click()
        page.get_by_role("heading", name=NAME).wait_for()
        assert "1 missed" in tab.settle().text
        assert tab.panel("Timeline").locator("svg text", has_text="Jun").count() > 0

        page.goto(page.url)
        tab.settle().panel("Timeline").get_by_role("button", name="SQL").click()
        page.get_by_role("dialog").get_by_text("job_key").first.wait_for()

        tab.open("triggers").click_row("Inventory").page.get_by_role("heading", name=NAME).wait_for()
        assert tab.settle().problems == []
    assert process.returncode == 0
