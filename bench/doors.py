"""Times drbc through each of its doors: the command, the C++ library and the Python package."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from bench import shapes
from bench.harness import CACHE, PROGRAM, ROOT, THREADS, command, seconds

# A child's peak memory starts at its parent's, so a small process stands in between.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss * 1024)
sys.exit(status != 0)
"""
MODELS = ("guided", "paper")


class Case(NamedTuple):
    shape: str
    size: str
    shrink: int


class Cost(NamedTuple):
    seconds: float
    peak_bytes: float | None = None


def steady_seconds(action: Callable[[], object]) -> float:
    """Repeats a quick action, whose first run is mostly warming up."""
    first = seconds(action)
    return first if first > 0.1 else seconds(action, runs=1 if first > 0.005 else 5)


def launch(arguments: Sequence[object]) -> tuple[Cost, list[str]]:
    """The cost of a whole process, and the lines that it printed."""
    launcher = [sys.executable, "-ISc", LAUNCHER, *map(str, arguments)]
    *lines, last = subprocess.check_output(launcher, text=True).splitlines()
    return Cost(*map(float, last.split())), lines


def through_command(*arguments: object) -> Cost:
    first, _ = launch(command(*arguments))
    return first if first.seconds > 0.1 else min(first, launch(command(*arguments))[0])


def through_cpp(method: str, case: Case) -> Cost:
    file = CACHE / "edges.bin"
    shapes.edges(*case).astype("uint32").tofile(file)
    choice = ("model", method) if method in MODELS else (method, "")
    cost, lines = launch([PROGRAM.with_name("drbc_ranker"), file, *choice, THREADS])
    return cost._replace(seconds=float(lines[0]))


def in_package_python(module: str, *arguments: str) -> str:
    """Runs a module in the Python that the package is built for, which is not the peers'."""
    site = PROGRAM.parent.parent / "python"
    python = [str((site / "python").resolve()), "-m", module, *arguments]
    environment = os.environ | {"PYTHONPATH": str(site)}
    return subprocess.check_output(python, cwd=ROOT, env=environment, text=True)


def through_python(method: str, kind: str, cases: list[Case]) -> list[Cost]:
    printed = in_package_python("bench.doors", json.dumps([method, kind, cases]))
    return [Cost(float(line)) for line in printed.splitlines()]


def given_as(kind: str, case: Case) -> Any:
    """The graph as a Python user would hold it."""
    if kind == "file":
        return shapes.edge_list(*case)
    edges = shapes.edges(*case)
    if kind == "NetworkX":
        import networkx

        return networkx.Graph(edges.tolist())
    if kind == "igraph":
        import igraph

        return igraph.Graph(edges=edges)
    if kind == "SciPy":
        import scipy.sparse

        half = scipy.sparse.coo_array(([1] * len(edges), edges.T), shape=[edges.max() + 1] * 2)
        return (half + half.T).tocsr()
    return edges


def print_python_seconds(method: str, kind: str, cases: list[list[Any]]) -> None:
    import drbc

    choice: dict[str, Any] = {"model": method} if method in MODELS else {"method": method}
    for case in cases:
        graph = given_as(kind, Case(*case))
        print(steady_seconds(partial(drbc.rank, graph, 20, threads=THREADS, **choice)))


if __name__ == "__main__":
    print_python_seconds(*json.loads(sys.argv[1]))
