"""The other libraries' betweenness, each as a function that is ready to be timed."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import igraph
import networkit
import numpy as np
import rustworkx
from numpy.typing import NDArray

from bench.harness import THREADS

Scores = Callable[[], Any]

networkit.setNumberOfThreads(THREADS)


@dataclass
class Edges:
    """A simple graph on the nodes 0..n-1."""

    ends: NDArray[np.int64]
    directed: bool = False
    lengths: NDArray[np.float64] | None = None

    @classmethod
    def read(cls, path: Path) -> "Edges":
        return cls(np.loadtxt(path, dtype=np.int64))

    @property
    def node_count(self) -> int:
        return int(self.ends.max()) + 1

    def as_networkit(self) -> Any:
        graph = networkit.Graph(self.node_count, self.lengths is not None, self.directed)
        columns = tuple(np.ascontiguousarray(self.ends.T, dtype=np.uint64))
        graph.addEdges(columns if self.lengths is None else (self.lengths, columns))
        return graph


def igraph_exact(edges: Edges) -> Scores:
    graph = igraph.Graph(edges.node_count, edges.ends, directed=edges.directed)
    return lambda: graph.betweenness(weights=edges.lengths)


def networkit_exact(edges: Edges) -> Scores:
    graph = edges.as_networkit()
    return lambda: networkit.centrality.Betweenness(graph).run().scores()


def rustworkx_exact(edges: Edges) -> Scores:
    graph = rustworkx.PyGraph()
    graph.extend_from_edge_list([tuple(edge) for edge in edges.ends.tolist()])
    return lambda: rustworkx.betweenness_centrality(graph, normalized=False)


def networkit_estimate(graph: Any, samples: int) -> Scores:
    networkit.setSeed(1, True)
    estimate = networkit.centrality.EstimateBetweenness
    return lambda: estimate(graph, samples, normalized=False, parallel=True).run().scores()


def networkit_kadabra(graph: Any, error: float) -> Scores:
    networkit.setSeed(1, True)
    return lambda: networkit.centrality.KadabraBetweenness(graph, error, 0.1).run().scores()
