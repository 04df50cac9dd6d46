"""Turns other libraries' graphs into columns of node numbers, importing none that is not in use."""

import sys
import warnings
from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from drbc import _core

_END_POINT_COLUMNS = [("source", "target"), ("from", "to"), ("src", "dst"), ("u", "v")]


class Edges(NamedTuple):
    node_count: int
    labels: Sequence[Hashable] | None  # None if each node is its own number.
    sources: Any  # Both are buffers of 32-bit unsigned integers.
    targets: Any
    weights: Iterable[Any] | None
    directed: bool | None  # None if the graph is directed unless it is symmetric.


def to_edges(graph: Any, weight: Any, **columns: Any) -> Edges:
    """`weight` picks the graph's own weights, or holds one for each edge."""
    if _is_sequence(weight) and not _is_a(graph, "networkx", "Graph"):
        return to_edges(graph, None, **columns)._replace(weights=weight)
    for module, class_name, convert in _CONVERTERS:
        if _is_a(graph, module, class_name):
            return convert(graph, weight, **columns)
    if isinstance(graph, Iterable) and not isinstance(graph, Mapping | bytes):
        return _from_tuples(graph, weight, **columns)
    raise TypeError(f"cannot take a {type(graph).__name__} as a graph")


def _is_a(value: object, module: str, class_name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), class_name, ()))


def _is_sequence(value: object) -> bool:
    # Tuples come by the million, and asking an abstract class is slow.
    return type(value) is tuple or (isinstance(value, Iterable) and not isinstance(value, str))


def _end_points(packed: bytes) -> tuple[memoryview, memoryview]:
    ends = memoryview(packed).cast("I")
    return ends[0::2], ends[1::2]


def _from_networkx(graph: Any, weight: Any) -> Edges:
    if weight is not None:
        return _from_weighted_networkx(graph, weight)
    labels = list(graph)
    numbers = dict(zip(labels, range(len(labels)), strict=True))
    ends = _end_points(_core.pack_rows(graph.adjacency(), numbers))
    return Edges(len(labels), labels, *ends, None, graph.is_directed())


def _from_weighted_networkx(graph: Any, weight: Any) -> Edges:
    """Follows NetworkX: a missing attribute is 1, and a function hides an edge by giving None."""
    if isinstance(weight, bool) or not isinstance(weight, Hashable):
        raise ValueError("a NetworkX graph takes its weights from an attribute or a function")
    if callable(weight):
        arcs = ((u, v, weight(u, v, d)) for u, row in graph.adjacency() for v, d in row.items())
        edges = [edge for edge in arcs if edge[2] is not None]
    else:
        edges = list(graph.edges(data=weight, default=1))
        if edges and weight != "weight" and all(weight not in d for *_, d in graph.edges.data()):
            warnings.warn(f"no edge has the attribute {weight!r}, so each is one hop", stacklevel=2)
    return _from_tuples(edges, True, graph)._replace(directed=graph.is_directed())


def _from_igraph(graph: Any, weight: Any) -> Edges:
    ends = _end_points(_core.pack_pairs(graph.get_edgelist()))
    labels = graph.vs["name"] if "name" in graph.vertex_attributes() else None
    if labels is not None and len(set(labels)) < len(labels):
        raise ValueError("two vertices have the same name; delete the attribute to get indices")
    if weight is not None and weight not in graph.edge_attributes():
        raise ValueError(f"the edges have no attribute {weight!r}")
    weights = None if weight is None else graph.es[weight]
    return Edges(graph.vcount(), labels, *ends, weights, graph.is_directed())


def _from_scipy(matrix: Any, weight: Any) -> Edges:
    import numpy

    size = matrix.shape[0]
    if matrix.shape != (size, size):
        raise ValueError(f"an adjacency matrix must be square, not {matrix.shape}")
    matrix = matrix.tocsr()
    if not (matrix.has_canonical_format and matrix.data.all()):
        matrix = matrix.copy()
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    sources = numpy.arange(size, dtype="uint32").repeat(numpy.diff(matrix.indptr))
    weights = None if weight is None else matrix.data
    return Edges(size, None, sources, matrix.indices.astype("uint32"), weights, None)


def _from_numpy(table: Any, weight: Any) -> Edges:
    import numpy

    table = numpy.asarray(table)
    if table.ndim == 2 and table.shape[0] == 2 and table.shape[1] not in (2, 3):
        table = table.T
    if table.ndim != 2 or table.shape[1] not in (2, 3):
        raise ValueError(
            f"an edge array has the shape (m, 2) or (m, 3), not {table.shape}; "
            "pass an adjacency matrix as scipy.sparse.csr_array(matrix)"
        )
    if weight is not None and table.shape[1] == 2:
        raise ValueError("the edge array has no third column to take weights from")
    weights = None if weight is None else table[:, 2]
    if table.dtype.kind not in "iuf":
        return _from_tuples(table[:, :2].tolist(), None)._replace(weights=weights)
    labels, ends = _number_ids(table[:, :2])
    count = int(ends.max()) + 1 if labels is None else len(labels)
    return Edges(count, labels, ends[:, 0], ends[:, 1], weights, False)


