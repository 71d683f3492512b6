import json

import pytest

from triggerscope.errors import InputError
from triggerscope.ingest.discover import find_exports


def make(folder, *names, content=""):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def commit(folder, write, added, removed=()):
    make(folder, f"_started_{write}")
    make(folder, f"_committed_{write}", content=json.dumps({"added": added, "removed": list(removed)}))


def found(folder):
    return [[part.relative_to(folder).as_posix() for part in export.parts] for export in find_exports([folder])]


def test_folders_are_walked_in_order_without_hidden_ones(tmp_path):
    make(tmp_path, "b.csv", "a/z.csv", "a/[y]*.csv", ".git/config", ".DS_Store")
    assert found(tmp_path) == [["a/[y]*.csv"], ["a/z.csv"], ["b.csv"]]


def test_a_file_is_found_once_and_remembers_that_it_was_named(tmp_path):
    make(tmp_path, "a.csv", "b.csv")
    exports = find_exports([tmp_path, tmp_path / "b.csv", tmp_path])
    assert [(export.path.name, export.was_named) for export in exports] == [("a.csv", False), ("b.csv", True)]


def test_links_are_followed_but_not_in_circles(tmp_path):
    make(tmp_path, "in/a.csv", "out/b.csv")
    for name, target in {"back": "in", "itself": "in/itself", "onward": "out"}.items():
        (tmp_path / "in" / name).symlink_to(tmp_path / target)
    assert found(tmp_path / "in") == [["a.csv"], ["onward/b.csv"]]


def test_a_missing_path_is_an_error(tmp_path):
    with pytest.raises(InputError, match="nowhere: no such file"):
        find_exports([tmp_path / "nowhere"])


def test_parts_and_partitions_are_one_export_without_their_markers(tmp_path):
    parts = ["runs/day=1/part-00000.csv", "runs/day=2/part-00000.csv", "runs/day=2/part-00001.csv"]
    make(tmp_path, *parts, "runs/_SUCCESS", "runs/day=1/.part-00000.csv.crc", "runs/_temporary/0/part-00009.csv")
    make(tmp_path, "runs/notes.txt", "part-time.csv")
    assert found(tmp_path) == [["part-time.csv"], parts, ["runs/notes.txt"]]


def test_overwritten_and_uncommitted_parts_are_left_out(tmp_path):
    old, new, appended, failed = (f"part-00000-tid-{write}-x.csv" for write in (1, 2, 3, 4))
    make(tmp_path, old, new, appended, failed, "_started_4")
    commit(tmp_path, 1, [old])
    commit(tmp_path, 2, [new], removed=[old])
    commit(tmp_path, 3, [appended])
    assert found(tmp_path) == [[new, appended]]


def test_an_old_append_whose_markers_were_cleared_is_kept(tmp_path):
    old, new = "part-00000-tid-1-x.csv", "part-00000-tid-2-x.csv"
    make(tmp_path, old, new)
    commit(tmp_path, 2, [new])
    assert found(tmp_path) == [[old, new]]


def test_a_committed_part_that_is_missing_is_an_error(tmp_path):
    make(tmp_path, "part-00000-tid-1-x.csv")
    commit(tmp_path, 1, ["part-00000-tid-1-x.csv", "part-00001-tid-1-x.csv"])
    with pytest.raises(InputError, match=r"part-00001-tid-1-x\.csv is missing"):
        find_exports([tmp_path])


@pytest.mark.parametrize(("marker", "cause"), [("_started_1", "never committed"), ("_delta_log/0.json", "Delta table")])
def test_parts_that_cannot_be_trusted_are_refused(tmp_path, marker, cause):
    make(tmp_path, "part-00000-tid-1-x.parquet", marker)
    with pytest.raises(InputError, match=cause):
        find_exports([tmp_path])
