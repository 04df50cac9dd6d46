"""The options and files of `drbc generate`."""

import json

import networkx as nx
import pytest


def test_a_seed_fixes_the_graph(run, tmp_path):
    recipe = ["generate", "road", "--nodes=300", "--degree=2.5:3"]
    run(*recipe, "--seed=5", "--threads=1", "-o", "road.txt")
    assert run(*recipe, "--seed=5").stdout == (tmp_path / "road.txt").read_text()
    assert run(*recipe, "--seed=6").stdout != (tmp_path / "road.txt").read_text()


def test_labels_follow_directions_and_lengths(run, tmp_path):
    options = ["--direction=random", "--one-way=0.3", "--lengths=whole", "--labels"]
    done = run("generate", "grid", "--nodes=49", *options, "-o", "grid.txt")
    assert "--directed --length 3" in done.stderr
    graph = nx.read_weighted_edgelist(tmp_path / "grid.txt", create_using=nx.DiGraph)
    lines = (tmp_path / "grid_score.txt").read_text().splitlines()
    assert {node: float(score) for node, score in map(str.split, lines)} == pytest.approx(
        nx.betweenness_centrality(graph, weight="weight", normalized=False)
    )


def test_a_count_makes_a_versioned_folder(run, tmp_path):
    run("generate", "cliques", "--nodes=50", "--count=2", "--labels", "-o", "new/set")
    folder = tmp_path / "new/set"
    names = {file.name for file in folder.iterdir()}
    assert names == {"0.txt", "0_score.txt", "1.txt", "1_score.txt", "data_set.json"}
    assert json.loads((folder / "data_set.json").read_text())["version"] == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("lattice", "mesh-3d"),
        ("road -m 3", "road takes no -m"),
        ("road --degree 9", "from 2 to 6"),
        ("road --nodes many", "--nodes"),
        ("road --count 3", "need -o"),
        ("barabasi-albert --nodes 3", "m is 4"),
    ],
)
def test_bad_usage(run, arguments, words):
    assert words in run("generate", *arguments.split(), status=2).stderr
