"""Graphs of odd shapes, which nothing was tuned to, in three sizes."""

import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bench.harness import CACHE

Edges: TypeAlias = NDArray[np.int64]

# The number of nodes. The dense graph has fewer, and five times this many edges.
SIZES = {"tiny": 100, "usual": 100_000, "tenfold": 1_000_000}
COMPONENT_NODES = 10


def path(size: int) -> Edges:
    return np.column_stack([np.arange(size - 1), np.arange(1, size)])


def star(size: int) -> Edges:
    return np.column_stack([np.zeros(size, dtype=np.int64), np.arange(1, size + 1)])


def dense(size: int) -> Edges:
    """Half of all pairs are joined."""
    pairs = np.column_stack(np.triu_indices(math.isqrt(20 * size), 1))
    return pairs[np.random.default_rng(1).random(len(pairs)) < 0.5]


def bipartite(size: int) -> Edges:
    """Nine nodes in ten each join three of the others."""
    hubs = size // 10
    sources = np.repeat(np.arange(hubs, size), 3)
    return np.column_stack([sources, np.random.default_rng(1).integers(hubs, size=len(sources))])


def grid(size: int) -> Edges:
    side = math.isqrt(size)
    nodes = np.arange(side * side).reshape(side, side)
    across = np.column_stack([nodes[:, :-1].ravel(), nodes[:, 1:].ravel()])
    down = np.column_stack([nodes[:-1].ravel(), nodes[1:].ravel()])
    return np.concatenate([across, down])


def components(size: int) -> Edges:
    """Separate rings, each with one chord."""
    nodes = np.arange(size).reshape(-1, COMPONENT_NODES)
    rings = np.column_stack([nodes.ravel(), np.roll(nodes, 1, axis=1).ravel()])
    return np.concatenate([rings, nodes[:, [0, COMPONENT_NODES // 3]]])


def names(size: int) -> Edges:
    """Each node joins two earlier ones. Its file names the nodes by long URLs."""
    sources = np.repeat(np.arange(1, size), 2)
    return np.column_stack([sources, np.random.default_rng(1).integers(sources)])


SHAPES: dict[str, Callable[[int], Edges]] = {
    shape.__name__: shape for shape in (path, star, dense, bipartite, grid, components, names)
}
LONG_NAME = "https://example.org/catalogue/collections/natural-history/specimens/{}/record"


def edges(shape: str, size: str, shrink: int = 1) -> Edges:
    """One row an edge, with the nodes numbered from 0. An edge may be repeated."""
    return SHAPES[shape](max(SIZES[size] // shrink, SIZES["tiny"]))


def edge_list(shape: str, size: str, shrink: int = 1) -> Path:
    """The same edges in a file, which is written once and kept."""
    file = CACHE / "shapes" / f"{shape}-{size}{'' if shrink == 1 else f'-by-{shrink}'}.txt"
    if not file.exists():
        name = LONG_NAME if shape == "names" else "{}"
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        with draft.open("w") as text:
            text.writelines(map(f"{name} {name}\n".format, *edges(shape, size, shrink).T.tolist()))
        draft.replace(file)
    return file
