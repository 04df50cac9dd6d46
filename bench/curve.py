"""Draws accuracy against time, over a range of effort, for drbc's methods and NetworKit's."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, mean
from typing import Any, NamedTuple

import numpy as np
from matplotlib import pyplot, ticker
from scipy.stats import kendalltau

from bench import peers
from bench.harness import ROOT, evaluate, print_table, real_graph, real_graphs


class Point(NamedTuple):
    seconds: float
    top1: float
    tau: float


Runner = Callable[[str, Any], Point]


def ours(*options: str) -> Runner:
    def run(name: str, probes: Any) -> Point:
        effort = () if probes is None else ("--probes", probes)
        result = evaluate(*real_graph(name), *options, *effort)
        return Point(result["seconds"], 100 * result["top1"], 100 * result["kendall_tau_b"])

    return run


def theirs(prepare: Callable[[Any, Any], peers.Scores]) -> Runner:
    def run(name: str, effort: Any) -> Point:
        graph, truth_file = real_graph(name)
        compute = prepare(peers.Edges.read(graph).as_networkit(), effort)
        start = time.perf_counter()
        scores = np.array(compute())
        elapsed = time.perf_counter() - start
        truth = np.loadtxt(truth_file)[:, 1]
        count = -(-len(truth) // 100)
        top1 = np.mean(truth[np.argsort(-scores)[:count]] >= np.sort(truth)[-count])
        return Point(elapsed, 100 * top1, 100 * kendalltau(scores, truth).statistic)

    return run


METHODS: dict[str, tuple[Runner, list[Any]]] = {
    "drbc guided": (ours("--model", "guided"), [16, 64, 256, 512, 1024, 2048]),
    "drbc sample": (ours("--method", "sample"), [16, 64, 256, 512, 1024, 2048]),
    "drbc paper": (ours("--model", "paper"), [None]),
    "degree": (ours("--method", "degree"), [None]),
    "NetworKit estimator": (theirs(peers.networkit_estimate), [4, 16, 64, 256, 1024]),
    "NetworKit KADABRA": (theirs(peers.networkit_kadabra), [0.1, 0.03, 0.01]),
}


def average(run: Runner, effort: Any, names: list[str]) -> Point:
    times, tops, taus = zip(*(run(name, effort) for name in names), strict=True)
    return Point(geometric_mean(times), mean(tops), mean(taus))


def draw(curves: dict[str, list[Point]], title: str, path: Path) -> None:
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "drbc"})
    figure, panels = pyplot.subplots(1, 2, figsize=(10, 4), layout="constrained", sharey=True)
    for panel, field, label in zip(
        panels, ("top1", "tau"), ("Top-1% found", "Kendall tau-b"), strict=True
    ):
        for (name, points), marker in zip(curves.items(), "osD^vP", strict=True):
            values = [getattr(point, field) for point in points]
            panel.plot([point.seconds for point in points], values, marker=marker, label=name)
        panel.set(
            xscale="log", xlabel="Seconds (geometric mean)", title=f"{label}, %", ylim=(30, 100)
        )
        panel.xaxis.set_major_formatter(ticker.FormatStrFormatter("%g"))
        panel.grid(alpha=0.3)
    panels[0].legend(loc="upper left")
    figure.suptitle(title)
    figure.savefig(path, metadata={"Date": None})


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--most-nodes", type=int, default=25_000, help="leave out larger graphs")
    parser.add_argument("--output", type=Path, default=ROOT / "docs/accuracy-against-time.svg")
    options = parser.parse_args(arguments)
    names = [row["name"] for row in real_graphs() if int(row["nodes"]) <= options.most_nodes]
    curves = {
        method: [average(run, effort, names) for effort in efforts]
        for method, (run, efforts) in METHODS.items()
    }
    print_table(
        ["Method", "Effort", "Milliseconds", "Top-1%", "Tau-b"],
        (
            [
                method,
                effort or "",
                f"{1000 * point.seconds:.1f}",
                f"{point.top1:.1f}",
                f"{point.tau:.1f}",
            ]
            for method, points in curves.items()
            for effort, point in zip(METHODS[method][1], points, strict=True)
        ),
    )
    draw(curves, f"Means over {len(names)} real graphs, 2 threads", options.output)
