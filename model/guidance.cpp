#include "model/guidance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "centrality/openness.h"
#include "graph/parallel.h"

// The features are part of the weights format: a change here needs a new format version.

namespace drbc {
namespace {

constexpr std::size_t kNodesPerTask = 1024;
/// A row starts with this many positive features, of which the network sees scaled logarithms.
constexpr std::size_t kLogFeatures = 24;
constexpr float kLogScale = 0.3F;
/// The probes know a node with more hits than this better than its neighbourhood would tell.
constexpr float kWellProbed = 0.25F;

/// Features that grow with the graph are held to the range that training covers.
constexpr float kLargestDependency = 1000;
constexpr float kLargestBlock = 4e4F;

/// What a node tells its neighbours' features, packed for one cache access.
struct Profile {
  float weight;
  float degree;
  float distance;
  float dependency;
};

struct Neighborhood {
  float weight = 0;
  float degree = 0;
  float largest_degree = 0;
  /// The weight that leans on the node if each neighbour spreads its own evenly.
  float leaning = 0;
  float distance = 0;
  float least_distance = std::numeric_limits<float>::max();
  float dependency = 0;
  float length = 0;
  float shortest = std::numeric_limits<float>::max();

  void add(const Adjacency& rows, Node node, std::span<const Profile> profiles) {
    for (const Arc arc : rows.arcs(node)) {
      const Profile& other = profiles[rows.targets[arc]];
      weight += other.weight;
      degree += other.degree;
      largest_degree = std::max(largest_degree, other.degree);
      leaning += other.weight / other.degree;
      distance += other.distance;
      least_distance = std::min(least_distance, other.distance);
      dependency += other.dependency;
      length += static_cast<float>(rows.length(arc));
      shortest = std::min(shortest, static_cast<float>(rows.length(arc)));
    }
  }
};

class FeatureMaker {
 public:
  FeatureMaker(const Block& block, const Probes& probes, const Moments& moments)
      : graph_(block.graph),
        moments_(moments),
        profiles_(graph_.node_count()),
        scale_(static_cast<float>(probes.scale)),
        probe_count_(static_cast<float>(probes.size())) {
    double distance_sum = 0;
    double distance_squares = 0;
    for (const Node node : graph_.nodes()) {
      const float degree = (graph_.out().degree(node) + graph_.in().degree(node)) / 2.0F;
      const float distance = moments[Moment::distance][node];
      profiles_[node] = {static_cast<float>(block.weights[node]), degree, distance,
                         moments[Moment::mean][node]};
      distance_sum += distance;
      distance_squares += static_cast<double>(distance) * distance;
    }
    const double mean = distance_sum / graph_.node_count();
    mean_distance_ = static_cast<float>(mean);
    distance_deviation_ = static_cast<float>(
        std::sqrt(std::max(1e-4, distance_squares / graph_.node_count() - mean * mean)));
    for (const auto* sources : {&probes.forward, &probes.backward}) {
      for (const Source& source : *sources) {
        unprobed_ += static_cast<float>(source.weight) * source.uncertainty;
      }
    }
  }

