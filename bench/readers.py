"""Times each reader, from a file to a built graph, and the writer, beside their peers."""

import argparse
import gzip
import json
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import igraph
import networkit
import numpy as np
import pandas
import rustworkx
from networkit import graphio
from numpy.typing import NDArray

from bench import shapes
from bench.data_timer import Peers, Timing, print_timings, time_job
from bench.harness import THREADS, drbc, print_table, seconds

Readers = dict[str, Callable[[str], object]]
Timings = Iterator[tuple[str, Timing]]

EDGE_COUNTS = (500, 100_000, 1_000_000)

NUMBERS: Readers = {
    "igraph": igraph.Graph.Read_Edgelist,
    "NetworKit": graphio.EdgeListReader(" ", 0).read,
    "rustworkx": rustworkx.PyGraph.read_edge_list,
}
NAMES: Readers = {
    "igraph": igraph.Graph.Read_Ncol,
    "rustworkx": partial(rustworkx.PyGraph.read_edge_list, labels=True),
}
READERS: dict[str, Readers] = {
    "Edge list.txt": NUMBERS,
    "Edge list with names.txt": NAMES,
    "Edge list with lengths.txt": {name: NUMBERS[name] for name in ("NetworKit", "rustworkx")},
    "DIMACS.max": {"igraph": igraph.Graph.Read_DIMACS},
    "GEXF.gexf": {"NetworKit": lambda path: graphio.GEXFReader().read(path)},
    "GML.gml": {"igraph": igraph.Graph.Read_GML, "NetworKit": graphio.GMLGraphReader().read},
    "GraphML.graphml": {"igraph": igraph.Graph.Read_GraphML, "rustworkx": rustworkx.read_graphml},
    "KONECT.tsv": {"NetworKit": graphio.KONECTGraphReader().read},
    "Matrix Market.mtx": {
        "NetworKit": graphio.MTXGraphReader().read,
        "rustworkx": rustworkx.read_matrix_market_file,
    },
    "METIS.graph": {"NetworKit": graphio.METISGraphReader().read},
    "Node-link JSON.json": {"rustworkx": rustworkx.from_node_link_json_file},
    "Pajek.net": {"igraph": igraph.Graph.Read_Pajek},
    "SIF.sif": {},
}
# NetworKit's reader is written in Python, and needs gigabytes for the largest size.
MOST_GEXF_EDGES = 100_000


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


def large_rows(folder: Path, count: int) -> Iterator[tuple[str, ...]]:
    path = write_edge_list(folder / "edges.txt", count)
    base = our_seconds(path)
    peer = seconds(partial(graphio.EdgeListReader(" ", 1).read, str(path)))
    yield "Numbers", f"{base:.2f}", "NetworKit", f"{peer:.2f}", f"{peer / base:.1f}x faster", "5x"

    for title, prefix in ("Names of 8 bytes", "n"), ("Names of 21 bytes", "9606.ENSP00000"):
        ours = our_seconds(write_edge_list(path, count, prefix))
        yield title, f"{ours:.2f}", "Numbers", f"{base:.2f}", f"{ours / base:.1f}x slower", "2x"


def format_texts(count: int) -> dict[str, str]:
    """One graph in each format, by file name."""
    n = count // 10
    nodes = range(1, n + 1)
    edges = list(dict.fromkeys((u, v) for u, v in np.sort(random_edges(count)).tolist() if u != v))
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
    gml = each_node("node [\nid {}\n]\n") + each_edge("edge [\nsource {}\ntarget {}\n]\n")
    node_link = {
        "directed": False,
        "multigraph": True,
        "nodes": [{"id": u} for u in nodes],
        "links": [{"source": u, "target": v, "id": 0} for u, v in edges],
    }
    return {
        "Edge list.txt": pairs,
        "Edge list with names.txt": each_edge("n{} n{}\n"),
        "Edge list with lengths.txt": each_edge("{0} {1} {1}.25\n"),
        "DIMACS.max": f"p max {n} {m}\nn 1 s\nn 2 t\n" + each_edge("a {} {} 1\n"),
        "GEXF.gexf": f"<gexf><graph><nodes>{xml_nodes}</nodes><edges>{xml_edges}</edges>"
        "</graph></gexf>",
        "GML.gml": f"graph [\n{gml}]\n",
        "GraphML.graphml": '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
        f'<graph edgedefault="undirected">{xml_nodes}{xml_edges}</graph></graphml>',
        "KONECT.tsv": f"% sym unweighted\n% {m} {n} {n}\n{pairs}",
        "Matrix Market.mtx": f"%%MatrixMarket matrix coordinate real general\n{n} {n} {m}\n"
        + each_edge("{} {} 1\n"),
        "METIS.graph": f"{n} {m}\n" + "".join(" ".join(map(str, row)) + "\n" for row in neighbors),
        "Node-link JSON.json": json.dumps(node_link),
        "Pajek.net": f"*Vertices {n}\n" + each_node('{0} "n{0}"\n') + f"*Edges\n{pairs}",
        "SIF.sif": each_edge("n{} pp n{}\n"),
    }


