import pytest
from streamlit.testing.v1 import AppTest

from triggerscope.dashboard.server import APP, Served


@pytest.fixture
def view(monkeypatch):
    """Runs a page without a browser, and fails if it does: `view(db, "job", job="databricks/1/2")`."""

    app = AppTest.from_file(APP / "main.py", default_timeout=120)

    def run(db, name, **params):
        for key, value in Served(db).environment().items():
            monkeypatch.setenv(key, value)
        if not app.get("html"):
            app.run()  # which makes the pages known
        app.switch_page(f"{name}.py").query_params.clear()
        app.query_params.update(params)
        app.run()
        assert [error.message for error in app.exception] == [], name
        html = "\n".join(element.proto.body for element in app.get("html"))
        assert 'role="status" style="--mark: #d5450b"' not in html, html
        return app, html

    return run
