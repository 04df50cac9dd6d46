#include <drbc/boost_graph.h>
#include <drbc/drbc.h>
#include <gmock/gmock.h>

#include <boost/graph/adjacency_list.hpp>
#include <future>

namespace drbc::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Each node is joined to the next and to one far away.
std::vector<NodePair> ring_with_chords(std::uint32_t size) {
  std::vector<NodePair> edges;
  for (std::uint32_t node = 0; node < size; ++node) {
    edges.insert(edges.end(), {{node, (node + 1) % size}, {node, node * node % size}});
  }
  return edges;
}

TEST(Ranker, FollowsDirectionsLengthsAndOptions) {
  const std::vector<NodePair> square = {{0, 1}, {1, 2}, {2, 3}, {3, 0}};
  const std::vector<double> lengths = {1, 1, 1, 9};
  EXPECT_THAT(Ranker().scores({4, square}), ElementsAre(0.5, 0.5, 0.5, 0.5));
  EXPECT_THAT(Ranker().scores({4, square, lengths}), ElementsAre(0, 2, 2, 0));
  EXPECT_THAT(
      Ranker({.normalize = true}).scores({.node_count = 4, .edges = square, .directed = true}),
      ElementsAre(0.5, 0.5, 0.5, 0.5));

  const auto best = Ranker({.intervals = true}).rank({4, square, lengths}, 1);
  ASSERT_EQ(best.size(), 1);
  EXPECT_EQ(best[0].node, 1);
  EXPECT_EQ(best[0].interval, std::pair(2.0, 2.0));
  EXPECT_TRUE(Ranker().rank({}).empty());
}

TEST(Ranker, TakesABoostGraphWithNoVertexIndex) {
  using Length = boost::property<boost::edge_weight_t, int>;
  boost::adjacency_list<boost::listS, boost::listS, boost::undirectedS, char, Length> graph;
  const auto a = add_vertex('a', graph);
  const auto b = add_vertex('b', graph);
  const auto c = add_vertex('c', graph);
  add_edge(a, b, 1, graph);
  add_edge(b, c, 1, graph);
  add_edge(a, c, 5, graph);
  EXPECT_THAT(Ranker().scores(BoostEdges(graph)), ElementsAre(0, 0, 0));
  const BoostEdges weighted(graph, get(boost::edge_weight, graph));
  EXPECT_EQ(graph[weighted.vertex(Ranker().rank(weighted, 1)[0].node)], 'b');
}

TEST(Ranker, TakesADirectedBoostGraph) {
  const std::vector<NodePair> edges = {{0, 1}, {1, 2}, {2, 0}};
  const boost::adjacency_list<> graph(edges.begin(), edges.end(), 4);
  EXPECT_THAT(Ranker().scores(BoostEdges(graph)), ElementsAre(1, 1, 1, 0));
}

TEST(Ranker, IsSharedByThreads) {
  const std::vector<NodePair> edges = ring_with_chords(2001);
  const Ranker ranker({.model = "guided", .probes = 64});
  const auto score = [&] { return ranker.scores({2001, edges}); };
  auto first = std::async(std::launch::async, score);
  auto second = std::async(std::launch::async, score);
  const std::vector<double> alone = ranker.scores({2001, edges}, {.threads = 1});
  EXPECT_EQ(first.get(), alone);
  EXPECT_EQ(second.get(), alone);
}

TEST(Ranker, ThrowsStandardExceptions) {
  const std::vector<NodePair> edges = ring_with_chords(101);
  EXPECT_THAT([&] { return Ranker().scores({100, edges}); },
              ThrowsMessage<std::runtime_error>(HasSubstr("100 nodes")));
  EXPECT_THAT([] { return Ranker({.method = "guess"}); },
              ThrowsMessage<std::runtime_error>(HasSubstr("guess")));
  EXPECT_THAT([&] { return Ranker().scores({101, edges}, {.should_stop = [] { return true; }}); },
              ThrowsMessage<std::runtime_error>(HasSubstr("interrupted")));
}

}  // namespace
}  // namespace drbc::testing
