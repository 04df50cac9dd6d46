"""Times drbc through each of its doors: the command, the C++ library and the Python package."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from bench import shapes
from bench.harness import CACHE, PROGRAM, ROOT, THREADS, Cost, command, launch, seconds

MODELS = ("guided", "paper")


class Case(NamedTuple):
    shape: str
    size: str
    shrink: int


def steady_seconds(action: Callable[[], object]) -> float:
    """Repeats a quick action, whose first run is mostly warming up."""
    first = seconds(action)
    return first if first > 0.1 else seconds(action, runs=1 if first > 0.005 else 5)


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
