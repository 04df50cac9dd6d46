#include "tests/support/reference.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/betweenness_centrality.hpp>
#include <cmath>

namespace drbc::testing {

std::vector<double> boost_betweenness(const Graph& graph) {
  using Length = boost::property<boost::edge_weight_t, double>;
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Length>
      arcs(graph.node_count());
  for (const Node node : graph.nodes()) {
    for (const Arc arc : graph.out().arcs(node)) {
      boost::add_edge(node, graph.out().targets[arc], graph.out().length(arc), arcs);
    }
  }
  std::vector<double> scores(graph.node_count());
  const auto output = boost::centrality_map(
      boost::make_iterator_property_map(scores.begin(), boost::get(boost::vertex_index, arcs)));
  if (graph.weighted()) {
    boost::brandes_betweenness_centrality(arcs,
                                          output.weight_map(boost::get(boost::edge_weight, arcs)));
  } else {
    boost::brandes_betweenness_centrality(arcs, output);
  }
  for (double& score : scores) score /= graph.directed() ? 1 : 2;
  return scores;
}

::testing::AssertionResult all_near(std::span<const double> actual,
                                    const std::vector<double>& expected, double tolerance) {
  if (actual.size() != expected.size()) {
    return ::testing::AssertionFailure() << actual.size() << " values, not " << expected.size();
  }
  for (std::size_t at = 0; at < actual.size(); ++at) {
    if (std::abs(actual[at] - expected[at]) <= tolerance * std::abs(expected[at])) continue;
    return ::testing::AssertionFailure()
           << "value " << at << " is " << actual[at] << ", not " << expected[at];
  }
  return ::testing::AssertionSuccess();
}

}  // namespace drbc::testing
