import json
from pathlib import Path
from textwrap import dedent

import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes text, or anything else as JSON, into an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            dedent(content) if isinstance(content, str) else json.dumps(content, indent=1), encoding="utf-8"
        )
        return path

    return write


@pytest.fixture
def check(command):
    """The JSON report, with the exit status in it."""

    def check(*arguments):
        status, out, err = command("check", *arguments, "--format", "json")
        assert status < 2, err
        report = json.loads(out)
        return report | {"status": status, "sections": {each["title"]: each["lines"] for each in report["sections"]}}

    return check
