#include "infer/metrics.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "graph/error.h"
#include "infer/order.h"

namespace drbc {
namespace {

/// Scores reduced to their order.
struct Order {
  std::vector<Node> best_first;
  /// For each node, the number of nodes that score higher. Tied nodes share a place.
  std::vector<Node> places;
  std::int64_t tied_pairs = 0;
};

Order order_of(std::span<const double> scores) {
  Order order{best_nodes(scores, scores.size()), std::vector<Node>(scores.size())};
  Node place = 0;
  for (Node position = 0; position < scores.size(); ++position) {
    const Node node = order.best_first[position];
    if (scores[node] != scores[order.best_first[place]]) place = position;
    order.places[node] = place;
    order.tied_pairs += position - place;
  }
  return order;
}

/// Drawing without replacement from `size` items, of which `marked` count as hits.
struct Lottery {
  std::int64_t size = 0;
  std::int64_t marked = 0;
  std::int64_t draws = 0;
};

/// The mean of min(hits, cap) under the hypergeometric law.
double expected_hits(const Lottery& lottery, std::int64_t cap) {
  const auto [size, marked, draws] = lottery;
  const std::int64_t fewest = std::max<std::int64_t>(0, draws + marked - size);
  const std::int64_t most = std::min(draws, marked);
  if (cap <= fewest) return cap;
  std::vector<double> log_weights = {0};
  for (std::int64_t hits = fewest; hits < most; ++hits) {
    const double rise = (marked - hits) * (draws - hits);
    const double fall = (hits + 1) * (size - marked - draws + hits + 1);
    log_weights.push_back(log_weights.back() + std::log(rise / fall));
  }
  const double peak = std::ranges::max(log_weights);
  double sum = 0;
  double total = 0;
  for (std::int64_t hits = fewest; hits <= most; ++hits) {
    const double weight = std::exp(log_weights[hits - fewest] - peak);
    sum += weight * std::min(hits, cap);
    total += weight;
  }
  return sum / total;
}

double top_overlap(const Order& predicted, const Order& truth, std::int64_t percent) {
  const std::int64_t count = (std::ssize(truth.places) * percent + 99) / 100;
  const Node predicted_edge = predicted.places[predicted.best_first[count - 1]];
  const Node true_edge = truth.places[truth.best_first[count - 1]];
  // Nodes above the predicted edge are picked for sure, and those tied on it by lot.
  Lottery lottery{.draws = count - predicted_edge};
  std::int64_t sure_hits = 0;
  std::int64_t possible_hits = 0;
  std::int64_t sure_on_true_edge = 0;
  for (const Node node : predicted.best_first) {
    if (predicted.places[node] > predicted_edge) break;
    const bool sure = predicted.places[node] < predicted_edge;
    lottery.size += !sure;
    (sure ? sure_hits : possible_hits) += truth.places[node] < true_edge;
    (sure ? sure_on_true_edge : lottery.marked) += truth.places[node] == true_edge;
  }
  const std::int64_t open_places = count - true_edge;
  const double above_edge =
      sure_hits + static_cast<double>(possible_hits * lottery.draws) / lottery.size;
  const double on_edge =
      sure_on_true_edge + expected_hits(lottery, open_places - sure_on_true_edge);
  return (above_edge + on_edge) / count;
}

/// A Fenwick tree that counts the places added so far.
class PlaceCounter {
 public:
  explicit PlaceCounter(std::size_t size) : counts_(size + 1) {}

  void add(Node place) {
    for (std::size_t at = place + 1; at < counts_.size(); at += at & -at) ++counts_[at];
  }
  [[nodiscard]] std::int64_t below(Node place) const {
    Node count = 0;
    for (Node at = place; at > 0; at &= at - 1) count += counts_[at];
    return count;
  }

 private:
  std::vector<Node> counts_;
};

/// Concordant minus discordant pairs.
std::int64_t net_concordant_pairs(const Order& predicted, const Order& truth) {
  const std::size_t size = truth.places.size();
  PlaceCounter seen(size);
  std::vector<Node> seen_at(size);
  std::int64_t net = 0;
  std::size_t added = 0;
  for (const Node node : predicted.best_first) {
    // Only nodes that are predicted strictly higher pair with this one.
    for (; added < predicted.places[node]; ++added) {
      const Node place = truth.places[predicted.best_first[added]];
      seen.add(place);
      ++seen_at[place];
    }
    const Node place = truth.places[node];
    const std::int64_t concordant = seen.below(place);
    const std::int64_t discordant = static_cast<std::int64_t>(added) - concordant - seen_at[place];
    net += concordant - discordant;
  }
  return net;
}

}  // namespace

Metrics measure(std::span<const double> predicted, std::span<const double> truth) {
  if (predicted.size() != truth.size() || truth.empty()) {
    throw Error("cannot compare {} predicted scores with {} true ones", predicted.size(),
                truth.size());
  }
  const Order ours = order_of(predicted);
  const Order theirs = order_of(truth);
  const std::int64_t pairs = std::ssize(truth) * (std::ssize(truth) - 1) / 2;
  const double our_pairs = pairs - ours.tied_pairs;
  const double their_pairs = pairs - theirs.tied_pairs;
  const double net = net_concordant_pairs(ours, theirs);
  const double if_undefined = our_pairs == their_pairs ? 1 : 0;
  const double untied_pairs = std::sqrt(our_pairs * their_pairs);
  return {.top1 = top_overlap(ours, theirs, 1),
          .top5 = top_overlap(ours, theirs, 5),
          .top10 = top_overlap(ours, theirs, 10),
          .kendall_tau_a = pairs > 0 ? net / pairs : 0,
          .kendall_tau_b = untied_pairs > 0 ? net / untied_pairs : if_undefined};
}

Metrics mean_of(std::span<const Metrics> all) {
  Metrics mean;
  for (const auto metric : {&Metrics::top1, &Metrics::top5, &Metrics::top10,
                            &Metrics::kendall_tau_a, &Metrics::kendall_tau_b}) {
    for (const Metrics& one : all) mean.*metric += one.*metric;
    mean.*metric /= static_cast<double>(all.size());
  }
  return mean;
}

}  // namespace drbc
