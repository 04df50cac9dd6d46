"""The guided model at default effort on every real graph, beside NetworKit's estimator."""

import argparse
import io
from collections.abc import Iterator
from statistics import geometric_mean, mean

import numpy as np
import pandas as pd

from bench import peers
from bench.harness import (
    GRAPHS,
    drbc,
    evaluate,
    generated,
    peak_bytes,
    print_table,
    real_graph,
    real_graphs,
    scores_of,
    seconds,
)

PEER_SAMPLES = 1024
LARGE = 100_000
DIRECTED_OR_WEIGHTED = {
    "cora.cites": "--directed",
    "wiki-Vote.txt": "--directed",
    "p2p-Gnutella31.txt": "--directed",
    "road-rome99.gr": "--length 3",
    "road-austin.csv": "--directed --length length",
    "road-california.csv": "--length length",
    "road-sydney.csv": "--directed --length length",
}


def interval_coverage(name: str) -> float:
    """The share of the true top tenth whose 90% intervals hold their betweenness."""
    graph, truth_file = real_graph(name)
    ranking = drbc("rank", graph, "--model", "guided", "--intervals", "--top", "all")
    table = pd.read_csv(io.StringIO(ranking), sep="\t", index_col="node")
    truth = pd.read_csv(truth_file, sep=" ", header=None, index_col=0)[1]
    truth = truth.nlargest(len(truth) // 10)
    table = table.loc[truth.index]
    # Estimates are printed to six digits.
    return float(np.mean((table.low * (1 - 1e-5) <= truth) & (truth <= table.high * (1 + 1e-5))))


def measure(name: str, nodes: int, *, full: bool) -> dict[str, float]:
    graph, truth = real_graph(name)
    guided = evaluate(graph, truth, "--model", "guided", runs=2)
    sample = evaluate(graph, truth, "--method", "sample")
    # The peer's time is linear in its samples, and all of them take minutes on a large graph.
    samples = PEER_SAMPLES if full else 64 if nodes > LARGE else 256
    peer = peers.networkit_estimate(peers.Edges.read(graph).as_networkit(), samples)
    peer_seconds = seconds(peer) * PEER_SAMPLES / samples
    whole = seconds(lambda: drbc("rank", graph, "--model", "guided")) if nodes > LARGE else np.nan
    return {
        "top1": 100 * guided["top1"],
        "probes_top1": 100 * sample["top1"],
        "tau": 100 * guided["kendall_tau_b"],
        "probes_tau": 100 * sample["kendall_tau_b"],
        "coverage": 100 * interval_coverage(name),
        "milliseconds": 1000 * guided["seconds"],
        "ratio": peer_seconds / guided["seconds"],
        "whole_ratio": peer_seconds / whole,
    }


def real_rows(*, full: bool) -> Iterator[list[str]]:
    def cells(values: dict[str, float]) -> list[str]:
        return [f"{value:.1f}".replace("nan", "") for value in values.values()]

    results = []
    for graph in real_graphs():
        results.append(measure(graph["name"], int(graph["nodes"]), full=full))
        yield [graph["name"], f"{int(graph['nodes']):,}", *cells(results[-1])]
    summary = {}
    for key in results[0]:
        average = geometric_mean if key in ("milliseconds", "ratio", "whole_ratio") else mean
        summary[key] = average([result[key] for result in results if not np.isnan(result[key])])
    yield ["**Mean**", "", *cells(summary)]
    yield ["Target", "", "96; worst 90", "", "98", "", "85 to 95", "", "50", "30"]


def directed_rows() -> Iterator[list[str]]:
    results = []
    for name, options in DIRECTED_OR_WEIGHTED.items():
        graph = GRAPHS / "directed-weighted" / f"{name}.gz"
        truth = scores_of(graph, "exact", *options.split())
        result = evaluate(graph, truth, "--model", "guided", *options.split())
        results.append([100 * result["top1"], 100 * result["kendall_tau_b"]])
        yield [name, f"`{options}`", *(f"{value:.1f}" for value in results[-1])]
    yield ["**Mean**", "", *(f"{value:.1f}" for value in np.mean(results, axis=0))]
    yield ["Target", "", "95; worst 88", "96"]


def growth_rows() -> Iterator[list[str]]:
    for nodes in (500_000, 5_000_000):
        graph = generated("powerlaw-cluster", nodes)
        result = evaluate(graph, scores_of(graph, "degree"), "--model", "guided")
        memory = peak_bytes("rank", graph, "--model", "guided")
        yield [f"{nodes:,}", f"{4 * nodes:,}", f"{result['seconds']:.1f}", f"{memory / 1e9:.2f}"]
    yield ["Target", "", "at most 15x", "under 5"]


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="run all of the peer's samples")
    parser.add_argument("--only", choices=["real", "directed", "growth"])
    options = parser.parse_args(arguments)
    if options.only in (None, "real"):
        header = ["Graph", "Nodes", "Top-1%", "Probes alone", "Tau-b", "Probes alone", "Coverage"]
        header += ["Milliseconds", "Speed against NetworKit", "With loading"]
        print_table(header, real_rows(full=options.full))
    if options.only in (None, "directed"):
        print_table(["Graph", "Read with", "Top-1%", "Tau-b"], directed_rows())
    if options.only in (None, "growth"):
        print_table(["Nodes", "Edges", "Seconds", "GB"], growth_rows())
