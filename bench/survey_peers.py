"""How long igraph, NetworKit and rustworkx take over the survey's jobs."""

import gc
import math
import multiprocessing
import signal
import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import igraph
import networkit
import numpy as np
import pandas
import rustworkx
import scipy.sparse
import scipy.stats

from bench.doors import Case, given_as, steady_seconds
from bench.harness import CACHE, seconds
from bench.peers import Edges, networkit_estimate

PROBES = 512
PATIENCE_SECONDS = 1.5


class PeerTime(NamedTuple):
    seconds: float
    peer: str
    stopped: bool  # If so, the time is a lower bound.


def scaled(search: Callable[[int], object], sources: int) -> float:
    """The time of a search from many sources, from as few as take a tenth of a second."""
    count = min(4, sources)
    while (time := steady_seconds(partial(search, count))) < 0.1 and count < sources:
        count = min(sources, max(2 * count, int(count * 0.12 / time)))
    return time * sources / count


def some_nodes(graph: Any, count: int) -> list[int]:
    return list(np.random.default_rng(1).choice(graph.vcount(), count, replace=False).tolist())


def whole(work: Callable[[Any], object]) -> Callable[[Any], float]:
    return lambda graph: steady_seconds(partial(work, graph))


def igraph_paths(graph: Any, most: float = math.inf) -> float:
    sources = int(min(most, graph.vcount()))
    return scaled(lambda count: graph.betweenness(sources=some_nodes(graph, count)), sources)


def igraph_distances(graph: Any, most: float = math.inf) -> float:
    sources = int(min(most, graph.vcount()))
    return scaled(lambda count: graph.closeness(some_nodes(graph, count)), sources)


