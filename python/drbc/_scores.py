"""Ranking and evaluation."""

import os
from collections.abc import Mapping
from typing import Any, TypedDict, Unpack

from drbc import _core
from drbc._graph import require_file, to_engine
from drbc._job import make_job, whole_number


class Options(TypedDict, total=False):
    """The keywords that `rank`, `betweenness_centrality` and `evaluate` share.

    Attributes:
        model: "guided", "paper" or a file that `train` wrote. It implies `method="model"`.
        strength: Ties whose length is their inverse; see `Graph`.
        directed: Overrides the graph's own direction.
        threads: The cores to use, by default all. No result depends on it.
        device: "cpu" or "cuda".
        progress: Whether long work draws a bar; by default on a terminal and in a notebook.
    """

    model: str | os.PathLike[str] | None
    strength: Any
    directed: bool | None
    threads: int | None
    device: str
    progress: bool | None


def rank(
    graph: Any,
    top: int | str | None = None,
    method: str = "auto",
    *,
    weight: Any = None,
    probes: int | None = None,
    seed: int | None = None,
    normalized: bool = False,
    intervals: bool = False,
    **options: Unpack[Options],
) -> list[tuple[Any, ...]]:
    """Returns `(node, score)` pairs, best first.

    Args:
        graph: Anything that `Graph` takes. Nodes come back as the graph has them.
        top: A count, or a share such as "1%". By default every node.
        method: "exact", "model", "sample" or a baseline such as "degree". "auto" is exact where
            that takes about a second or less, and otherwise the guided model.
        weight: The edges' lengths; see `Graph`.
        probes: The effort of the guided model and of "sample". More is more accurate.
        seed: Picks the probes. The default is fixed, so that a call can be repeated.
        normalized: Divides by the number of pairs, as NetworkX does.
        intervals: Returns `(node, score, low, high)`, with a 90% interval.

    Raises:
        ValueError: The graph or an option is bad.
    """
    scorer = _scorer(method, probes, seed, options, normalized=normalized, intervals=intervals)
    engine, job = _prepare(graph, weight, options)
    return scorer.rank(engine, "all" if top is None else str(top), job)


def betweenness_centrality(
    G: Any,
    k: int | None = None,
    normalized: bool = True,
    weight: Any = None,
    endpoints: bool = False,
    seed: Any = None,
    *,
    method: str | None = None,
    **options: Unpack[Options],
) -> dict[Any, float]:
    """Returns each node's betweenness, with the arguments and defaults of NetworkX's function.

    Scores are exact unless `k`, `method` or `model` is given. With `k`, the guided model estimates
    them from that many probes. `seed` may also be a generator of `random` or NumPy.

    Raises:
        NotImplementedError: `endpoints` is true.
        ValueError: The graph or an option is bad.
    """
    if endpoints:
        raise NotImplementedError("drbc leaves end points out, so endpoints must be False")
    if method is None:
        method = "exact" if k is None and options.get("model") is None else "model"
    if hasattr(seed, "random"):
        seed = int(seed.random() * 2**53)
    scorer = _scorer(method, k, seed, options, normalized=normalized)
    return scorer.scores(*_prepare(G, weight, options))


def evaluate(
    graph: Any,
    truth: Mapping[Any, float] | str | os.PathLike[str] | None = None,
    method: str = "auto",
    *,
    weight: Any = None,
    probes: int | None = None,
    seed: int | None = None,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """Scores a method against `truth`: a dict, a file of scores, or by default exact scores.

    The other arguments are those of `rank`. Returns `top1`, `top5`, `top10`, `kendall_tau_a` and
    `kendall_tau_b` as fractions of 1, with the `method` that answered and its `seconds`.
    """
    import json

    scorer = _scorer(method, probes, seed, options)
    engine, job = _prepare(graph, weight, options)
    result: dict[str, Any] = json.loads(scorer.evaluate(engine, _true_scores(truth, engine), job))
    del result["graphs"]
    return result


def _scorer(
    method: str,
    probes: int | None,
    seed: int | None,
    options: Options,
    *,
    normalized: bool = False,
    intervals: bool = False,
) -> _core.Scorer:
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    model = os.fspath(options.get("model") or "")
    probes, seed = whole_number("probes", probes, 1), whole_number("seed", seed, 0)
    return _core.Scorer(method, model, probes, seed, bool(normalized), bool(intervals))


def _prepare(graph: Any, weight: Any, options: Options) -> tuple[_core.Graph, _core.Job]:
    job = make_job(options.get("threads"), options.get("device", "cpu"), options.get("progress"))
    return to_engine(graph, job, weight, options.get("strength"), options.get("directed"), {}), job


def _true_scores(truth: Any, graph: _core.Graph) -> list[float]:
    if truth is None:
        return []
    if isinstance(truth, str | os.PathLike):
        require_file(truth)
        return _core.read_truth(truth, graph)
    try:
        return [float(truth[node]) for node in graph.nodes()]
    except KeyError as error:
        raise ValueError(f"the truth has no score for the node {error}") from None
