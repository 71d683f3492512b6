"""Reads one rule's findings by subject, so that one estate can hold a job on each side of a threshold."""


def verdicts(estate, rule):
    """Subjects that passed are absent."""
    assert estate.verdict(rule) != "not assessed"
    return {each["subject"]: each["verdict"] for each in estate.findings(rule)}


def failed(estate, rule):
    """The subjects that failed. None may be undecided."""
    found = verdicts(estate, rule)
    assert "unknown" not in found.values()
    return set(found)


def finding(estate, rule, subject):
    [found] = [each for each in estate.findings(rule) if each["subject"] == subject]
    return found


def alarms(estate):
    """Every error and warning, failed or unknown."""
    return set(estate.rows("select rule, subject from findings where severity <> 'info'"))