def _number_ids(ids: Any) -> tuple[list[Hashable] | None, Any]:
    """The distinct ids, or None if they are 0..n-1, and the place of each id among them."""
    import numpy

    if ids.dtype.kind == "f":
        if not numpy.all((abs(ids) < 2**53) & (ids == ids.round())):
            raise ValueError("the node ids of an edge array must be whole numbers")
        ids = ids.astype("int64")
    if ids.size == 0 or ids.min() < 0 or (largest := int(ids.max())) > 4 * ids.size:
        distinct, places = numpy.unique(ids, return_inverse=True)
        return distinct.tolist(), places.reshape(ids.shape).astype("uint32")
    used = numpy.zeros(largest + 1, dtype=bool)
    used[ids] = True
    if used.all():
        return None, ids.astype("uint32")
    return used.nonzero()[0].tolist(), (used.cumsum(dtype="uint32") - 1)[ids]


def _from_pandas(table: Any, weight: Any, source: Any = None, target: Any = None) -> Edges:
    import pandas

    if table.index.nlevels > 1:  # OSMnx keeps the end points there.
        table = table.reset_index()
    if (source is None) != (target is None):
        raise ValueError("give both source and target, or neither")
    if source is None:
        source, target = _end_point_columns(list(table.columns))
    for column in (source, target, weight):
        if column is not None and column not in table.columns:
            raise ValueError(f"there is no column {column!r} among {list(table.columns)}")
    places, distinct = pandas.factorize(pandas.concat([table[source], table[target]]))
    sources, targets = places.reshape(2, len(table))
    if (missing := (sources < 0) | (targets < 0)).any():
        raise ValueError(f"row {table.index[missing.argmax()]} lacks an end point")
    weights = None if weight is None else table[weight].to_numpy("float64", na_value=float("nan"))
    ends = sources.astype("uint32"), targets.astype("uint32")
    return Edges(len(distinct), distinct.tolist(), *ends, weights, False)


def _end_point_columns(columns: list[Any]) -> tuple[Any, Any]:
    if len(columns) < 2:
        raise ValueError("an edge table needs two columns of end points")
    by_name = {str(column).lower(): column for column in columns}
    for source, target in _END_POINT_COLUMNS:
        if source in by_name and target in by_name:
            return by_name[source], by_name[target]
    return columns[0], columns[1]


def _from_edge_index(index: Any, weight: Any) -> Edges:
    if index.ndim != 2 or len(index) != 2 or index.is_floating_point():
        raise ValueError(f"an edge_index holds integers in two rows, not {tuple(index.shape)}")
    if weight is not None:
        raise ValueError("an edge_index has no weights of its own; pass one for each edge")
    ends = index.cpu().numpy()
    if ends.min(initial=0) < 0:
        raise ValueError("an edge_index cannot hold a negative node")
    sources, targets = ends.astype("uint32")
    return Edges(int(ends.max(initial=-1)) + 1, None, sources, targets, None, None)


def _from_pyg(data: Any, weight: Any) -> Edges:
    weights = None if weight is None else data[weight]
    edges = _from_edge_index(data.edge_index, None)
    return edges._replace(node_count=data.num_nodes, weights=weights)


def _from_tuples(edges: Iterable[Any], weight: Any, nodes: Iterable[Hashable] = ()) -> Edges:
    numbers = {node: index for index, node in enumerate(nodes)}
    sources, targets, weights = array("I"), array("I"), []
    for edge in edges:
        if not _is_sequence(edge) or len(edge) < (2 if weight is None else 3):
            shape = "(u, v)" if weight is None else "(u, v, weight)"
            raise ValueError(f"{edge!r} is not an edge {shape}")
        sources.append(numbers.setdefault(edge[0], len(numbers)))
        targets.append(numbers.setdefault(edge[1], len(numbers)))
        if weight is not None:
            weights.append(edge[-1].get(weight, 1) if isinstance(edge[-1], dict) else edge[-1])
    return Edges(len(numbers), list(numbers), sources, targets, weights or None, False)


_CONVERTERS: list[tuple[str, str, Callable[..., Edges]]] = [
    ("networkx", "Graph", _from_networkx),
    ("igraph", "Graph", _from_igraph),
    ("numpy", "ndarray", _from_numpy),
    ("scipy.sparse", "sparray", _from_scipy),
    ("scipy.sparse", "spmatrix", _from_scipy),
    ("pandas", "DataFrame", _from_pandas),
    ("torch", "Tensor", _from_edge_index),
    ("torch_geometric.data", "Data", _from_pyg),
]


def to_doubles(values: Any) -> Any:
    """A buffer of doubles. Text counts as a number, as OSMnx stores lengths that way."""
    if _is_a(values, "torch", "Tensor"):
        values = values.detach().cpu().numpy()
    try:
        if _is_a(values, "numpy", "ndarray"):
            return values.astype("float64").ravel()
        return array("d", map(float, values))
    except (TypeError, ValueError) as error:
        raise ValueError(f"a weight is not a number: {error}") from None
