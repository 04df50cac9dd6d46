"""Exact betweenness beside the fastest of igraph, NetworKit and rustworkx."""

import argparse
import os
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pandas as pd

from bench import peers
from bench.harness import CACHE, GRAPHS, THREADS, drbc, evaluate, generated, print_table, real_graph
from bench.peers import Edges

# A peer that is this much slower than the best on one graph skips the larger ones of its kind.
HOPELESS = 1.6
PEERS = {
    "igraph": peers.igraph_exact,
    "NetworKit": peers.networkit_exact,
    "rustworkx": peers.rustworkx_exact,
}
SMALL_WORLD = ["ca-GrQc-lcc", "openflights-world", "lastfm-asia", "wiki-Vote", "PGPgiantcompo"]
ROADS = ["road-rome99", "road-minnesota", "road-austin", "mesh-4elt", "road-california"]
TARGETS = {"small-world": 25, "roads and meshes": 12, "directed": 10, "weighted": 4}


def simple_graph(table: pd.DataFrame, *, directed: bool, weighted: bool = False) -> Edges:
    """The first two or three columns, renumbered, without loops and with the shortest duplicate."""
    ends = pd.factorize(table.iloc[:, :2].to_numpy().ravel())[0].reshape(-1, 2)
    arcs = pd.DataFrame(ends if directed else np.sort(ends), columns=["u", "v"])
    arcs["length"] = table.iloc[:, 2].to_numpy(dtype=float) if weighted else 1.0
    arcs = arcs[arcs.u != arcs.v].groupby(["u", "v"], as_index=False).min()
    return Edges(
        arcs[["u", "v"]].to_numpy(), directed, arcs.length.to_numpy(copy=True) if weighted else None
    )


def spaced(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep=r"\s+", comment="#", header=None)


def graphs_of(kind: str) -> Iterator[tuple[str, Edges]]:
    folder = GRAPHS / "directed-weighted"
    if kind == "directed":
        for name in ("wiki-Vote.txt", "cora.cites"):
            yield name, simple_graph(spaced(folder / f"{name}.gz"), directed=True)
        for family in ("communities", "road"):
            path = generated(family, 8000, "--direction", "random", "--one-way", 0.3)
            yield f"{family}, generated", simple_graph(spaced(path), directed=True)
    elif kind == "weighted":
        path = generated("powerlaw-cluster", 3000, "--lengths", "log-normal")
        yield (
            "powerlaw-cluster, generated",
            simple_graph(spaced(path), directed=False, weighted=True),
        )
        for name, directed in (("road-austin.csv", True), ("road-california.csv", False)):
            table = pd.read_csv(folder / f"{name}.gz")
            yield name, simple_graph(table, directed=directed, weighted=True)
    else:
        for name in SMALL_WORLD if kind == "small-world" else ROADS:
            yield name, Edges.read(real_graph(name)[0])


def run_drbc(edges: Edges) -> tuple[float, pd.Series]:
    graph, scores = CACHE / "exact.txt", CACHE / "exact.tsv"
    CACHE.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(edges.ends).assign(length=edges.lengths).to_csv(
        graph, sep=" ", header=False, index=False
    )
    options = ["--method", "exact", "--directed" if edges.directed else "--undirected"]
    options += [] if edges.lengths is None else ["--length", "3"]
    drbc("rank", graph, *options, "-o", scores)
    values = pd.read_csv(scores, sep="\t", index_col="node", float_precision="round_trip").score
    return evaluate(graph, scores, *options, runs=3)["seconds"], values


def measure(kind: str) -> Iterator[list[str]]:
    racing = list(PEERS)[: 2 if kind in ("directed", "weighted") else 3]
    ratios = []
    for name, edges in graphs_of(kind):
        ours, values = run_drbc(edges)
        times, difference = {}, ""
        for peer in racing:
            compute = PEERS[peer](edges)
            start = time.perf_counter()
            scores = compute()
            times[peer] = time.perf_counter() - start
            if peer == "igraph":
                truth = np.array(scores)[values.index]
                difference = f"{np.max(np.abs(values - truth) / np.maximum(truth, 1)):.0e}"
        best = min(times, key=lambda peer: times[peer])
        racing = [p for p in racing if p == "igraph" or times[p] < HOPELESS * times[best]]
        ratios.append(times[best] / ours)
        yield [name, f"{ours:.3f}", f"{times[best]:.2f} ({best})", f"{ratios[-1]:.0f}x", difference]
    summary = f"**{geometric_mean(ratios):.1f}x** (target {TARGETS[kind]}x)"
    yield [f"**{kind}, geometric mean**", "", "", summary, ""]


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TARGETS)
    only = parser.parse_args(arguments).only
    os.environ["RAYON_NUM_THREADS"] = str(THREADS)
    print_table(
        ["Graph", "drbc (s)", "Fastest peer (s)", "Ratio", "Largest difference from igraph"],
        (row for kind in ([only] if only else TARGETS) for row in measure(kind)),
    )
