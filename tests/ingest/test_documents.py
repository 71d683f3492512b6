import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from triggerscope.errors import InputError
from triggerscope.ingest import documents
from triggerscope.ingest.documents import iter_json_documents, load_json, peek


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "file").write_bytes(content)
        return tmp_path / "file"

    return save


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_document_reads_the_same_however_it_was_saved(saved, encoding, pack):
    assert load_json(saved(pack('{"name": "café"}\r\n'.encode(encoding)))) == {"name": "café"}


@pytest.mark.parametrize("between", ["", "\n", "\r\n\r\n"])
def test_documents_may_follow_one_another(saved, between):
    pages = [{"page": 1}, {"page": 2}, [3]]
    content = between.join(json.dumps(page, indent=2) for page in pages)
    assert list(iter_json_documents(saved(content.encode()))) == pages


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"a": 1}\n{"a": oops}\n', "file, line 2: not valid JSON"),
        (b'{\n"a": [1,\n', "file, line 3: the file is cut off"),
        (b'{\n"a": "caf\xe9"}', "file, line 2: not UTF-8"),
        (b"[" + b"9" * 5000 + b"]", "number too long"),
        (gzip.compress(b"[1, 2, 3]")[:-6], "gzip data is cut off"),
        (b"{} {}", "several JSON documents"),
        (b"\n", "no JSON document"),
    ],
    ids=range(7),
)
def test_damage_is_named_with_its_place(saved, content, message):
    with pytest.raises(InputError, match=message):
        load_json(saved(content))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit_counts_unpacked_bytes(saved, monkeypatch, pack):
    monkeypatch.setattr(documents, "MAX_BYTES", 1000)
    assert load_json(saved(pack(b"[]".ljust(1000)))) == []
    with pytest.raises(InputError, match="larger than the limit"):
        load_json(saved(pack(b"[]".ljust(1001))))


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(texts=st.lists(st.text('[]{}"\\a'), max_size=4), depth=st.sampled_from([100, 101]))
def test_the_nesting_limit_ignores_brackets_in_strings(tmp_path_factory, texts, depth):
    document = texts
    for _ in range(depth - 1):
        document = [*texts, document]
    path = tmp_path_factory.mktemp("nested") / "file"
    path.write_text(json.dumps(document))
    if depth == 100:
        assert load_json(path) == document
    else:
        with pytest.raises(InputError, match="deeper than the limit of 100"):
            load_json(path)


def test_a_peek_looks_through_gzip(saved):
    assert peek(saved(gzip.compress(b"abcdef")), 3) == b"abc"
