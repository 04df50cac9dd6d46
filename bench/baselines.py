"""The baseline centralities beside igraph's, with loading left out on both sides."""

import argparse
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import igraph
import numpy as np

from bench.harness import evaluate, print_table, real_graph, seconds

PEERS: dict[str, Callable[[igraph.Graph], object]] = {
    "degree": igraph.Graph.degree,
    "closeness": igraph.Graph.closeness,
    "eigenvector": igraph.Graph.eigenvector_centrality,
    "clustering": igraph.Graph.transitivity_local_undirected,
}
NAMES = ["lastfm-asia", "road-austin", "github-musae", "road-luxembourg-osm", "com-amazon"]
# Closeness takes quadratic time.
MOST_NODES_FOR_CLOSENESS = 10_000


def measure(name: str) -> Iterator[list[str]]:
    edges, truth = real_graph(name)
    graph = igraph.Graph(edges=np.loadtxt(edges, dtype=int))
    for method, peer in PEERS.items():
        if method == "closeness" and graph.vcount() > MOST_NODES_FOR_CLOSENESS:
            continue
        ours = evaluate(edges, truth, "--method", method, runs=3)["seconds"]
        theirs = seconds(partial(peer, graph), runs=3)
        yield [name, method, f"{ours:.5f}", f"{theirs:.5f}", f"{theirs / ours:.1f}x", "1x"]


def main(arguments: list[str]) -> None:
    argparse.ArgumentParser(description=__doc__).parse_args(arguments)
    warnings.filterwarnings("ignore", "Some eigenvector centralities are nearly zero")
    print_table(
        ["Graph", "Centrality", "drbc (s)", "igraph (s)", "Ratio", "Target"],
        (row for name in NAMES for row in measure(name)),
    )
