"""The Python package beside NetworkX and igraph, and what Python adds to the engine's time."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import igraph
import networkx as nx
import numpy as np
import scipy.sparse

from bench.doors import in_package_python
from bench.harness import THREADS, print_table, seconds

NETWORKX_SOURCES = 50


def against_networkx(drbc: Any) -> tuple[str, ...]:
    graph = nx.powerlaw_cluster_graph(10_000, 4, 0.05, seed=1)
    ours = seconds(partial(drbc.betweenness_centrality, graph, threads=THREADS), runs=3)
    # NetworkX needs minutes, and the same time for each source.
    part = seconds(partial(nx.betweenness_centrality, graph, k=NETWORKX_SOURCES, seed=1))
    theirs = part * len(graph) / NETWORKX_SOURCES
    peer = f"NetworkX {theirs:.0f} s, scaled from {NETWORKX_SOURCES} sources"
    return "NetworkX graph, 10,000 nodes", f"{ours:.2f} s", peer, f"{theirs / ours:.0f}x", "200x"


def against_igraph(drbc: Any) -> Iterator[tuple[str, ...]]:
    graph = nx.powerlaw_cluster_graph(100, 4, 0.05, seed=1)
    native = igraph.Graph.from_networkx(graph)
    theirs = seconds(native.betweenness, runs=500)
    for kind, given in (("NetworkX", graph), ("igraph", native)):
        ours = seconds(partial(drbc.betweenness_centrality, given, threads=THREADS), runs=500)
        times = f"{1e6 * ours:.0f} µs", f"igraph {1e6 * theirs:.0f} µs"
        yield f"{kind} graph, 100 nodes", *times, f"{theirs / ours:.1f}x", "1x"


def overheads(drbc: Any, nodes: int = 1_000_000) -> Iterator[tuple[str, ...]]:
    """Times the steps apart, as the scoring's own noise would hide the difference of two totals."""
    graph = drbc.generate("powerlaw-cluster", nodes)
    edges = np.array(graph.edges())
    matrix = scipy.sparse.coo_array((np.ones(len(edges)), edges.T), shape=(nodes, nodes))

    sources, targets = edges.T.astype("uint32")
    job = drbc._job.make_job(THREADS)
    build = partial(drbc._core.build, nodes, None, sources, targets, None, False, False, job)
    building = seconds(build, runs=3)
    in_cpp = building + seconds(partial(drbc.rank, graph, 100, threads=THREADS), runs=2)
    listing = partial(drbc.rank, graph, method="degree", threads=THREADS)
    listing_all = seconds(listing, runs=3) - seconds(partial(listing, top=100), runs=3)

    for kind, given in (("NumPy array", edges), ("SciPy matrix", (matrix + matrix.T).tocsr())):
        converting = seconds(partial(drbc.Graph, given, threads=THREADS), runs=3) - building
        for result, added in (("top 100", converting), ("all nodes", converting + listing_all)):
            times = f"{in_cpp:.2f} s", f"{added:.2f} s", f"{added / in_cpp:.1%}"
            yield f"{kind}, {nodes:,} nodes, {result}", *times, "under 10%"


def measure() -> None:
    import drbc

    rows = [against_networkx(drbc), *against_igraph(drbc)]
    print_table(["Exact scores from", "drbc", "Peer", "Ratio", "Target"], rows)
    print_table(["Guided ranking from", "C++", "Python adds", "Share", "Target"], overheads(drbc))


def main(arguments: list[str]) -> None:
    print(in_package_python("bench.python"), end="")


if __name__ == "__main__":
    measure()
