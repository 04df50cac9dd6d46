"""Find the nodes of a graph that the most shortest paths run through.

>>> import drbc
>>> drbc.rank([("a", "b"), ("b", "c"), ("c", "d")], top=2)
[('b', 2.0), ('c', 2.0)]
"""

# Modules that only some calls need, even json, are imported in those calls, to keep this quick.
from drbc._core import __version__
from drbc._graph import Graph, generate
from drbc._scores import Options, betweenness_centrality, evaluate, rank
from drbc._train import train

__all__ = [
    "Graph",
    "Options",
    "__version__",
    "betweenness_centrality",
    "evaluate",
    "generate",
    "rank",
    "train",
]