def reading(path: Path, readers: Readers) -> Peers:
    return {name: partial(read, str(path)) for name, read in readers.items()}


def format_timings(folder: Path, count: int) -> Timings:
    for name, text in format_texts(count).items():
        path = folder / name
        path.write_text(text)
        readers = {} if path.suffix == ".gexf" and count > MOST_GEXF_EDGES else READERS[name]
        length = ["3"] if "lengths" in name else []
        yield path.stem, time_job("read", path, *length, peers=reading(path, readers))

    # The peers are given the plain file.
    plain, packed = folder / "Edge list.txt", folder / "packed.gz"
    peers = reading(plain, NUMBERS)
    packed.write_bytes(gzip.compress(plain.read_bytes(), compresslevel=4))
    yield "Gzipped edge list", time_job("read", packed, peers=peers)
    yield "Standard input", time_job("read", "-", peers=peers, piped=plain.read_bytes())

    output = str(folder / "output.txt")
    writers: Peers = {
        "igraph": partial(igraph.Graph.Read_Edgelist(str(plain)).write_edgelist, output),
        "rustworkx": partial(rustworkx.PyGraph.read_edge_list(str(plain)).write_edge_list, output),
    }
    yield "Writing an edge list", time_job("write", plain, output, peers=writers)
    yield "Scores", score_timing(plain)
    yield "Scores with names", score_timing(folder / "Edge list with names.txt")


def score_timing(graph: Path) -> Timing:
    scores = graph.with_suffix(".scores.tsv")
    drbc("rank", graph, "--method", "eigenvector", "-o", scores)
    nodes = pandas.read_table(scores, index_col="node").index.sort_values()
    peers = {"pandas": lambda: pandas.read_table(scores, index_col="node")["score"].reindex(nodes)}
    return time_job("scores", graph, scores, peers=peers)


def shape_timings(size: str) -> Timings:
    for shape in shapes.SHAPES:
        path = shapes.edge_list(shape, size)
        peers = reading(path, NAMES if shape == "names" else NUMBERS)
        yield shape.capitalize(), time_job("read", path, peers=peers)


def by_name(sizes: Iterator[Timings]) -> list[tuple[str, list[Timing]]]:
    rows = defaultdict(list)
    for timings in sizes:
        for name, timing in timings:
            rows[name].append(timing)
    return list(rows.items())


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", choices=("formats", "shapes", "large"), help="print only this")
    parser.add_argument("--edges", type=int, default=20_000_000, help="in the large edge lists")
    options = parser.parse_args(arguments)
    networkit.setNumberOfThreads(THREADS)
    with tempfile.TemporaryDirectory() as name:
        if options.table in (None, "formats"):
            title = " / ".join(f"{count:,}" for count in EDGE_COUNTS) + " edges"
            print_timings(title, by_name(format_timings(Path(name), n) for n in EDGE_COUNTS))
        if options.table in (None, "shapes"):
            title = " / ".join(f"{size:,}" for size in shapes.SIZES.values()) + " nodes"
            print_timings(title, by_name(map(shape_timings, shapes.SIZES)))
        if options.table in (None, "large"):
            header = (f"{options.edges:,} edges", "Seconds", "Beside", "Seconds", "Ratio", "Target")
            print_table(header, large_rows(Path(name), options.edges))
