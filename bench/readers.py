"""Times each reader, from a file to a built graph, beside NetworKit's or igraph's."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import igraph
import networkit
import numpy as np
from numpy.typing import NDArray

from bench.harness import THREADS, drbc, print_table, seconds

Row = tuple[str, ...]


def our_seconds(path: Path) -> float:
    """The whole command, of which ranking by degree is a small part."""
    return seconds(partial(drbc, "rank", path, "--method", "degree"), runs=3)


def random_edges(count: int) -> NDArray[np.int32]:
    """Edges on the nodes 1 to count / 10, in random order: the worst for caches."""
    return np.random.default_rng(1).integers(1, count // 10 + 1, (count, 2), np.int32)


def write_edge_list(path: Path, count: int, prefix: str = "") -> Path:
    names = [f"{prefix}{node}" for node in range(count // 10 + 1)]
    sources = np.array([f"{name} " for name in names], "S")
    targets = np.array([f"{name}\n" for name in names], "S")
    with path.open("wb") as file:
        for edges in np.array_split(random_edges(count), 100):
            padded = np.column_stack((sources[edges[:, 0]], targets[edges[:, 1]]))
            file.write(padded.tobytes().replace(b"\0", b""))
    return path


def faster_row(title: str, ours: float, peer: str, theirs: float, target: int) -> Row:
    return title, f"{ours:.2f}", peer, f"{theirs:.2f}", f"{theirs / ours:.1f}x faster", f"{target}x"


def edge_list_rows(folder: Path, count: int) -> Iterator[Row]:
    path = write_edge_list(folder / "edges.txt", count)
    base = our_seconds(path)
    networkit.setNumberOfThreads(THREADS)
    peer = seconds(partial(networkit.graphio.EdgeListReader(" ", 1).read, str(path)))
    yield faster_row("Numbers", base, "NetworKit", peer, 5)

    for title, prefix in ("Names of 8 bytes", "n"), ("Names of 21 bytes", "9606.ENSP00000"):
        ours = our_seconds(write_edge_list(path, count, prefix))
        yield title, f"{ours:.2f}", "Numbers", f"{base:.2f}", f"{ours / base:.1f}x slower", "2x"


def format_texts(count: int) -> dict[str, str]:
    """One graph in each format, by file name."""
    n = count // 10
    nodes = range(1, n + 1)
    edges = [(u, v) for u, v in random_edges(count).tolist() if u != v]
    m = len(edges)
    neighbors: list[list[int]] = [[] for _ in nodes]
    for u, v in edges:
        neighbors[u - 1].append(v)
        neighbors[v - 1].append(u)

    def each_node(pattern: str) -> str:
        return "".join(map(pattern.format, nodes))

    def each_edge(pattern: str) -> str:
        return "".join(pattern.format(u, v) for u, v in edges)

    pairs = each_edge("{} {}\n")
    xml_nodes = each_node('<node id="n{}"/>\n')
    xml_edges = each_edge('<edge source="n{}" target="n{}"/>\n')
    gml = each_node("node [ id {} ]\n") + each_edge("edge [ source {} target {} ]\n")
    links = [{"source": u, "target": v} for u, v in edges]
    return {
        "DIMACS.max": f"p max {n} {m}\nn 1 s\nn 2 t\n" + each_edge("a {} {} 1\n"),
        "GML.gml": f"graph [\n{gml}]\n",
        "GraphML.graphml": '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
        f'<graph edgedefault="undirected">{xml_nodes}{xml_edges}</graph></graphml>',
        "Pajek.net": f"*Vertices {n}\n" + each_node('{0} "n{0}"\n') + f"*Edges\n{pairs}",
        "GEXF.gexf": f"<gexf><graph><nodes>{xml_nodes}</nodes><edges>{xml_edges}</edges>"
        "</graph></gexf>",
        "Matrix Market.mtx": f"%%MatrixMarket matrix coordinate pattern general\n{n} {n} {m}\n"
        + pairs,
        "METIS.graph": f"{n} {m}\n" + "".join(" ".join(map(str, row)) + "\n" for row in neighbors),
        "Node-link JSON.json": json.dumps({"nodes": [{"id": u} for u in nodes], "links": links}),
        "SIF.sif": each_edge("n{} pp n{}\n"),
    }


def format_rows(folder: Path, count: int) -> Iterator[Row]:
    peers = {
        ".max": igraph.Graph.Read_DIMACS,
        ".gml": igraph.Graph.Read_GML,
        ".graphml": igraph.Graph.Read_GraphML,
        ".net": igraph.Graph.Read_Pajek,
    }
    for name, text in format_texts(count).items():
        path = folder / name
        path.write_text(text)
        ours = our_seconds(path)
        if path.suffix in peers:
            peer = seconds(partial(peers[path.suffix], str(path)))
            yield faster_row(path.stem, ours, "igraph", peer, 1)
        else:
            yield path.stem, f"{ours:.2f}", "", "", "", ""


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edges", type=int, default=20_000_000, help="in each edge list")
    parser.add_argument("--format-edges", type=int, default=1_000_000, help="in other formats")
    options = parser.parse_args(arguments)
    header = ("File", "Seconds", "Beside", "Seconds", "Ratio", "Target")
    with tempfile.TemporaryDirectory() as name:
        print_table(header, edge_list_rows(Path(name), options.edges))
        print_table(header, format_rows(Path(name), options.format_edges))
