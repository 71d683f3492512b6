import re

import pytest

from triggerscope.errors import InputError
from triggerscope.settings import MAX_BYTES, find_settings

WAIVER = '[[waivers]]\nrule = "late-runs"\n'


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "ours.toml"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[reprot]", "unknown setting reprot; did you mean report?"),
        ("[report]\nmax_age_hour = 1", "report.max_age_hour; did you mean max_age_hours?"),
        ("[report]\nmax_age_hours = 0", "report.max_age_hours"),
        ("[report]\nmax_age_hours = nan", "report.max_age_hours"),
        ('[report]\nnew_days = "7"', "report.new_days"),
        (WAIVER, "`reason` - at `waivers[0]`"),
        (WAIVER + 'reason = " "', "reason is empty - at `waivers[0]`"),
        (WAIVER + 'reason = "a"\nexpire = 2027-01-01', "waivers.expire; did you mean expires?"),
        (WAIVER + 'reason = "a"\nexpires = "01/02/2027"', "waivers[0].expires"),
        ('[waivers]\nrule = "late-runs"', "Expected `array`"),
        ("[report\n", "line 1"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * (MAX_BYTES + 1), "over the limit"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_is_refused_with_its_file_and_place(path, text, cause):
    path.write_text(text)
    with pytest.raises(InputError, match=f"ours.toml.*{re.escape(cause)}"):
        find_settings(path)


def test_a_file_saved_on_windows_with_a_quoted_date_reads_the_same(path):
    path.write_text(WAIVER + 'reason = "café"\nexpires = 2027-01-31\n', encoding="utf-8")
    clean = find_settings(path)
    path.write_text(WAIVER + 'reason = "café"\nexpires = "2027-01-31"\n', encoding="utf-8-sig", newline="\r\n")
    assert find_settings(path) == clean


def test_the_named_file_comes_before_the_working_folder_and_that_before_a_fallback(path):
    path.write_text("report.new_days = 1")
    assert find_settings(None).values.report.new_days == 7
    assert find_settings(None, path).values.report.new_days == 1
    path.with_name("triggerscope.toml").write_text("report.new_days = 2")
    assert [find_settings(named, path).values.report.new_days for named in (None, path)] == [2, 1]


def test_delivery_urls_are_not_in_the_printed_settings(path):
    path.write_text('delivery.urls = ["slack://secret-token"]')
    assert "secret-token" not in repr(find_settings(path))
