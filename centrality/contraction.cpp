#include "centrality/contraction.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

namespace drbc {
namespace {

constexpr Routes kNoRoutes{std::numeric_limits<double>::infinity(), 0};
/// The product of two such counts is still finite.
constexpr double kMostRoutes = 0x1p500;
/// No flat map needs to take out a node with this many neighbours.
constexpr Node kTooManyNeighbors = 1024;
/// Among fewer neighbours, detours are too rare to look for.
constexpr Node kFewestForDetours = 5;
constexpr std::size_t kStepsBetweenStops = 256;

/// A directed graph has two sides to each tie, and an undirected one has one.
template <std::size_t kSides>
class Contractor {
 public:
  Contractor(const Graph& graph, ContractionLimits limits)
      : limits_(limits),
        rows_(graph.node_count()),
        slots_(graph.node_count(), 0),
        left_(graph.node_count()) {
    std::iota(left_.begin(), left_.end(), Node{0});
    // Untouched memory is free, and this much rarely has to move.
    ties_.resize((kSides + 4) * graph.arc_count() + graph.node_count());
    result_.order.reserve(graph.node_count());
    for (const Node node : graph.nodes()) copy_row(graph, node);
  }

  std::optional<Contraction> run(const Context& context) && {
    for (const Node node : left_) enqueue(node);
    std::vector<Node> batch;
    for (Node highest = 0; result_.order.size() < rows_.size();) {
      while (queue_[least_].empty()) ++least_;
      const Node degree = least_;
      if (degree == kTooManyNeighbors) return std::nullopt;
      if (degree > std::exchange(highest, std::max(highest, degree))) {
        if (foresees_too_much(degree)) return std::nullopt;
      }
      batch.swap(queue_[degree]);
      for (const Node node : batch) {
        if (is_out(node)) continue;
        if (rows_[node].size > degree) {
          enqueue(node);
        } else {
          if (result_.order.size() % kStepsBetweenStops == 0) context.check_stop();
          take_out(node);
          if (overflowed_ || work_ > 2 * limits_.work) return std::nullopt;
        }
      }
      batch.clear();
    }
    return std::move(result_);
  }

 private:
  /// The routes to a neighbour, and then those from it.
  struct Tie {
    Node neighbor;
    std::array<Routes, kSides> sides;

    static Tie empty(Node neighbor) {
      Tie tie{neighbor, {}};
      tie.sides.fill(kNoRoutes);
      return tie;
    }
    [[nodiscard]] bool has_routes() const { return sides.front().count + sides.back().count > 0; }
  };

  struct Row {
    std::size_t first;
    Node size;
    /// Zero once the node is out.
    Node capacity;
  };

  std::span<Tie> ties_of(Node node) { return {ties_.data() + rows_[node].first, rows_[node].size}; }
  std::span<Tie> own_ties() { return {own_.data() + 1, own_count_}; }
  [[nodiscard]] bool is_out(Node node) const { return rows_[node].capacity == 0; }

  /// A node is queued again whenever its degree falls, and when it is found to have risen.
  void enqueue(Node node) {
    const Node degree = std::min(rows_[node].size, kTooManyNeighbors);
    queue_[degree].push_back(node);
    least_ = std::min(least_, degree);
  }

  bool foresees_too_much(Node degree) {
    std::erase_if(left_, [&](Node node) { return is_out(node); });
    double ties = 0;
    double squares = 0;
    for (const Node node : left_) {
      ties += rows_[node].size;
      squares += std::pow(rows_[node].size, 2);
    }
    // A fit to road maps and meshes: degrees keep growing while the graph halves and halves.
    const double halvings = std::log2(1 + static_cast<double>(left_.size()) / degree);
    return squares * halvings * halvings / 6 > limits_.work ||
           static_cast<double>(result_.climbing.higher.size()) + ties * halvings / 8 >
               limits_.shortcuts;
  }

  /// Both rows of a directed node are sorted, so one pass pairs its arcs each way.
  void copy_row(const Graph& graph, Node node) {
    Row& row = rows_[node] = {tie_count_, 0, 0};
    for (std::size_t side = 0; side < kSides; ++side) {
      const Adjacency& arcs = side == 0 ? graph.out() : graph.in();
      Tie* const ties = &ties_[row.first];
      const Tie* const outgoing_end = ties + row.size;
      Tie* match = ties;
      for (const Arc arc : arcs.arcs(node)) {
        const Node neighbor = arcs.targets[arc];
        while (match != outgoing_end && match->neighbor < neighbor) ++match;
        const bool is_new = match == outgoing_end || match->neighbor != neighbor;
        if (is_new) ties[row.size++] = Tie::empty(neighbor);
        Tie& tie = is_new ? ties[row.size - 1] : *match;
        tie.sides[side] = {arcs.length(arc), 1};
      }
    }
    row.capacity = row.size + 1;
    tie_count_ += row.capacity;
  }

