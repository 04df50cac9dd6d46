#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

/// Betweenness centrality, exact or estimated. Bad input throws `std::runtime_error`, with a
/// message that is fit to show.
namespace drbc {

using NodePair = std::pair<std::uint32_t, std::uint32_t>;

/// A graph on the nodes 0..node_count-1. Loops are ignored, and of parallel edges the shortest
/// counts.
struct GraphView {
  std::size_t node_count = 0;
  std::span<const NodePair> edges = {};
  /// One positive, finite length for each edge, or none if every edge is one hop.
  std::span<const double> lengths = {};
  bool directed = false;
};

struct RankerOptions {
  /// "exact", "model", "sample" or a baseline such as "degree". "auto" is exact where that takes
  /// about a second or less, and otherwise the guided model.
  std::string method = "auto";
  /// "guided", "paper" or a file that `drbc train` wrote. It implies the method "model".
  std::string model = {};
  /// The effort of the guided model and of "sample". More is more accurate.
  std::optional<std::size_t> probes = {};
  /// Picks the probes. The default is fixed.
  std::optional<std::uint64_t> seed = {};
  /// Divides by the number of pairs of other nodes, as NetworkX does.
  bool normalize = false;
  /// Fills `RankedNode::interval`.
  bool intervals = false;
};

/// How one call runs. No result depends on the number of threads.
struct RunOptions {
  /// By default, one for each core.
  std::optional<int> threads = {};
  /// "cpu" or "cuda".
  std::string device = "cpu";
  /// Polled from any thread. Once it returns true, the call throws.
  std::function<bool()> should_stop = {};
  /// Called on the caller's thread.
  std::function<void(std::size_t done, std::size_t total)> on_progress = {};
};

struct RankedNode {
  std::uint32_t node = 0;
  double score = 0;
  /// The low and high ends of a 90% interval for the node's betweenness.
  std::optional<std::pair<double, double>> interval = {};
};

/// A method with its model loaded. It is immutable: threads may share one, and copies are cheap.
///
/// A score leaves end points out and, on an undirected graph, counts each pair of nodes once.
class __attribute__((visibility("default"))) Ranker {
 public:
  static constexpr std::size_t kAll = std::numeric_limits<std::size_t>::max();

  explicit Ranker(const RankerOptions& options = {});

  /// One score for each node, in order.
  [[nodiscard]] std::vector<double> scores(const GraphView& graph,
                                           const RunOptions& run = {}) const;

  /// The `top` best nodes, best first, with ties in order of node.
  [[nodiscard]] std::vector<RankedNode> rank(const GraphView& graph, std::size_t top = kAll,
                                             const RunOptions& run = {}) const;

 private:
  struct Engine;
  std::shared_ptr<const Engine> engine_;
};

}  // namespace drbc
