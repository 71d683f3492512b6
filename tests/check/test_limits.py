import pytest

from triggerscope.check import Options, read_inputs, tree
from triggerscope.errors import InputError


def tenfold(first, step):
    return "\n".join([first, *(step(n, n - 1) for n in range(1, 12))])


ALIASES = tenfold("a0: &a0 x", lambda n, last: f"a{n}: &a{n} [{f'*a{last},' * 10}]")
LONG_ALIASES = f"a: &a {'x' * 1_000_000}\nb: [{'*a,' * 100}]"
DEEP_ALIASES = "a0: &a0 x\n" + "\n".join(f"a{n}: &a{n} [*a{n - 1}]" for n in range(1, 200))
REFERENCES = tenfold(
    f"mode: ${{var.a11}}\nvariables:\n a0: {'x' * 999}", lambda n, last: f" a{n}: {f'${{var.a{last}}}' * 10}"
)
DEEP_REFERENCES = "mode: ${var.a0}\nvariables:\n" + "\n".join(f" a{n}: ${{var.a{n + 1}}}" for n in range(2000))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param("#" * (tree.MAX_BYTES + 1), "over the limit of 10 MB", id="size"),
        pytest.param("a: " + "[" * 1_000_000, "line 1: .*nest", id="endless nesting"),
        pytest.param("[" * 101 + "]" * 101, "line 1: nested deeper", id="nesting"),
        pytest.param(ALIASES, "line 7: with its aliases written out", id="aliases"),
        pytest.param(LONG_ALIASES, "line 2: with its aliases written out", id="long aliases"),
        pytest.param(DEEP_ALIASES, "nested deeper", id="deep aliases"),
        pytest.param("a: &a [*a]", r"the alias \*a has no anchor", id="alias of itself"),
        pytest.param(REFERENCES, "with its references written out", id="references"),
        pytest.param(DEEP_REFERENCES, "nested deeper", id="deep references"),
    ],
)
def test_input_past_a_limit_is_refused(write, content, message):
    with pytest.raises(InputError, match=message):
        read_inputs([write("databricks.yml", content)], Options())


def test_nesting_at_the_limit_is_read(write):
    [document] = tree.load(write("deep.yml", "[" * 100 + "]" * 100))
    assert str(document).count("[") == 100


def test_tags_run_no_code_and_scalars_stay_text(write):
    content = "a: !!python/object/apply:os.getcwd []\nb: NO\nc: 007\nd:\ne: 'null'"
    assert tree.load(write("a.yml", content)) == [{"a": [], "b": "NO", "c": "007", "d": None, "e": "null"}]


def test_a_maps_own_keys_win_over_merged_ones_and_keep_their_lines(write):
    [document] = tree.load(write("a.yml", "x: &x {a: 1, b: 1}\ny: &y {b: 2, c: 2}\nz:\n  a: 3\n  <<: [*x, *y]"))
    assert document["z"] == {"a": "3", "b": "1", "c": "2"}
    assert [document["z"].places[key].line for key in "abc"] == [4, 1, 2]
