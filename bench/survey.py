"""Every command, method and writer on graphs of odd shapes, with the worst gap of each.

Loading counts on both sides. A command is timed as a whole process, and its peer is charged the
start of a bare Python but no import. A peer's searches are scaled from a few sources, it is
stopped after 1.5 s, and it gets the largest graph only if it kept up on the usual one. Slow jobs
take smaller graphs.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bench import doors, shapes
from bench.doors import Case
from bench.harness import CACHE, Cost, drbc, launch, print_table, scores_of
from bench.survey_peers import PeerTime, fastest_peer, generator_seconds

# For each method, the peers' task and how many times smaller its graphs are.
METHODS = {
    "auto": ("auto", 10),
    "exact": ("exact", 100),
    "sample": ("probes", 10),
    "guided": ("probes", 10),
    "paper": (None, 10),
    "degree": ("degree", 1),
    "closeness": ("closeness", 100),
    "eigenvector": ("eigenvector", 100),
    "clustering": ("clustering", 10),
    "node2vec": ("node2vec", 100),
}
WRITERS = {"tsv": "csv", "csv": "csv", "json": "json", "html": None}
INPUTS = ("file", "NetworkX", "igraph", "SciPy")


class Job(NamedTuple):
    door: str
    name: str
    ours: Callable[[list[Case]], list[Cost]]
    task: str | None
    kind: str = "file"
    shrink: int = 10


class Result(NamedTuple):
    case: Case
    ours: Cost
    theirs: PeerTime | None

    @property
    def ratio(self) -> float:
        return self.theirs.seconds / self.ours.seconds if self.theirs else float("inf")


def each(measure: Callable[[Case], Cost]) -> Callable[[list[Case]], list[Cost]]:
    return lambda cases: [measure(case) for case in cases]


def on_file(name: str, *options: object) -> Callable[[list[Case]], list[Cost]]:
    return each(lambda case: doors.through_command(name, shapes.edge_list(*case), *options))


def evaluate(case: Case) -> Cost:
    file = shapes.edge_list(*case)
    truth = scores_of(file, "degree")
    return doors.through_command("evaluate", file, "--method=degree", "--truth", truth)


def generate(case: Case) -> Cost:
    options = "--nodes", shapes.SIZES[case.size], "-m", 4, "-o", CACHE / "generated.txt"
    return doors.through_command("generate", "barabasi-albert", *options)


def all_jobs(every_door: bool) -> Iterator[Job]:
    for method, (task, shrink) in METHODS.items():
        option = "--model" if method in doors.MODELS else "--method"
        yield Job("command", method, on_file("rank", option, method), task, shrink=shrink)
        if every_door or method in ("exact", "degree"):
            cpp = each(partial(doors.through_cpp, method))
            yield Job("C++", method, cpp, task, "array", max(10, shrink))
            python = partial(doors.through_python, method, "array")
            yield Job("Python", method, python, task, "array", max(10, shrink))
    for writer, task in WRITERS.items():
        output = "--report" if writer == "html" else "-o", CACHE / f"ranking.{writer}"
        yield Job("command", writer, on_file("rank", "--method=degree", *output), task)
    yield Job("command", "evaluate", each(evaluate), "evaluate")
    yield Job("command", "stats", on_file("stats"), "stats", shrink=100)
    yield Job("command", "generate", each(generate), None, shrink=1)
    for kind in INPUTS:
        python = partial(doors.through_python, "degree", kind)
        yield Job("Python", kind, python, "degree", kind, 100 if kind == "NetworkX" else 10)


def peer_time(job: Job, case: Case) -> PeerTime | None:
    if job.name == "generate":
        return generator_seconds(shapes.SIZES[case.size])
    task = job.task
    if task == "auto":
        drbc("rank", shapes.edge_list(*case), "--top=1", "--probes=1", "-o", CACHE / "auto.json")
        chosen = json.loads((CACHE / "auto.json").read_text())["method"]
        task = "exact" if chosen == "exact" else "probes"
    return fastest_peer(task, job.kind, case) if task else None


def measure(job: Job, chosen_shapes: list[str]) -> Iterator[Result]:
    names = ["barabasi-albert"] if job.name == "generate" else chosen_shapes
    cases = [Case(shape, size, job.shrink) for shape in names for size in shapes.SIZES]
    start = launch([sys.executable, "-Sc", ""])[0].seconds if job.door == "command" else 0
    for case, ours in zip(cases, job.ours(cases), strict=True):
        theirs = peer_time(job, case)
        yield Result(case, ours, theirs and theirs._replace(seconds=theirs.seconds + start))


def worst_growth(results: list[Result], figure: str) -> str:
    values = {result.case[:2]: getattr(result.ours, figure) for result in results}
    if None in values.values():
        return ""
    times, shape = max((values[s, "tenfold"] / values[s, "usual"], s) for s, _ in values)
    return f"{times:.0f}x, {shape}"


def against_peer(result: Result) -> str:
    if result.theirs is None:
        return ""
    return f"{'over ' * result.theirs.stopped}{result.ratio:.1f}x {result.theirs.peer}"


def summary(job: Job, results: list[Result]) -> list[str]:
    slowest = max(results, key=lambda result: result.ours.seconds)
    worst = min(results, key=lambda result: result.ratio)
    return [
        f"{job.door}, {job.name}",
        f"{shapes.SIZES['tenfold'] // job.shrink:,}",
        f"{slowest.ours.seconds:.3f} s, {slowest.case.shape}",
        f"{against_peer(worst)}, {worst.case.size} {worst.case.shape}" if worst.theirs else "",
        worst_growth(results, "seconds"),
        worst_growth(results, "peak_bytes"),
    ]


def details(job: Job, results: list[Result]) -> Iterator[list[str]]:
    for result in results:
        time, peak = result.ours
        costs = f"{time:.5f}", f"{peak / 1e6:.0f}" if peak else "", against_peer(result)
        yield [f"{job.door}, {job.name}", f"{result.case.size} {result.case.shape}", *costs]


def main(arguments: list[str]) -> None:
    names = list(dict.fromkeys(job.name for job in all_jobs(every_door=False)))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", nargs="+", choices=names, default=names)
    parser.add_argument("--shapes", nargs="+", choices=shapes.SHAPES, default=list(shapes.SHAPES))
    parser.add_argument("--every-door", action="store_true", help="all methods in C++ and Python")
    parser.add_argument("--full", action="store_true", help="ten times larger, up to a million")
    parser.add_argument("--details", action="store_true", help="a row for each graph too")
    options = parser.parse_args(arguments)

    CACHE.mkdir(parents=True, exist_ok=True)
    jobs = [job for job in all_jobs(options.every_door) if job.name in options.jobs]
    if options.full:
        jobs = [job._replace(shrink=max(1, job.shrink // 10)) for job in jobs]
    measured = [(job, list(measure(job, options.shapes))) for job in jobs]
    measured.sort(key=lambda pair: min(result.ratio for result in pair[1]))
    if options.details:
        rows = (row for pair in measured for row in details(*pair))
        print_table(["Job", "Graph", "Seconds", "Peak (MB)", "Speed against peer"], rows)
    header = ["Job", "Nodes", "Slowest", "Least speed against peer (target 1x)"]
    print_table(
        [*header, "Most growth in time", "In memory"], (summary(*pair) for pair in measured)
    )
