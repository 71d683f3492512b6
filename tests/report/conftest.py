import json

import pytest


@pytest.fixture
def audit(command):
    """Runs a JSON audit of the working folder's warehouse: `status, report = audit("--new")`."""

    def run(*options):
        status, out, err = command("audit", "--format", "json", *options)
        assert out, err
        return status, json.loads(out)

    return run


@pytest.fixture
def subjects(audit):
    """The subjects of one rule that an audit reports."""

    def run(*options, rule="wait-too-short"):
        return sorted(each["subject"] for each in audit(*options)[1]["findings"] if each["rule"] == rule)

    return run