  /// Fills the node's features, baseline and freedom, all but the logarithms.
  void describe(Node node, Guidance& guidance) const {
    const Profile& own = profiles_[node];
    Neighborhood around;
    around.add(graph_.out(), node, profiles_);
    if (graph_.directed()) around.add(graph_.in(), node, profiles_);
    const float sides = graph_.directed() ? 2 : 1;
    const float per_arc = 1 / (own.degree * sides);
    const auto out_degree = static_cast<float>(graph_.out().degree(node));
    const auto in_degree = static_cast<float>(graph_.in().degree(node));

    const float hits = moments_[Moment::hits][node];
    const float open = hits > kWellProbed ? 1 : openness(graph_, node);
    const float routes =
        graph_.directed() ? in_degree * out_degree : own.degree * (own.degree - 1) / 2;
    const float open_routes = hits > kWellProbed ? 0 : open * routes;
    // About what the probes miss: the routes between the node's own neighbours.
    const float unseen = kScoreOffset + unprobed_ * 0.25F * std::sqrt(open * routes);
    const float floor = unseen / scale_;
    const float mean = own.dependency + floor;
    const float root = moments_[Moment::root][node];
    const auto against_mean = [&](float value) { return (value + floor) / mean; };
    const auto bounded = [](float value, float limit) { return std::clamp(value, -limit, limit); };

    const std::array<float, kProbeFeatures> row{
        // From the probes.
        std::min(mean, kLargestDependency), std::min(mean * scale_, 1e4F),
        std::max(against_mean(std::sqrt(moments_[Moment::variance][node])), 1e-3F),
        against_mean(root * root), against_mean(moments_[Moment::far][node]),
        against_mean(moments_[Moment::farther][node]), hits + 0.5F / probe_count_,
        against_mean(around.dependency * per_arc),
        std::min(mean / (around.leaning / sides), kLargestDependency),
        // From the neighbourhood.
        out_degree + 0.5F, in_degree + 0.5F, own.weight, around.weight * per_arc,
        around.degree * per_arc, around.largest_degree, around.leaning / sides, open_routes + 0.5F,
        std::max(around.length * per_arc, 1e-3F), std::max(around.shortest, 1e-3F),
        // Of the block.
        std::min(scale_, kLargestBlock) / 1e4F, std::clamp(probe_count_, 16.0F, 2048.0F) / 256,
        static_cast<float>(graph_.arc_count()) / static_cast<float>(graph_.node_count()) / 8,
        std::clamp(mean_distance_, 0.1F, 300.0F) / 8, std::max(1 - unprobed_, 2e-3F) * 16,
        // Not as logarithms.
        hits, open, bounded((own.distance - mean_distance_) / distance_deviation_, 6) / 2,
        bounded((own.distance - around.distance * per_arc), 2) * 2,
        bounded(own.distance - around.least_distance, 3), own.dependency > 0 ? 0.0F : 1.0F,
        graph_.directed() ? 1.0F : 0.0F, graph_.weighted() ? 1.0F : 0.0F};
    std::ranges::copy(row, guidance.input.features.row(node).begin());
    guidance.baselines[node] = mean * scale_;
    guidance.freedoms[node] = open > 0 ? std::sqrt(std::min(1.0F, 3 * unprobed_)) : 0;
  }

 private:
  const Graph& graph_;
  const Moments& moments_;
  Buffer<Profile> profiles_;
  float scale_;
  float probe_count_;
  float mean_distance_ = 0;
  float distance_deviation_ = 0;
  /// The share of the block's weight that is not itself a probe.
  float unprobed_ = 0;
};

/// The network learns its spreads on synthetic graphs. It errs more on real ones, and more again on
/// blocks larger than any that it saw.
float allowance_for_novelty(const Block& block) {
  const double weight = std::reduce(block.weights.begin(), block.weights.end());
  return static_cast<float>(1.15 * std::clamp(std::pow(weight / kLargestBlock, 0.2), 1.0, 1.75));
}

}  // namespace

Guidance prepare_guidance(const Block& block, const Probes& probes, const Moments& moments,
                          const Architecture& architecture, const Context& context) {
  const Node size = block.graph.node_count();
  Guidance guidance{
      .input = {Aggregation(block.graph, architecture, context), Matrix(size, kProbeFeatures)},
      .baselines = Buffer<float>(size),
      .freedoms = Buffer<float>(size)};
  const FeatureMaker maker(block, probes, moments);
  parallel_ranges(size, kNodesPerTask, context, [&](Node begin, Node end) {
    for (Node node = begin; node < end; ++node) maker.describe(node, guidance);
    for (Node node = begin; node < end; ++node) {
      kernels::logarithm(guidance.input.features.row(node).first(kLogFeatures), kLogScale);
    }
    kernels::logarithm(std::span(guidance.baselines).subspan(begin, end - begin), 1);
  });
  return guidance;
}

BlockEstimate apply_guidance(const Block& block, const Guidance& guidance, const Matrix& outputs,
                             const Context& context) {
  // With lengths, shortest paths are mostly unique, so a node is on a whole one or on none.
  const float least = block.graph.weighted() ? 0.4F : 0;
  const Node size = block.graph.node_count();
  const float typical_spread = Guidance::kTypicalSpread * allowance_for_novelty(block);
  BlockEstimate estimate{Buffer<float>(size), Buffer<float>(size)};
  parallel_ranges(size, 16 * kNodesPerTask, context, [&](Node begin, Node end) {
    for (Node node = begin; node < end; ++node) {
      const float freedom = guidance.freedoms[node];
      const float shifted = std::exp(guidance.baselines[node] + freedom * outputs.row(node)[0]);
      const float value = std::max(shifted - kScoreOffset, shifted / 8);
      const bool is_zero = value < least || (freedom == 0 && shifted < 1.001F * kScoreOffset);
      estimate.values[node] = is_zero ? 0 : value;
      estimate.spreads[node] =
          freedom * typical_spread * std::exp(std::min(outputs.row(node)[1], 4.0F));
    }
  });
  return estimate;
}

}  // namespace drbc
