#pragma once

#include <vector>

#include "graph/context.h"
#include "graph/graph.h"

// Other centralities, to compare with as predictors of betweenness. Each gives NetworkX's values,
// and only closeness looks at lengths.
namespace drbc {

/// Edges at each node; in a directed graph, those in plus those out.
std::vector<double> degree_centrality(const Graph& graph, const Context& context = {});

/// One over the mean distance from the nodes that reach a node, times their share of all other
/// nodes (Wasserman and Faust). Takes O(nm) time, but the trees that hang on an undirected graph
/// take only linear time.
std::vector<double> closeness_centrality(const Graph& graph, const Context& context = {});

/// The leading eigenvector of the adjacency matrix, of unit length; a node of a directed graph
/// draws on those that point to it. If it does not settle, as without cycles, a note says so.
std::vector<double> eigenvector_centrality(const Graph& graph, const Context& context = {});

/// The share of each node's pairs of neighbours that are linked; in a directed graph, Fagiolo's
/// form (Physical Review E 76, 2007). Takes O(m^1.5) time.
std::vector<double> clustering_coefficients(const Graph& graph, const Context& context = {});

}  // namespace drbc
