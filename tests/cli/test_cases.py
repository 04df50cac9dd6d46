"""Inputs that betweenness tools get wrong, through the whole program."""

import gzip
import itertools
import math

import pytest
from conftest import as_lines, grid

ESTIMATORS = ["--method=exact", "--method=sample", "--model=guided"]
LENGTHS = ["--length=3"]

SMALL_CASES = {
    "rounding": ("a b 0.1; b d 0.2; a c 0.15; c d 0.15", LENGTHS, {"a": 1, "b": 0.5, "c": 0.5}),
    "shorter route": ("s t 5; s a 1; a t 1; t z 1", LENGTHS, {"a": 2, "t": 2}),
    "lengths": ("a b 10; b c 10; a c 1", LENGTHS, {}),
    "strengths": ("a b 10; b c 10; a c 1", ["--strength=3"], {"b": 1}),
    "both ways": ("a b; b a; b c; c d; d a", [], dict.fromkeys("abcd", 0.5)),
    "parallel": ("a c 9; a c 1; a b 2; b c 2", LENGTHS, {}),
    "loops": ("a b; b b; b c; c c", [], {"b": 1}),
    "directed": ("a b; b c; c d; d a", ["--directed"], dict.fromkeys("abcd", 3)),
    "components": ("a b; b c; p q; q r; r s; z z", [], {"b": 1, "q": 2, "r": 2}),
    "one node": ("a a", ["--normalize"], {}),
    "one edge": ("a b", ["--normalize"], {}),
    "bridge": ("a b; b c; a c; c x; x d; d e; e f; d f", [], {"x": 9, "c": 8, "d": 8}),
    "all probed": ("a b; b c; c d; d e", ["--probes=5"], {"b": 3, "c": 4, "d": 3}),
    "one probe": ("c 1; c 2; c 3; c 4; c 5", ["--probes=1", "--normalize"], {"c": 1}),
}


@pytest.mark.parametrize("method", ESTIMATORS)
@pytest.mark.parametrize("case", SMALL_CASES)
def test_small_cases(scores, case, method):
    edges, options, nonzero = SMALL_CASES[case]
    nodes = {node for edge in edges.split("; ") for node in edge.split()[:2]}
    assert scores(edges, method, *options) == pytest.approx(dict.fromkeys(nodes, 0) | nonzero)


@pytest.mark.parametrize("scale", [1e-9, 1, 3e7])
def test_equal_routes_tie_in_any_order_and_scale(scores, scale):
    edges = [("a", "b", 0.1), ("b", "d", 0.2), ("a", "c", 0.15), ("c", "d", 0.15)]
    for order in list(itertools.permutations(edges))[::5]:
        found = scores([(u, v, length * scale) for u, v, length in order], *LENGTHS)
        assert found == {"a": 1, "b": 0.5, "c": 0.5, "d": 0}


def test_path_counts_past_64_bits(scores):
    found = scores(grid(40), "--method=exact")
    assert max(found.values()) == pytest.approx(45701.7302206, abs=1e-6)
    assert found["0"] == pytest.approx(7.4558040, abs=1e-6)
    assert sum(found.values()) == pytest.approx(32_832_800, rel=1e-12)


@pytest.mark.parametrize("method", ESTIMATORS)
def test_path_counts_past_doubles(scores, method):
    size = 1100
    steps = [(0, 1), (0, 2), (1, 3), (2, 3)]
    found = scores([(3 * i + u, 3 * i + v) for i in range(size) for u, v in steps], method)
    inner = range(1, size)
    assert [found[str(3 * i)] for i in inner] == [9 * i * (size - i) + 1 for i in inner]


@pytest.mark.parametrize("method", ESTIMATORS[1:])
def test_a_grid_whose_path_counts_overflow_has_finite_estimates(scores, method):
    found = scores(grid(530), method, "--probes=8", "--normalize")
    assert all(0 <= score <= 1 for score in found.values())


@pytest.mark.parametrize("method", ESTIMATORS)
def test_a_large_star_and_a_long_path(scores, method):
    star = [(0, leaf) for leaf in range(1, 70_001)]
    assert scores(star, method, "--top=1") == {"0": 2_449_965_000}
    assert scores(star, method, "--top=1", "--normalize") == {"0": 1}
    path = scores([(node, node + 1) for node in range(1000)], method)
    assert path == {str(node): node * (1000 - node) for node in range(1001)}


@pytest.mark.parametrize("method", ["--model=paper", "--method=degree", "--method=closeness"])
def test_methods_that_only_rank_ignore_loops_and_take_tiny_graphs(scores, method):
    assert scores("a b; b b; b c; c c", method) == scores("a b; b c", method)
    assert next(iter(scores("a b; b c", method))) == "b"
    assert all(map(math.isfinite, scores("a a", method).values()))


@pytest.mark.parametrize("method", [*ESTIMATORS, "--model=paper"])
def test_the_thread_count_changes_no_byte(run, method):
    arguments = "rank", "-", method, "--top=all", "--probes=100"
    outputs = [run(*arguments, f"--threads={n}", stdin=as_lines(grid(50))) for n in (1, 2, 5)]
    assert len({(output.stdout, output.stderr) for output in outputs}) == 1


def test_names_are_distinct_and_printed_as_read(scores):
    edges = 'source,target; TP53,007; 007,7; 7,11223344556; 7,"Smith, J."; "Smith, J.",Zürich'
    assert set(scores(edges)) == {"TP53", "007", "7", "11223344556", "Smith, J.", "Zürich"}


@pytest.mark.parametrize("length", ["-1", "0", "", "nan", "inf"])
def test_an_impossible_length_is_refused_with_its_line(run, tmp_path, length):
    (tmp_path / "g.csv").write_text(f"a,b,1\nb,c,{length}\nc,d,1\n")
    assert "g.csv:2:" in run("rank", "g.csv", *LENGTHS, status=1).stderr


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.txt", b"", "empty.txt"),
        ("damaged.txt", b"1 2\n2 3\n4\n4 5\n", "damaged.txt:3:"),
        ("cut.txt.gz", gzip.compress(as_lines(grid(30)).encode())[:-900], "cut.txt.gz"),
    ],
    ids=["empty", "damaged", "cut"],
)
def test_a_broken_file_is_never_ranked(run, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    done = run("rank", name, status=1)
    assert message in done.stderr
    assert done.stdout == ""
