"""What the benchmarks share: running drbc, timing, finding graphs and printing tables."""

import csv
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("DRBC", ROOT / "build/bin/drbc"))
GRAPHS = ROOT.parent / "shared/graphs"
# Generated graphs and their labels, kept between runs.
CACHE = ROOT / "build/bench"
THREADS = 2
# A child's peak memory starts at its parent's, so a small process stands in between.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss * 1024)
sys.exit(status != 0)
"""


class Cost(NamedTuple):
    seconds: float
    peak_bytes: float | None = None


def command(*arguments: object) -> list[str]:
    return [str(PROGRAM), *map(str, arguments), "--threads", str(THREADS), "--quiet"]


def drbc(*arguments: object) -> str:
    return subprocess.run(command(*arguments), check=True, stdout=subprocess.PIPE, text=True).stdout


def evaluate(graph: Path, truth: Path, *options: object, runs: int = 1) -> dict[str, Any]:
    """The metrics of `drbc evaluate`, from the fastest of some runs. Loading is not timed."""
    arguments = ("evaluate", graph, "--truth", truth, "--json", *options)
    results: list[dict[str, Any]] = [json.loads(drbc(*arguments)) for _ in range(runs)]
    return min(results, key=lambda result: result["seconds"])


def launch(arguments: Sequence[object]) -> tuple[Cost, list[str]]:
    """The cost of a whole process, and the lines that it printed."""
    launcher = [sys.executable, "-ISc", LAUNCHER, *map(str, arguments)]
    *lines, last = subprocess.check_output(launcher, text=True).splitlines()
    return Cost(*map(float, last.split())), lines


def peak_bytes(*arguments: object) -> float:
    """The most memory that a drbc command holds."""
    return launch(command(*arguments))[0].peak_bytes or 0


def stages(job: str, graph: Path, device: str = "cpu") -> dict[str, float]:
    """The figures of stages.cpp."""
    program = PROGRAM.with_name("drbc_stages")
    figures: dict[str, float] = json.loads(subprocess.check_output([program, job, graph, device]))
    return figures


def seconds(action: Callable[[], object], runs: int = 1) -> float:
    """The time of the fastest of some runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def generated(family: str, nodes: int, *options: object, seed: int = 1) -> Path:
    path = CACHE / (
        "-".join(str(part).strip("-") for part in (family, nodes, *options, seed)) + ".txt"
    )
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        drbc("generate", family, "--nodes", nodes, *options, "--seed", seed, "-o", path)
    return path


def scores_of(graph: Path, method: str, *options: object) -> Path:
    """A file of a method's scores. Degrees serve as the truth where only time is wanted."""
    path = CACHE / f"{graph.name}.{method}.tsv"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        drbc("rank", graph, "--method", method, *options, "-o", path)
    return path


def real_graphs() -> list[dict[str, str]]:
    """The rows of the index of real graphs, smallest first."""
    with (GRAPHS / "INDEX.tsv").open() as index:
        return sorted(csv.DictReader(index, delimiter="\t"), key=lambda row: int(row["nodes"]))


def real_graph(name: str) -> tuple[Path, Path]:
    """A real graph's edges and its exact scores."""
    return GRAPHS / f"{name}.txt.gz", GRAPHS / f"{name}.bc.gz"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints Markdown, each row as soon as it is measured."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
