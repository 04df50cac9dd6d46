"""The paper's network beside the same network in PyTorch Geometric."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch

from bench.harness import (
    ROOT,
    THREADS,
    drbc,
    evaluate,
    generated,
    peak_bytes,
    print_table,
    scores_of,
    seconds,
)
from bench.pyg_network import Batch, Network, training_step

WEIGHTS = ROOT / "model/weights/paper.safetensors"
TRAINING_NODES = 4500


def inference_rows(network: Network) -> Iterator[list[str]]:
    for nodes, runs in ((100_000, 2), (1_000_000, 1)):
        graph = generated("powerlaw-cluster", nodes)
        ours = evaluate(graph, scores_of(graph, "degree"), "--model", "paper", runs=runs)["seconds"]
        memory = peak_bytes("rank", graph, "--model", "paper") / 1e9
        with torch.inference_mode():
            theirs = seconds(partial(network.forward, Batch([graph])), runs)
        label = f"Inference, {nodes:,} nodes ({memory:.2f} GB)"
        yield [label, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}x", "4x"]


def our_step_seconds(batch: int, steps: int, *options: object, stretch: int = 1) -> float:
    """The mean over the fastest of some stretches of steps."""
    recipe = {"family": "powerlaw-cluster", "nodes": TRAINING_NODES, "count": batch}
    config = {
        "training": {"graphs": [recipe]},
        "validation": {
            "graphs": [{**recipe, "nodes": 10, "count": 1}],
            "every": stretch,
            "patience": 0,
        },
        "optimizer": {"steps": (steps + 1) * stretch, "batch": batch},
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bench.json").write_text(json.dumps(config))
        drbc("train", Path(folder, "bench.json"), "-o", folder, *options)
        log = Path(folder, "log.jsonl").read_text().splitlines()
    return float(np.diff([json.loads(line)["seconds"] for line in log]).min()) / stretch


def training_rows(network: Network) -> Iterator[list[str]]:
    optimizer = torch.optim.Adam(network.parameters())
    for size, steps in ((2, 8), (16, 3)):
        batch = Batch([generated("powerlaw-cluster", TRAINING_NODES, seed=s) for s in range(size)])
        theirs = seconds(partial(training_step, network, optimizer, batch), steps)
        ours = our_step_seconds(size, steps)
        label = f"Training step, {size} graphs of {TRAINING_NODES:,} nodes"
        yield [label, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}x", "2x"]


def largest_difference(network: Network) -> float:
    """Shows that both sides run the same network."""
    graph = generated("powerlaw-cluster", TRAINING_NODES)
    ranking = drbc("rank", graph, "--model", "paper", "--top", "50%").splitlines()
    _, nodes, ours = np.loadtxt(ranking, skiprows=1).T
    theirs = network(Batch([graph])).detach().numpy()[nodes.astype(int)]
    return float(np.abs(ours - theirs).max())


def main(arguments: list[str]) -> None:
    argparse.ArgumentParser(description=__doc__).parse_args(arguments)
    torch.set_num_threads(THREADS)
    network = Network(WEIGHTS)
    print(f"Scores differ by at most {largest_difference(network):.1e}.")
    print_table(
        ["What", "drbc (s)", "PyTorch Geometric (s)", "Ratio", "Target"],
        (row for rows in (inference_rows, training_rows) for row in rows(network)),
    )