def igraph_statistics(graph: Any) -> float:
    """Distances are measured from as many nodes as `drbc stats` takes."""
    steps = graph.degree, graph.connected_components, graph.transitivity_avglocal_undirected
    sources = max(256, 10**9 // (graph.vcount() + 2 * graph.ecount()))
    return sum(map(steady_seconds, steps)) + igraph_distances(graph, sources)


def networkit_paths(graph: Any, most: float = math.inf) -> float:
    sources = int(min(most, graph.numberOfNodes()))
    return scaled(lambda count: networkit_estimate(graph, count)(), sources)


def by_degree(graph: Any) -> Any:
    return pandas.Series(graph.degree()).sort_values(ascending=False).reset_index()


def compare_degrees(graph: Any) -> float:
    by_degree(graph).to_csv(CACHE / "peer.txt", sep="\t", index=False)
    truth = partial(pandas.read_csv, CACHE / "peer.txt", sep="\t")
    return steady_seconds(lambda: scipy.stats.kendalltau(graph.degree(), truth().iloc[:, 1]))


centrality = networkit.centrality
# For each task and library, a function that takes the library's graph and returns seconds.
# The others' eigenvectors stop at a far looser tolerance than igraph's and ours.
TASKS: dict[str, dict[str, Callable[[Any], float]]] = {
    "exact": {
        "igraph": igraph_paths,
        "NetworKit": networkit_paths,
        "rustworkx": whole(rustworkx.betweenness_centrality),
    },
    "probes": {
        "igraph": partial(igraph_paths, most=PROBES),
        "NetworKit": partial(networkit_paths, most=PROBES),
    },
    "degree": {
        "igraph": whole(igraph.Graph.degree),
        "NetworKit": whole(lambda graph: centrality.DegreeCentrality(graph).run()),
        "rustworkx": whole(rustworkx.degree_centrality),
    },
    "closeness": {
        "igraph": igraph_distances,
        "NetworKit": whole(lambda graph: centrality.Closeness(graph, True, 1).run()),
        "rustworkx": whole(rustworkx.closeness_centrality),
    },
    "eigenvector": {"igraph": whole(igraph.Graph.eigenvector_centrality)},
    "clustering": {
        "igraph": whole(igraph.Graph.transitivity_local_undirected),
        "NetworKit": whole(lambda graph: centrality.LocalClusteringCoefficient(graph, True).run()),
    },
    "node2vec": {
        "NetworKit": whole(lambda graph: networkit.embedding.Node2Vec(graph, 1, 2, 40, 5, 64).run())
    },
    "stats": {"igraph": igraph_statistics},
    "evaluate": {"igraph": compare_degrees},
    "csv": {"igraph": whole(lambda graph: by_degree(graph).to_csv(CACHE / "peer.txt"))},
    "json": {
        "igraph": whole(
            lambda graph: by_degree(graph).to_json(CACHE / "peer.txt", orient="records")
        )
    },
}


def read(library: str, path: str, named: bool) -> Any:
    if library == "igraph":
        return (igraph.Graph.Read_Ncol if named else igraph.Graph.Read_Edgelist)(
            path, directed=False
        )
    if library == "NetworKit":
        return networkit.graphio.EdgeListReader(" ", 0, continuous=not named).read(path)
    return rustworkx.PyGraph.read_edge_list(path, labels=named)


def convert(library: str, kind: str, given: Any) -> Any:
    if kind == "NetworkX":
        given = list(given.edges)
    elif kind == "igraph":
        given = given.get_edgelist()
    elif kind == "SciPy":
        given = np.column_stack(scipy.sparse.triu(given).coords)
    if library == "igraph":
        return igraph.Graph(edges=given)
    if library == "NetworKit":
        return Edges(np.asarray(given)).as_networkit()
    graph = rustworkx.PyGraph()
    graph.extend_from_edge_list(
        given if isinstance(given, list) else list(map(tuple, given.tolist()))
    )
    return graph


def apart(prepare: Callable[[], Any], measure: Callable[[Any], float]) -> float:
    """Measures in a process of its own, which is ended, giving infinity, if it takes too long."""
    result = multiprocessing.RawValue("d", math.inf)

    def run() -> None:
        gc.freeze()  # A collection would copy every page that is shared with the parent.
        warnings.simplefilter("ignore")
        prepared = prepare()
        signal.setitimer(signal.ITIMER_REAL, PATIENCE_SECONDS)
        result.value = measure(prepared)

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    process.join()
    if process.exitcode not in (0, -signal.SIGALRM):
        raise RuntimeError("a peer failed")
    return float(result.value)


@cache
def load_seconds(library: str, kind: str, case: Case) -> float:
    def load(given: Any) -> object:
        if kind == "file":
            return read(library, str(given), named=case.shape == "names")
        return convert(library, kind, given)

    return apart(partial(given_as, kind, case), whole(load))


@cache
def task_seconds(library: str, task: str, case: Case) -> float:
    def prepare() -> Any:
        if case.shape == "names":
            return convert(library, "array", given_as("array", case))
        return read(library, str(given_as("file", case)), named=False)

    return apart(prepare, TASKS[task][library])


def total_seconds(library: str, task: str, kind: str, case: Case) -> float:
    loading = load_seconds(library, kind, case)
    return loading if math.isinf(loading) else loading + task_seconds(library, task, case)


def fastest_peer(task: str, kind: str, case: Case) -> PeerTime:
    """The least time to load a graph of some kind and do a task on it."""
    libraries = list(TASKS[task])
    if case.size == "tenfold":
        usual = {
            name: total_seconds(name, task, kind, case._replace(size="usual")) for name in libraries
        }
        libraries = [name for name in libraries if usual[name] <= 1.5 * min(usual.values())]
    time, library = min((total_seconds(name, task, kind, case), name) for name in libraries)
    stopped = math.isinf(time)
    return PeerTime(PATIENCE_SECONDS if stopped else time, library, stopped)


def generator_seconds(nodes: int) -> PeerTime:
    """A Barabási-Albert graph, written to a file."""
    time = seconds(lambda: igraph.Graph.Barabasi(nodes, 4).write_edgelist(str(CACHE / "peer.txt")))
    return PeerTime(time, "igraph", stopped=False)
