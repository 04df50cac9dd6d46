"""The GPU's targets. It needs a CUDA build, and PyTorch Geometric on the same GPU."""

import argparse
import json
import os
import tempfile
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import torch

from bench import harness
from bench.harness import (
    CACHE,
    drbc,
    evaluate,
    generated,
    print_table,
    scores_of,
    seconds,
    stages,
)
from bench.paper import TRAINING_NODES, WEIGHTS, our_step_seconds
from bench.pyg_network import Batch, Network, training_step

CUDA = ("--device", "cuda")
METRICS = ("top1", "top5", "top10", "kendall_tau_b")
# Both sides report the mean step of their fastest stretch of this many.
STRETCH = 100
Row = list[str]


def against(label: str, ours: float, theirs: float, target: str) -> Row:
    return [
        label,
        f"{1e3 * ours:.2f} ms",
        f"PyG {1e3 * theirs:.2f} ms",
        f"{theirs / ours:.1f}x",
        target,
    ]


def infer(network: Network, batch: Batch, host: list[torch.Tensor]) -> None:
    """Like drbc's, the time runs from the input in the host's memory to the scores there."""
    batch.features, *rows = (tensor.cuda() for tensor in host)
    batch.adjacency = torch.sparse_csr_tensor(*rows, size=(batch.size, batch.size))
    network(batch).cpu()


def inference() -> Iterator[Row]:
    network = Network(WEIGHTS).cuda()
    for nodes in (5_000, 100_000, 1_000_000):
        graph = generated("powerlaw-cluster", nodes)
        batch = Batch([graph], "cuda")
        rows = batch.adjacency.cpu()
        host = [
            batch.features.cpu(),
            rows.crow_indices().int(),
            rows.col_indices().int(),
            rows.values(),
        ]
        with torch.inference_mode():
            theirs = seconds(partial(infer, network, batch, host), 10)
        ours = stages("paper", graph, "cuda")["network"]
        yield against(f"`paper` inference, {nodes:,} nodes", ours, theirs, "2x")


def step() -> Iterator[Row]:
    network = Network(WEIGHTS).cuda()
    optimizer = torch.optim.Adam(network.parameters())
    for size in (2, 16):
        graphs = [generated("powerlaw-cluster", TRAINING_NODES, seed=seed) for seed in range(size)]
        batch = Batch(graphs, "cuda")
        one_step = partial(training_step, network, optimizer, batch)
        theirs = min(timeit.repeat(one_step, number=STRETCH, repeat=3)) / STRETCH
        ours = our_step_seconds(size, 3, *CUDA, stretch=STRETCH)
        yield against(f"`paper` training step, {size} graphs", ours, theirs, "2x")


def training() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        elapsed = seconds(partial(drbc, "train", "paper", "-o", folder, *CUDA))
        last = json.loads(Path(folder, "log.jsonl").read_text().splitlines()[-1])
    reached = f"top-1% {100 * last['top1']:.1f}, tau-a {100 * last['kendall_tau_a']:.1f}"
    yield ["Training `paper` from nothing", f"{elapsed:.1f} s", reached, "", "60 s"]


def exact() -> Iterator[Row]:
    graph = generated("powerlaw-cluster", 1_000_000)
    truth = CACHE / f"{graph.name}.exact.tsv"
    ours = seconds(partial(drbc, "rank", graph, "--method", "exact", "-o", truth, *CUDA))
    sample = stages("exact", graph, "cuda")
    theirs = f"CPU {sample['cpu']:.0f} s, from a sample"
    yield [
        "Exact, 1,000,000 nodes",
        f"{ours:.1f} s",
        theirs,
        f"{sample['cpu'] / ours:.1f}x",
        "300 s, 10x",
    ]
    yield ["Difference from the CPU on that sample", f"{sample['difference']:.1e}", "", "", "1e-9"]


def accuracy() -> Iterator[Row]:
    graph = generated("powerlaw-cluster", 1_000_000)
    truth = scores_of(graph, "exact", *CUDA)
    for method in ("--model=guided", "--model=paper", "--method=sample"):
        ours, theirs = (evaluate(graph, truth, method, *device) for device in (CUDA, ()))
        gap = 100 * max(abs(ours[metric] - theirs[metric]) for metric in METRICS)
        shown = " / ".join(f"{100 * ours[metric]:.1f}" for metric in METRICS)
        label = f"`{method}`, 1,000,000 nodes: top-1% / 5% / 10% / tau-b"
        yield [label, shown, f"{gap:.3f} points from the CPU", "", "0.2 points"]


def large() -> Iterator[Row]:
    graph = generated("powerlaw-cluster", 4_000_000, "-m", 9)
    truth = scores_of(graph, "degree")
    ours = evaluate(graph, truth, "--model=guided", *CUDA, runs=2)["seconds"]
    theirs = evaluate(graph, truth, "--model=guided")["seconds"]
    label = "`guided`, 4,000,000 nodes and 36,000,000 edges"
    yield [label, f"{ours:.2f} s", f"CPU {theirs:.2f} s", f"{theirs / ours:.1f}x", "1 s"]
    for stage, elapsed in stages("guided", graph, "cuda").items():
        yield [f"Its stage: {stage}", f"{elapsed:.2f} s", "", "", ""]


PARTS: dict[str, Callable[[], Iterator[Row]]] = {
    part.__name__: part for part in (inference, step, training, large, exact, accuracy)
}


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default all)")
    chosen = parser.parse_args(arguments).parts or PARTS
    harness.THREADS = len(os.sched_getaffinity(0))
    print(f"{torch.cuda.get_device_name()} and {harness.THREADS} cores")
    print_table(
        ["What", "drbc", "Beside it", "Ratio", "Target"],
        (row for name in chosen for row in PARTS[name]()),
    )
