"""Both shipped models on powerlaw-cluster graphs, beside the best published figures."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from bench.harness import GRAPHS, evaluate, generated, print_table, scores_of

METRICS = ["top1", "top5", "top10", "kendall_tau_a"]
GRAPH_COUNTS = {5_000: 30, 10_000: 30, 20_000: 30, 50_000: 5, 100_000: 5}
# Fan et al., CIKM 2019.
DRBC = {
    5_000: (96.5, 95.9, 94.8, 88.4),
    10_000: (96.7, 95.0, 94.0, 86.8),
    20_000: (95.6, 93.0, 91.9, 84.0),
    50_000: (92.5, 89.2, 87.9, 80.1),
    100_000: (90.3, 86.2, 85.0, 77.8),
}
# ABRA's top-1% from the same paper; the rest is ABCDE (Mirakyan, PeerJ Computer Science 7:e699).
BEST = {
    5_000: (97.8, 97.8, 97.6, 93.7),
    10_000: (97.2, 97.0, 96.8, 93.3),
    20_000: (96.5, 95.2, 94.9, 92.1),
    50_000: (94.6, 92.1, 91.7, 90.1),
    100_000: (92.2, 89.7, 89.4, 88.4),
}
TARGETS = {"paper": DRBC, "guided": BEST}


def test_sets(device: str) -> Iterator[tuple[str, int, list[tuple[Path, Path]]]]:
    folder = GRAPHS / "synthetic-5000"
    course = [(folder / f"{n}.txt.gz", folder / f"{n}_score.txt.gz") for n in range(30)]
    if folder.exists():
        yield "`synthetic-5000`", 5_000, course
    for nodes, count in GRAPH_COUNTS.items():
        graphs = [generated("powerlaw-cluster", nodes, seed=1000 + n) for n in range(count)]
        labels = [scores_of(graph, "exact", "--device", device) for graph in graphs]
        yield f"{nodes:,}", nodes, list(zip(graphs, labels, strict=True))


def rows(models: list[str], device: str) -> Iterator[list[str]]:
    for name, nodes, graphs in test_sets(device):
        for model in models:
            results = [evaluate(graph, truth, "--model", model) for graph, truth in graphs]
            cells = [
                f"{100 * mean(result[metric] for result in results):.1f} ({published})"
                for metric, published in zip(METRICS, TARGETS[model][nodes], strict=True)
            ]
            yield [name, model, *cells]


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TARGETS)
    parser.add_argument("--device", default="cpu", help="where to compute the exact scores")
    options = parser.parse_args(arguments)
    header = ["Nodes", "Model", "Top-1%", "Top-5%", "Top-10%", "Tau-a"]
    print_table(header, rows([options.only] if options.only else list(TARGETS), options.device))