  void take_out(Node node) {
    own_count_ = rows_[node].size;
    std::ranges::copy(ties_of(node), own_ties().begin());
    rows_[node].capacity = 0;
    for (Node slot = 1; slot <= own_count_; ++slot) slots_[own_[slot].neighbor] = slot;
    if (own_count_ >= kFewestForDetours) drop_detours();
    for (const Tie& tie : own_ties()) {
      const Node degree = rows_[tie.neighbor].size;
      join_to_others(node, tie);
      if (rows_[tie.neighbor].size < degree) enqueue(tie.neighbor);
      work_ += degree + own_count_;
    }
    for (const Tie& tie : own_ties()) slots_[tie.neighbor] = 0;
    record(node);
  }

  void record(Node node) {
    result_.order.push_back(node);
    for (std::size_t side = 0; side < kSides; ++side) {
      Shortcuts& shortcuts = side == 0 ? result_.climbing : result_.descending;
      for (const Tie& tie : own_ties()) {
        if (tie.sides[side].count == 0) continue;
        overflowed_ |= tie.sides[side].count > kMostRoutes;
        shortcuts.higher.push_back(tie.neighbor);
        shortcuts.routes.push_back(tie.sides[side]);
      }
      shortcuts.offsets.push_back(shortcuts.higher.size());
    }
  }

  /// Forgets the node's routes that are longer than a way round by another neighbour.
  void drop_detours() {
    for (std::size_t side = 0; side < kSides; ++side) {
      std::fill_n(ways_round_.begin(), own_count_ + 1, kNoRoutes.length);
      for (const Tie& first : own_ties()) {
        const double first_length = first.sides[side].length;
        for (const Tie& second : ties_of(first.neighbor)) {
          double& shortest = ways_round_[slots_[second.neighbor]];
          shortest = std::min(shortest, first_length + second.sides[side].length);
        }
      }
      for (Node slot = 1; slot <= own_count_; ++slot) {
        Routes& routes = own_[slot].sides[side];
        if (routes.length > ways_round_[slot] * limits_.slack) routes = kNoRoutes;
      }
    }
  }

  [[nodiscard]] static Routes through(const Tie& from, const Tie& to, std::size_t side) {
    const Routes first = from.sides[kSides - 1 - side];
    return {first.length + to.sides[side].length, first.count * to.sides[side].count};
  }

  [[nodiscard]] static Routes better(Routes left, Routes right, double slack) {
    const double length = std::min(left.length, right.length);
    // Picked by index, since a branch here is a coin toss.
    const std::array<double, 4> counts{0, left.count, right.count, left.count + right.count};
    return {length, counts[(left.length <= length * slack) + 2 * (right.length <= length * slack)]};
  }

  /// Replaces a neighbour's tie to `node` with the routes through it.
  void join_to_others(Node node, const Tie from) {
    Row& row = rows_[from.neighbor];
    const std::size_t mark = ++marks_made_;
    const double slack = limits_.slack;
    marks_[slots_[from.neighbor]] = mark;
    Tie* stale = nullptr;
    for (Tie& tie : ties_of(from.neighbor)) {
      stale = tie.neighbor == node ? &tie : stale;
      const Node slot = slots_[tie.neighbor];
      marks_[slot] = mark;
      for (std::size_t side = 0; side < kSides; ++side) {
        tie.sides[side] = better(tie.sides[side], through(from, own_[slot], side), slack);
      }
    }
    *stale = ties_[row.first + --row.size];
    if (!from.has_routes()) return;

    if (row.size + own_count_ > row.capacity) move_to_more_room(row);
    Tie* end = &ties_[row.first + row.size];
    for (Node slot = 1; slot <= own_count_; ++slot) {
      Tie tie{own_[slot].neighbor, {}};
      for (std::size_t side = 0; side < kSides; ++side) {
        tie.sides[side] = through(from, own_[slot], side);
      }
      *end = tie;
      end += (marks_[slot] != mark) & tie.has_routes();
    }
    row.size = end - &ties_[row.first];
  }

  void move_to_more_room(Row& row) {
    row.capacity = (row.size + own_count_) * 3 / 2;
    ensure_size(ties_, tie_count_ + row.capacity);
    std::copy_n(&ties_[row.first], row.size, &ties_[tie_count_]);
    row.first = std::exchange(tie_count_, tie_count_ + row.capacity);
  }

  ContractionLimits limits_;
  double work_ = 0;
  bool overflowed_ = false;
  Buffer<Tie> ties_;
  std::size_t tie_count_ = 0;
  Buffer<Row> rows_;
  /// Each node's position in `own_`, which holds the ties of the node that is being taken out.
  /// All other nodes share position 0, where there are no routes.
  Buffer<Node> slots_;
  std::vector<Tie> own_ = std::vector(kTooManyNeighbors, Tie::empty(kNoNode));
  Node own_count_ = 0;
  std::array<double, kTooManyNeighbors> ways_round_{};
  /// By slot: the last join that found a tie there already.
  std::array<std::size_t, kTooManyNeighbors> marks_{};
  std::size_t marks_made_ = 0;
  Buffer<Node> left_;
  /// By degree.
  std::array<std::vector<Node>, kTooManyNeighbors + 1> queue_;
  Node least_ = 0;
  Contraction result_;
};

}  // namespace

std::optional<Contraction> contract(const Graph& graph, ContractionLimits limits,
                                    const Context& context) {
  return graph.directed() ? Contractor<2>(graph, limits).run(context)
                          : Contractor<1>(graph, limits).run(context);
}

}  // namespace drbc
