"""Ranks a graph with an installed package and its program: `python check.py PROGRAM`."""

import subprocess
import sys

import drbc

graph = drbc.generate("powerlaw-cluster", 2000)
edge_list = "".join(f"{u} {v}\n" for u, v in graph.edges())
[(best, _)] = drbc.rank(graph, top=1, method="exact")

for model in ("guided", "paper"):
    command = [sys.argv[1], "rank", "-", "--model", model, "--top", "5"]
    rows = subprocess.check_output(command, input=edge_list, text=True).splitlines()[1:]
    top = [node for node, _ in drbc.rank(graph, top=5, model=model)]
    assert [int(row.split("\t")[1]) for row in rows] == top
    assert best in top

print(f"{drbc.__file__} ranks graphs")
