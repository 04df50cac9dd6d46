"""The options and outputs of rank, evaluate, train and completion."""

import csv
import json
import re
import shlex
import subprocess

import networkx as nx
import pytest
from conftest import ROOT, as_lines, grid
from scipy.stats import kendalltau

NETWORK = nx.powerlaw_cluster_graph(300, 3, 0.1, seed=1)
EDGES = as_lines(NETWORK.edges)
AWKWARD_NAMES = ["=1+1", "@home", "-7", 'say "hi", twice', "tab\there", "東京", "\x1b[31m", "a\\b"]


@pytest.fixture
def awkward(tmp_path):
    with (tmp_path / "awkward.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("source", "target"), *nx.utils.pairwise(AWKWARD_NAMES)])
    return "awkward.csv"


def rows_of(text, delimiter="\t"):
    return list(csv.DictReader(text.splitlines(), delimiter=delimiter))


@pytest.mark.parametrize("normalize", [[], ["--normalize"]])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_exact_scores_are_those_of_networkx(scores, kind, normalize):
    graph = kind((str(u), str(v)) for u, v in list(NETWORK.edges)[:300])
    direction = "--directed" if graph.is_directed() else "--undirected"
    expected = nx.betweenness_centrality(graph, normalized=bool(normalize))
    assert scores(graph.edges, direction, *normalize) == pytest.approx(expected, rel=1e-12)


def test_a_pipe_gets_the_ranking_and_standard_error_one_line(run):
    done = run("rank", "-", stdin="10 9\n9 2\n2 1\n")
    assert done.stdout == "rank\tnode\tscore\n1\t2\t2\n2\t9\t2\n3\t1\t0\n4\t10\t0\n"
    assert re.fullmatch(r".*4 nodes, 3 edges.*exact\n", done.stderr)
    assert run("rank", "-", "--quiet", stdin=EDGES).stderr == ""


@pytest.mark.parametrize(
    ("top", "count"), [(None, 20), (3, 3), (999, 300), ("all", 300), ("7%", 21), ("0.1%", 1)]
)
def test_top(run, top, count):
    options = [] if top is None else ["--top", top]
    assert len(rows_of(run("rank", "-", *options, stdin=EDGES).stdout)) == count


def test_auto_estimates_a_large_graph_and_says_how_far_to_trust_it(run):
    done = run("rank", "-", "--probes=32", "--intervals", stdin=as_lines(grid(300)))
    assert "guided" in done.stderr
    assert re.search(r"about \d+% of this top 20", done.stderr)
    assert all(float(r["low"]) < float(r["score"]) < float(r["high"]) for r in rows_of(done.stdout))


@pytest.mark.parametrize(
    "edges",
    [
        [(node, node + 1) for node in range(60_000)],
        [(node, node // 6 * 6 + (node + 1) % 6) for node in range(60_000)],
        grid(40) + [(node, node // 2) for node in range(1600, 100_000)],
    ],
    ids=["a path", "many rings", "trees on a small core"],
)
def test_auto_solves_a_large_graph_of_small_blocks(run, edges):
    assert run("rank", "-", stdin=as_lines(edges)).stderr.endswith("method: exact\n")


def test_a_format_goes_by_its_usual_extensions_too(run):
    assert run("rank", "-", "--format=csv", "--top=1", stdin="a,b\nb,c\n").stdout.endswith("b\t1\n")
    assert "graphml" in run("rank", "-", "--format=xls", status=2).stderr


@pytest.mark.parametrize("method", ["sample", "node2vec"])
def test_the_seed_picks_the_probes_and_the_walks(scores, method):
    options = [f"--method={method}", "--probes=16"]
    sampled = [scores(grid(20), *options, f"--seed={seed}") for seed in (1, 2, 1)]
    assert sampled[0] == sampled[2] != sampled[1]


def test_files_keep_names_as_text(run, tmp_path, awkward):
    for name in ("out.tsv", "out.csv", "out.JSON"):
        assert run("rank", awkward, "-o", name).stdout == ""
    assert (tmp_path / "out.tsv").read_text() == run("rank", awkward).stdout
    in_tsv = rows_of((tmp_path / "out.tsv").read_text())
    in_csv = rows_of((tmp_path / "out.csv").read_text(), ",")
    in_json = json.loads((tmp_path / "out.JSON").read_text())["ranking"]
    assert {row["node"] for row in in_tsv} == {row["node"] for row in in_json} == set(AWKWARD_NAMES)
    assert {row["node"] for row in in_csv} == {"'=1+1", "'@home", *AWKWARD_NAMES[2:]}


@pytest.mark.parametrize("truth", ["truth.tsv", "truth.csv", "truth.json"])
def test_a_ranking_reads_back_as_the_truth(run, awkward, truth):
    run("rank", awkward, "-o", truth, "--intervals")
    result = json.loads(run("evaluate", awkward, "--truth", truth, "--json").stdout)
    assert result["top1"] == result["kendall_tau_b"] == 1


def test_labels_stand_beside_ids(run, tmp_path):
    nx.write_gml(nx.path_graph(["left", "middle", "right"]), tmp_path / "g.gml")
    best = rows_of(run("rank", "g.gml").stdout)[0]
    assert best == {"rank": "1", "node": "1", "score": "1", "label": "middle"}


def test_evaluate_agrees_with_scipy_and_averages_over_graphs(run, scores, tmp_path):
    (tmp_path / "a.txt").write_text(EDGES)
    (tmp_path / "b.txt").write_text(as_lines(grid(9)))
    exact, degree = scores(NETWORK.edges), scores(NETWORK.edges, "--method=degree")
    expected = kendalltau(list(exact.values()), [degree[node] for node in exact]).statistic

    result = json.loads(run("evaluate", "a.txt", "b.txt", "--method=degree", "--json").stdout)
    first, second = result["graphs"]
    assert first["kendall_tau_b"] == pytest.approx(expected, abs=1e-12)
    for key in ("top1", "top5", "top10", "kendall_tau_a", "kendall_tau_b", "seconds"):
        assert result[key] == pytest.approx((first[key] + second[key]) / 2)
    rows = rows_of(run("evaluate", "a.txt", "b.txt").stdout)
    assert [row["graph"] for row in rows] == ["a.txt", "b.txt", "mean"]


def test_evaluate_takes_node_score_lines(run, tmp_path):
    (tmp_path / "truth.txt").write_text("a 0\nb 3\nc 4\nd 3\ne 0\n")
    edges = as_lines("a b; b c; c d; d e")
    result = json.loads(run("evaluate", "--truth", "truth.txt", "-", "--json", stdin=edges).stdout)
    assert (result["kendall_tau_a"], result["kendall_tau_b"]) == (0.8, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "command"),
        ("rnak -", "rnak"),
        ("rank", "GRAPH"),
        ("rank - --tops 3", "--tops"),
        ("rank - --top 0", "--top"),
        ("rank - --top 101%", "--top"),
        ("rank - --top=-3", "--top"),
        ("rank - --threads 0", "--threads"),
        ("rank - --probes 1.5", "--probes"),
        ("rank - --seed=-1", "--seed"),
        ("rank - --device tpu", "cuda"),
        ("rank - --method guess", "exact"),
        ("rank - --method exact --model paper", "model"),
        ("rank - --directed --undirected", "--directed"),
        ("rank - --length 3 --strength 3", "--length"),
        ("rank - -o out.xlsx", ".csv"),
        ("rank - --model paper --intervals", "intervals"),
        ("rank - --model paper --normalize", "normalized"),
        ("rank - --method degree --normalize", "normalized"),
        ("rank - --model paper --length 3", "weight"),
        ("rank - --model paper --directed", "--undirected"),
        ("evaluate a b --truth t", "--truth"),
        ("train quick", "--output"),
    ],
)
def test_bad_usage(run, arguments, message):
    done = run(*arguments.split(), stdin="a b 1\nb c 2\n", status=2)
    assert message in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("arguments", ["rank absent", "rank - --model absent", "train absent -o o"])
def test_a_missing_file_is_named(run, arguments):
    assert "absent" in run(*arguments.split(), status=1).stderr


def test_a_trained_model_ranks(run, tmp_path):
    run("train", "quick", "-o", "out")
    assert json.loads((tmp_path / "out/config.json").read_text())
    done = run("evaluate", "-", "--model", "out/model.safetensors", "--json", stdin=EDGES)
    assert json.loads(done.stdout)["kendall_tau_b"] > 0.5


def test_help_and_version(run):
    assert "rank" in run("--help").stdout
    assert "--probes" in run("rank", "--help").stdout
    assert re.fullmatch(r"drbc \d+\.\d+\.\d+\n", run("--version").stdout)
    assert run("rank", "--version").stdout == run("--version").stdout


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ev", "evaluate"),
        ("rank --pro", "--probes"),
        ("rank --method sa", "sample"),
        ("rank g", ""),
    ],
)
def test_bash_completion(run, line, offered):
    ask = (
        f'COMP_WORDS=(drbc {line}); COMP_CWORD={len(line.split())}; _drbc; echo "${{COMPREPLY[*]}}"'
    )
    script = run("completion", "bash").stdout + ask
    assert subprocess.check_output(["bash", "-c", script], text=True).strip() == offered


def test_the_commands_of_the_examples_run(run, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    commands = re.findall(r"`drbc (.*?)`", (ROOT / "examples/README.md").read_text())
    best = [rows_of(run(*shlex.split(command)).stdout)[0]["node"] for command in commands]
    assert best == ["assistant", "TP53", "Church & Bridge"]
