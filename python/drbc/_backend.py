"""The NetworkX back end, as in `nx.betweenness_centrality(G, backend="drbc")`."""

from typing import Any

import drbc


def convert_from_nx(graph: Any, **_: Any) -> Any:
    # Converting on each call is cheap, and leaves no copy to go stale in NetworkX's cache.
    return graph


def convert_to_nx(result: Any, **_: Any) -> Any:
    return result


def betweenness_centrality(
    G: Any,
    k: int | None = None,
    normalized: bool = True,
    weight: Any = None,
    endpoints: bool = False,
    seed: Any = None,
) -> dict[Any, float]:
    """Raises `NotImplementedError`, NetworkX's sign to try another back end, for what it lacks."""
    if k is not None and k != len(G):
        raise NotImplementedError("drbc samples otherwise: call drbc.betweenness_centrality(G, k)")
    try:
        graph = drbc.Graph(G, weight=weight)
    except ValueError as error:  # Such as a weight of zero, which NetworkX takes.
        raise NotImplementedError(str(error)) from error
    return drbc.betweenness_centrality(graph, normalized=normalized, endpoints=endpoints)
