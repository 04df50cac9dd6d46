#include "data/generators/generate.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "centrality/baselines/components.h"
#include "data/generators/distributions.h"
#include "graph/builder.h"

namespace drbc {
namespace {

Arguments draw_arguments(const GraphRecipe& recipe, Random& random) {
  Arguments given;
  for (const Parameter& parameter : parameters_of(*recipe.family)) {
    if (!recipe.ranges.contains(parameter.name)) continue;
    const auto [low, high] = recipe.ranges.at(parameter.name);
    given[parameter.name] =
        parameter.whole ? low + random.below(high - low + 1) : random.uniform(low, high);
  }
  return given;
}

/// Adds to a family's graph what all families share: chains, leaves, directions and lengths.
class Finisher {
 public:
  Finisher(const GraphRecipe& recipe, const Arguments& given, Random& random, Draft draft)
      : recipe_(recipe),
        one_way_share_(given.at("one_way")),
        longest_(given.at("longest")),
        spread_(given.at("spread")),
        random_(random),
        node_count_(draft.node_count()),
        points_(std::move(draft.points)) {
    for (const auto [older, newer] : edges_of(draft.build()).edges) add_link(newer, older);
  }

  /// Puts a node halfway along a random edge. Both halves keep the edge's direction.
  void subdivide() {
    if (links_.empty()) return add_leaf();
    Link& first_half = links_[random_.below(links_.size())];
    const Link second_half{node_count_, first_half.target, first_half.one_way};
    if (!points_.empty()) {
      points_.push_back(midpoint(points_[first_half.source], points_[first_half.target]));
    }
    first_half.target = node_count_++;
    links_.push_back(second_half);
  }

  /// Hangs a node on one that is drawn by degree, which may be an earlier leaf.
  void add_leaf() {
    auto [parent, beside, one_way] = links_.empty() ? Link{} : links_[random_.below(links_.size())];
    if (random_.chance(0.5)) std::swap(parent, beside);
    if (!points_.empty()) points_.push_back(midpoint(points_[parent], points_[beside]));
    add_link(node_count_++, parent);
  }

  EdgeList edges() {
    const bool directed = recipe_.direction != Orientation::none;
    EdgeList list{.node_count = node_count_,
                  .direction = directed ? Direction::directed : Direction::undirected};
    list.edges.reserve(links_.size());
    for (const Link& link : links_) {
      list.edges.push_back({link.source, link.target});
      if (directed && !link.one_way) list.edges.push_back({link.target, link.source});
      if (recipe_.lengths != Lengths::none) {
        list.lengths.resize(list.edges.size(), draw_length(link));
      }
    }
    return list;
  }

 private:
  struct Link {
    Node source = 0;
    Node target = 0;
    bool one_way = false;
  };

  void add_link(Node newer, Node older) {
    if (recipe_.direction == Orientation::random && random_.chance(0.5)) std::swap(newer, older);
    links_.push_back({newer, older, random_.chance(one_way_share_)});
  }

  double draw_length(const Link& link) {
    if (recipe_.lengths == Lengths::uniform) return random_.uniform(1, longest_);
    if (recipe_.lengths == Lengths::whole) return 1 + random_.below(longest_);
    const double factor = std::exp(spread_ * draw_normal(random_));
    if (recipe_.lengths == Lengths::log_normal) return factor;
    constexpr double kShortest = 1e-6;  // Two nodes may share a place.
    return factor * std::max(kShortest, distance(points_[link.source], points_[link.target]));
  }

  const GraphRecipe& recipe_;
  double one_way_share_;
  double longest_;
  double spread_;
  Random& random_;
  Node node_count_;
  std::vector<Point> points_;
  Buffer<Link> links_;
};

Graph draw_whole_graph(const GraphRecipe& recipe, std::uint64_t seed, const Context& context) {
  Random random(seed);
  const Arguments given = draw_arguments(recipe, random);
  const auto nodes = static_cast<Node>(given.at("nodes"));
  const auto leaves = static_cast<Node>(given.at("leaves") * nodes);
  const auto chained = static_cast<Node>(given.at("subdivided") * (nodes - leaves));

  Draft draft(nodes - leaves - chained, context);
  recipe.family->draw(given, random, draft);
  if (leaves + chained == 0 && recipe.direction == Orientation::none &&
      recipe.lengths == Lengths::none) {
    return draft.build();
  }
  Finisher finisher(recipe, given, random, std::move(draft));
  for (Node added = 0; added < chained + leaves; ++added) {
    context.check_stop();
    added < chained ? finisher.subdivide() : finisher.add_leaf();
  }
  return build_graph(finisher.edges(), context).graph;
}

}  // namespace

Graph generate(const GraphRecipe& recipe, std::uint64_t seed, const Context& context) {
  Graph graph = draw_whole_graph(recipe, seed, context);
  if (recipe.largest_component) return largest_component(graph, context);
  return graph;
}

}  // namespace drbc
