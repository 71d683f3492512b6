import pytest
from streamlit.testing.v1 import AppTest

from estate import cron
from triggerscope.dashboard.server import APP, Served


@pytest.fixture
def open_page(monkeypatch):
    def run(db):
        for name, value in Served(db).environment().items():
            monkeypatch.setenv(name, value)
        return AppTest.from_file(str(APP / "main.py"), default_timeout=60).switch_page("events.py").run()

    return run


def shown(page):
    assert not page.exception
    return " ".join(each.proto.body for each in page.get("html"))


def test_the_sliders_replay_the_busiest_trigger(open_page, samples):
    page = open_page(samples.path)
    assert "The replay matches what ran" in shown(page)
    page.select_slider[0].set_value(300).run()
    assert '"wait_after_last_change_seconds": 300' in page.code[0].value


def test_without_arrivals_the_page_names_the_export(open_page, estate):
    estate.job([cron()])
    assert "When files arrived is unknown without" in shown(open_page(estate.ingest()))
