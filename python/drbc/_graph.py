"""Graphs in the engine's own form."""

import os
from typing import Any

from drbc import _core
from drbc._convert import to_doubles, to_edges
from drbc._job import make_job, whole_number


class Graph:
    """A graph converted once, to be ranked many times. Every function takes one.

    Args:
        graph: A file's path, a NetworkX or igraph graph, a SciPy sparse matrix, a NumPy edge
            array, a pandas edge table, a PyTorch Geometric `edge_index` or `Data`, or an iterable
            of `(u, v)` or `(u, v, weight)`.
        weight: The edges' lengths: the name of a column or attribute, `True` for a matrix's
            values or a third column, or one number for each edge. By default an edge is one hop.
        strength: As `weight`, for ties whose length is their inverse.
        directed: Overrides the graph. By default edge lists are undirected, and a matrix or
            `edge_index` is directed unless it is symmetric.
        threads: The cores to use for the conversion.
        **reading: For a file, the command line's `format`, `source`, `target`, `header`,
            `separator` and `decimal_comma`. For a pandas table, `source` and `target`.
    """

    def __init__(
        self,
        graph: Any,
        *,
        weight: Any = None,
        strength: Any = None,
        directed: bool | None = None,
        threads: int | None = None,
        **reading: Any,
    ) -> None:
        self._engine = to_engine(graph, make_job(threads), weight, strength, directed, reading)

    @property
    def directed(self) -> bool:
        """Whether edges are one-way."""
        return self._engine.directed

    def nodes(self) -> list[Any]:
        """Every node, in the order that breaks ties."""
        return self._engine.nodes()

    def edges(self) -> list[tuple[Any, ...]]:
        """Each edge once, as `(u, v)` or `(u, v, length)`, without loops and parallel edges."""
        return self._engine.edges()

    def __len__(self) -> int:
        return self._engine.node_count

    def __repr__(self) -> str:
        return f"<drbc.Graph of {len(self)} nodes, {'' if self.directed else 'un'}directed>"


def generate(
    family: str, nodes: int | None = None, *, seed: int | None = None, **parameters: Any
) -> Graph:
    """Draws a random graph, the same one that `drbc generate` does with that seed.

    >>> len(generate("powerlaw-cluster", 5000, m=4, p=0.05, seed=1))
    5000
    """
    import json

    recipe = {"family": family, **parameters} | ({} if nodes is None else {"nodes": nodes})
    text = json.dumps(recipe, default=float)
    return Graph(_core.generate(text, whole_number("seed", seed, 0), make_job()))


def to_engine(
    graph: Any,
    job: _core.Job,
    weight: Any,
    strength: Any,
    directed: bool | None,
    reading: dict[str, Any],
) -> _core.Graph:
    """The arguments are those of `Graph`."""
    weight = None if weight is False else weight
    strength = None if strength is False else strength
    if weight is not None and strength is not None:
        raise ValueError("give weight or strength, not both")
    if isinstance(graph, Graph | _core.Graph):
        if reading or any(value is not None for value in (weight, strength, directed)):
            raise ValueError("a drbc.Graph has its weights and its direction already")
        return graph._engine if isinstance(graph, Graph) else graph
    if isinstance(graph, str | os.PathLike):
        require_file(graph)
        reading |= {key: str(reading[key]) for key in ("source", "target") if key in reading}
        return _core.read(graph, job, directed, _column(weight), _column(strength), **reading)
    edges = to_edges(graph, weight if strength is None else strength, **reading)
    return _core.build(
        edges.node_count,
        edges.labels,
        edges.sources,
        edges.targets,
        None if edges.weights is None else to_doubles(edges.weights),
        strength is not None,
        edges.directed if directed is None else directed,
        job,
    )


def require_file(path: str | os.PathLike[str]) -> None:
    """Raises the `OSError` that Python code expects of a missing file."""
    if path != "-":
        os.stat(path)


def _column(choice: object) -> str:
    if choice is None:
        return ""
    return "3" if choice is True else str(choice)
