"""Times each family of graphs, and the writing of labelled data sets, beside their peers."""

import argparse
import json
import math
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import igraph
import networkit
import networkx
import numpy as np
import rustworkx
from networkit import generators
from scipy.spatial import Delaunay

from bench.data_timer import Peers, Timing, figure, print_timings, time_job
from bench.harness import THREADS, drbc, print_table, seconds

# Even powers of two, which the peers' grids and Kronecker graphs need.
SIZES = (2**6, 2**14, 2**18)
# NetworKit's hyperbolic graphs take minutes at the largest size.
MOST_HYPERBOLIC_NODES = 2**14


def drawing(generator: Any, *arguments: object) -> Callable[[], object]:
    return lambda: generator(*arguments).generate()


def lfr(nodes: int) -> object:
    generator = generators.LFRGenerator(nodes)
    generator.generatePowerlawDegreeSequence(8, min(100, nodes // 4), -2.5)
    generator.generatePowerlawCommunitySizeSequence(min(100, nodes // 4), min(1000, nodes // 2), -2)
    return generator.setMu(0.15).generate()


def peers_by_family(n: int) -> dict[str, Peers]:
    """A family's title may add options. SciPy and igraph do only part of a spatial family's job."""
    random = np.random.default_rng(1)
    weights = np.minimum(1 + random.pareto(1.5, n), n / 4)
    degrees = np.round(8 * weights / weights.mean()).astype(int).tolist()
    side = math.isqrt(n)
    triangles = {"SciPy": partial(Delaunay, random.random((n, 2)))}
    hyperbolic = {"NetworKit": drawing(generators.HyperbolicGenerator, n, 8, 2.5, 0.5)}
    rmat = drawing(generators.RmatGenerator, int(math.log2(n)), 4, 0.57, 0.19, 0.19, 0.05)
    return {
        "powerlaw-cluster": {"NetworkX": partial(networkx.powerlaw_cluster_graph, n, 4, 0.05)},
        "erdos-renyi": {
            "NetworKit": drawing(generators.ErdosRenyiGenerator, n, 8 / n),
            "igraph": partial(igraph.Graph.Erdos_Renyi, n, 8 / n),
            "rustworkx": partial(rustworkx.undirected_gnp_random_graph, n, 8 / n),
        },
        "barabasi-albert": {
            "NetworKit": drawing(generators.BarabasiAlbertGenerator, 4, n),
            "igraph": partial(igraph.Graph.Barabasi, n, 4),
        },
        "watts-strogatz": {
            "NetworKit": drawing(generators.WattsStrogatzGenerator, n, 4, 0.1),
            "igraph": partial(igraph.Graph.Watts_Strogatz, 1, n, 4, 0.1),
        },
        "kronecker": {"NetworKit": rmat},
        "hyperbolic": hyperbolic if n <= MOST_HYPERBOLIC_NODES else {},
        "chung-lu": {
            "NetworKit": drawing(generators.ChungLuGenerator, degrees),
            "igraph": partial(igraph.Graph.Chung_Lu, degrees, loops=False, variant="nr"),
        },
        "communities": {"NetworKit": partial(lfr, n)},
        "cliques": {},
        "copying": {},
        "bipartite": {},
        "components": {},
        "road": triangles,
        "grid": {},
        "grid removed=0": {
            "igraph": partial(igraph.Graph.Lattice, [side, side], circular=False),
            "rustworkx": partial(rustworkx.generators.grid_graph, side, side),
        },
        "mesh-2d": {},
        "mesh-2d smoothing=0": triangles,
        "mesh-3d": {
            "igraph": partial(igraph.Graph.Nearest_Neighbor_Graph, random.random((n, 3)), 25)
        },
    }


def family_timings(only: list[str]) -> Iterator[tuple[str, list[Timing]]]:
    peers = {nodes: peers_by_family(nodes) for nodes in SIZES}
    for title in peers[SIZES[0]]:
        family, *options = title.split()
        if only and family not in only:
            continue
        given = {key: int(value) for key, value in (option.split("=") for option in options)}
        recipes = {n: json.dumps({"family": family, "nodes": n, **given}) for n in SIZES}
        yield f"`{title}`", [time_job("generate", recipes[n], peers=peers[n][title]) for n in SIZES]


def write_with_igraph(folder: Path, count: int, nodes: int) -> None:
    for number in range(count):
        graph = igraph.Graph.Barabasi(nodes, 4)
        graph.write_edgelist(str(folder / f"{number}.txt"))
        lines = (f"{node} {score}\n" for node, score in enumerate(graph.betweenness()))
        (folder / f"{number}_score.txt").write_text("".join(lines))


def data_set_row(count: int, nodes: int) -> tuple[str, ...]:
    options = ("barabasi-albert", "--nodes", nodes, "--count", count, "--labels")
    with tempfile.TemporaryDirectory() as own, tempfile.TemporaryDirectory() as other:
        ours = seconds(partial(drbc, "generate", *options, "-o", own))
        theirs = seconds(partial(write_with_igraph, Path(other), count, nodes))
    return f"{count:,} of {nodes:,} nodes", f"{ours:.2f}", f"{theirs:.2f}", figure(theirs / ours)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", help="time only these, and no data sets")
    only = parser.parse_args(arguments).families
    networkit.setNumberOfThreads(THREADS)
    networkit.setSeed(1, False)
    print_timings(" / ".join(f"{n:,}" for n in SIZES) + " nodes", family_timings(only))
    if not only:
        header = ("Labelled graphs", "Seconds", "igraph", "Times as fast (target 1)")
        print_table(header, (data_set_row(*size) for size in ((1000, 50), (20, 500), (2, 5000))))
