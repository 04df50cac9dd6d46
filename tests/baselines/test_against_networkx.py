"""The baselines, `stats` and the powerlaw-cluster generator beside NetworkX."""

import json
from collections import Counter

import networkx as nx
import pytest
from conftest import as_lines
from scipy.stats import ks_2samp

CENTRALITIES = {
    "degree": lambda graph: dict(graph.degree),
    "closeness": nx.closeness_centrality,
    "eigenvector": lambda graph: nx.eigenvector_centrality(graph, max_iter=10_000, tol=1e-13),
    "clustering": nx.clustering,
}


def two_pieces(kind):
    edges = [*nx.gnm_random_graph(80, 300, seed=1, directed=True).edges, (90, 91), (91, 92)]
    return kind((str(u), str(v)) for u, v in edges)


@pytest.mark.parametrize("method", CENTRALITIES)
@pytest.mark.parametrize(("kind", "flag"), [(nx.Graph, "--undirected"), (nx.DiGraph, "--directed")])
def test_centralities(scores, method, kind, flag):
    graph = two_pieces(kind)
    expected = CENTRALITIES[method](graph)
    assert scores(graph.edges, "--method", method, flag) == pytest.approx(expected, abs=1e-8)


def test_stats(run):
    graph = nx.powerlaw_cluster_graph(200, 2, 0.5, seed=1)
    edges = as_lines(graph.edges)
    stats = json.loads(run("stats", "-", "--json", stdin=edges).stdout)
    assert stats["degree_distribution"] == Counter(str(degree) for _, degree in graph.degree)
    assert stats["mean_path_length"] == pytest.approx(nx.average_shortest_path_length(graph))
    assert stats["diameter"] == nx.diameter(graph)
    assert stats["mean_clustering"] == pytest.approx(nx.average_clustering(graph))
    assert stats["transitivity"] == pytest.approx(nx.transitivity(graph))
    assert (stats["components"], stats["sampled"]) == (1, False)
    assert "sampled from 20 nodes" in run("stats", "-", "--sources", 20, stdin=edges).stdout


@pytest.mark.parametrize(("m", "p"), [(4, 0.05), (3, 0.8)])
def test_powerlaw_cluster_has_the_same_distributions(run, tmp_path, m, p):
    run("generate", "powerlaw-cluster", "--nodes=1000", "-m", m, "-p", p, "--count=10", "-o", "set")
    ours = [nx.read_edgelist(file) for file in (tmp_path / "set").glob("*.txt")]
    theirs = [nx.powerlaw_cluster_graph(1000, m, p, seed=seed) for seed in range(10)]
    for measure in (CENTRALITIES["degree"], nx.clustering):
        samples = [[x for g in graphs for x in measure(g).values()] for graphs in (ours, theirs)]
        assert ks_2samp(*samples).statistic < 0.025


def test_node2vec_beats_chance(run):
    edges = as_lines(nx.powerlaw_cluster_graph(2000, 4, 0.05, seed=1).edges)
    metrics = json.loads(run("evaluate", "-", "--method=node2vec", "--json", stdin=edges).stdout)
    assert metrics["top10"] > 0.3
