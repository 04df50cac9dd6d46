"""Exact scores on two single-threaded MPI ranks, beside one process."""

import argparse
import subprocess
from functools import partial

from bench.harness import PROGRAM, ROOT, generated, print_table, seconds


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=50_000)
    parser.add_argument("--mpirun", default=ROOT / ".pixi/envs/default/bin/mpirun")
    options = parser.parse_args(arguments)
    graph = generated("powerlaw-cluster", options.nodes)
    job = [
        str(PROGRAM),
        "rank",
        str(graph),
        "--method=exact",
        "--top=all",
        "--threads=1",
        "--quiet",
    ]
    outputs = set()

    def run(*launcher: str) -> None:
        outputs.add(subprocess.check_output([*launcher, *job]))

    one = seconds(run)
    two = seconds(partial(run, options.mpirun, "-n", "2", "--oversubscribe", "--allow-run-as-root"))
    same = "Yes" if len(outputs) == 1 else "No"
    print_table(
        ["Nodes", "One process (s)", "Two ranks (s)", "Ratio", "Target", "Same bytes"],
        [[f"{options.nodes:,}", f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}x", "1.8x", same]],
    )
