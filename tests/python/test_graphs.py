"""Every kind of graph gives NetworkX's scores under the caller's own labels."""

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import drbc


def as_array(graph):
    return np.array(list(graph.edges(data="w")))


def as_igraph(graph):
    converted = igraph.Graph.from_networkx(graph)
    converted.vs["name"] = list(graph)
    return converted


# For each kind: how to make it, how to ask for its weights, and whether it knows its direction.
KINDS = {
    "networkx": (lambda graph: graph, "w", True),
    "igraph": (as_igraph, "w", True),
    "csr": (lambda graph: nx.to_scipy_sparse_array(graph, weight="w"), True, True),
    "coo": (lambda g: scipy.sparse.coo_matrix(nx.to_scipy_sparse_array(g, weight="w")), True, True),
    "numpy": (as_array, True, False),
    "floats": (lambda graph: as_array(graph).astype(float), True, False),
    "pandas": (lambda graph: nx.to_pandas_edgelist(graph)[["w", "target", "source"]], "w", False),
    "tuples": (lambda graph: iter(graph.edges(data="w")), True, False),
}


def sample_graph(directed=False):
    graph = nx.gnm_random_graph(40, 160, seed=1, directed=directed)
    nx.set_edge_attributes(graph, {(u, v): 2 ** ((u + v) % 3) for u, v in graph.edges}, "w")
    return graph


def assert_like_networkx(found, graph, weight=None):
    assert found == pytest.approx(nx.betweenness_centrality(graph, weight=weight), rel=1e-12)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_graph(kind, directed):
    convert, own_weights, knows_direction = KINDS[kind]
    graph = sample_graph(directed)
    options = {} if knows_direction else {"directed": directed}
    assert drbc.Graph(convert(graph), **options).directed == directed
    assert_like_networkx(drbc.betweenness_centrality(convert(graph), **options), graph)
    weighted = drbc.betweenness_centrality(convert(graph), weight=own_weights, **options)
    assert_like_networkx(weighted, graph, "w")
    strong = drbc.betweenness_centrality(convert(graph), strength=own_weights, **options)
    assert_like_networkx(strong, graph, lambda u, v, data: 1 / data["w"])


def test_a_file_gives_its_names_and_takes_reading_options(tmp_path):
    path = tmp_path / "graph.csv"
    path.write_bytes(b"id,a,b,km\n1,007,caf\xc3\xa9,1\n2,caf\xc3\xa9,7,1\n3,7,007,5\n")
    assert drbc.rank(drbc.Graph(path, source="a", target=3, weight="km"), 1) == [("café", 1)]


def test_any_hashable_is_a_node_and_parallel_edges_count_once():
    graph = nx.MultiDiGraph()
    nodes = [(0, 1), frozenset("ab"), 2.5, "x", object()]
    for length in (3, 1):
        nx.add_cycle(graph, nodes, length=length)
    graph.add_edge(nodes[0], nodes[2], length=2)
    graph.add_node("alone")
    with_loop = graph.copy()
    with_loop.add_edge("x", "x", length=0)
    for weight in (None, "length"):
        assert_like_networkx(drbc.betweenness_centrality(with_loop, weight=weight), graph, weight)


def test_networkx_views_weight_functions_and_lengths_as_text():
    graph = sample_graph()
    view = graph.subgraph(range(30, 5, -1))
    assert_like_networkx(drbc.betweenness_centrality(view), view)

    def hide_long(u, v, data):
        return None if data["w"] > 2 else data["w"]

    short = nx.restricted_view(graph, [], [(u, v) for u, v, w in graph.edges(data="w") if w > 2])
    assert_like_networkx(drbc.betweenness_centrality(graph, weight=hide_long), short, "w")
    nx.set_edge_attributes(graph, {(u, v): str(w) for u, v, w in graph.edges(data="w")}, "text")
    assert drbc.rank(graph, weight="text") == drbc.rank(graph, weight="w")
    with pytest.warns(UserWarning, match="lenght"):
        drbc.rank(graph, weight="lenght")


@pytest.mark.parametrize("ids", [[0, 1, 2], [1, 5, 3], [-4, 2**40, 7], ["a", "b", "c"]])
def test_an_arrays_nodes_are_the_ids_that_it_holds(ids):
    ranking = drbc.rank(np.array([ids[:2], ids[1:]]))
    assert ranking[0] == (ids[1], 1)
    assert sorted(node for node, _ in ranking) == sorted(ids)
    assert type(ranking[0][0]) is type(ids[1])


def test_weights_may_be_given_apart_from_the_edges():
    table = as_array(sample_graph())
    assert drbc.rank(table[:, :2].T, weight=table[:, 2]) == drbc.rank(table, weight=True)


def test_a_stored_zero_is_no_edge_and_the_matrix_is_left_alone():
    matrix = scipy.sparse.csr_array(np.ones((3, 3)))
    matrix[0, 2] = matrix[2, 0] = 0
    assert drbc.rank(matrix, 1) == [(1, 1)]
    assert matrix.nnz == 9


@pytest.mark.parametrize("graph", [nx.Graph(), igraph.Graph(), [], np.empty((0, 2), int)])
def test_an_empty_graph_has_no_scores(graph):
    assert drbc.rank(graph) == []
    assert drbc.betweenness_centrality(graph) == {}


def test_pytorch_geometric():
    torch = pytest.importorskip("torch")
    edge_index = torch.tensor([[0, 1, 1, 3], [1, 0, 3, 1]])
    assert drbc.rank(edge_index, weight=torch.ones(4)) == [(1, 1), (0, 0), (2, 0), (3, 0)]
    assert drbc.Graph(edge_index[:, :3]).directed
    data = pytest.importorskip("torch_geometric.data").Data(edge_index=edge_index, num_nodes=6)
    assert len(drbc.rank(data)) == 6


@pytest.mark.parametrize(
    ("graph", "options", "message"),
    [
        ([("a", "b", -1)], {"weight": True}, r"\('a', 'b'\) has the weight -1"),
        ([("a", "b", 0)], {"strength": True}, "weight 0"),
        ([("a", "b", "far")], {"weight": True}, "not a number"),
        ([("a", "b")], {"weight": [1, 2]}, "2 weights for 1 edges"),
        ([("a", "b")], {"weight": [1], "strength": [1]}, "not both"),
        (["ab"], {}, "not an edge"),
        (np.eye(4), {}, "adjacency matrix"),
        (np.array([[0.5, 1]]), {}, "whole numbers"),
        (scipy.sparse.csr_array((2, 3)), {}, "square"),
        (pd.DataFrame({"u": ["a", None], "v": ["b", "c"]}), {}, "row 1"),
        (pd.DataFrame({"u": [1], "v": [2]}), {"weight": "km"}, "no column 'km'"),
        (igraph.Graph.Ring(3), {"weight": "km"}, "no attribute 'km'"),
    ],
)
def test_a_bad_graph_is_a_value_error(graph, options, message):
    with pytest.raises(ValueError, match=message):
        drbc.rank(graph, **options)
