import json

import pytest


@pytest.fixture
def sql(command, samples):
    """Runs `triggerscope sql` on the samples."""
    return lambda *arguments: command("sql", *arguments, "--db", samples.path)


@pytest.fixture
def objects(sql):
    def run(*arguments):
        status, out, err = sql(*arguments, "--format", "json")
        assert status == 0, err
        return json.loads(out, parse_constant=pytest.fail)

    return run
