#include "infer/metrics.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "graph/random.h"
#include "infer/order.h"
#include "tests/support/errors.h"

namespace drbc::testing {
namespace {

using Values = std::vector<double>;

/// Draws from `levels` values on both sides of zero, so that few levels give many ties.
Values random_scores(std::size_t size, std::uint64_t levels, Random& random) {
  Values scores(size);
  for (double& score : scores) score = (random.below(levels) - levels / 2.0) / 3;
  return scores;
}

int sign(double value) { return (value > 0) - (value < 0); }

/// Tries every pick of `count` nodes that the prediction allows.
double mean_overlap(const Values& predicted, const Values& truth, int count) {
  const double predicted_edge = predicted[best_nodes(predicted, count).back()];
  const double true_edge = truth[best_nodes(truth, count).back()];
  const int open_places =
      count - std::ranges::count_if(truth, [&](double x) { return x > true_edge; });
  std::vector<int> picked(truth.size());
  std::fill_n(picked.rbegin(), count, 1);
  double hits = 0;
  int picks = 0;
  do {
    bool allowed = true;
    int above = 0;
    int on_edge = 0;
    for (std::size_t node = 0; node < truth.size(); ++node) {
      allowed &= sign(predicted[node] - predicted_edge) != (picked[node] ? -1 : 1);
      above += picked[node] && truth[node] > true_edge;
      on_edge += picked[node] && truth[node] == true_edge;
    }
    picks += allowed;
    hits += allowed * (above + std::min(on_edge, open_places));
  } while (std::ranges::next_permutation(picked).found);
  return hits / picks / count;
}

TEST(Order, MatchesAStableSort) {
  Random random(1);
  for (const std::size_t size : {0, 1, 7, 3000}) {
    const Values scores = random_scores(size, 40, random);
    std::vector<Node> expected(size);
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::stable_sort(expected, std::greater{}, [&](Node node) { return scores[node]; });
    for (const std::size_t count : {size + 1, size, size / 2, size / 100}) {
      expected.resize(std::min(count, size));
      EXPECT_EQ(best_nodes(scores, count), expected);
    }
  }
  EXPECT_EQ(best_nodes(Values{-0.0, 0.0, INFINITY, -INFINITY}, 4), (std::vector<Node>{2, 0, 1, 3}));
}

TEST(Metrics, APerfectPredictionWithTiesLosesOnlyTauA) {
  const Values truth = {3, 2, 0, 0, 0};
  EXPECT_DOUBLE_EQ(measure(truth, truth).kendall_tau_a, 0.7);
  EXPECT_EQ(measure(truth, truth).kendall_tau_b, 1);

  Random random(2);
  const Values tied = random_scores(5000, 30, random);
  const Metrics metrics = measure(tied, tied);
  EXPECT_EQ((Values{metrics.top1, metrics.top5, metrics.top10, metrics.kendall_tau_b}),
            Values(4, 1));
}

TEST(Metrics, AConstantPredictionGainsNothingFromNodeIds) {
  Values truth(1000);
  std::iota(truth.rbegin(), truth.rend(), 0);
  const Metrics metrics = measure(Values(1000, 7), truth);
  EXPECT_NEAR(metrics.top1, 0.01, 1e-12);
  EXPECT_NEAR(metrics.top10, 0.1, 1e-12);
  EXPECT_EQ(metrics.kendall_tau_b, 0);
}

TEST(Metrics, TopOverlapIsTheMeanOverAllTieBreaks) {
  Random random(3);
  for (int trial = 0; trial < 40; ++trial) {
    const Values predicted = random_scores(22, 1 + trial % 13, random);
    const Values truth = random_scores(22, 2 + trial % 11, random);
    const Metrics metrics = measure(predicted, truth);
    EXPECT_NEAR(metrics.top1, mean_overlap(predicted, truth, 1), 1e-12);
    EXPECT_NEAR(metrics.top5, mean_overlap(predicted, truth, 2), 1e-12);
    EXPECT_NEAR(metrics.top10, mean_overlap(predicted, truth, 3), 1e-12);
  }
}

TEST(Metrics, TauMatchesTheSumOverAllPairs) {
  Random random(4);
  for (const std::uint64_t levels : {2, 10, 1000000}) {
    const Values predicted = random_scores(200, levels, random);
    const Values truth = random_scores(200, 3 * levels, random);
    double net = 0;
    double our_pairs = 0;
    double their_pairs = 0;
    for (int first = 0; first < 200; ++first) {
      for (int second = 0; second < first; ++second) {
        net += sign(predicted[first] - predicted[second]) * sign(truth[first] - truth[second]);
        our_pairs += predicted[first] != predicted[second];
        their_pairs += truth[first] != truth[second];
      }
    }
    const Metrics metrics = measure(predicted, truth);
    EXPECT_DOUBLE_EQ(metrics.kendall_tau_a, net / (200 * 199 / 2.0));
    EXPECT_DOUBLE_EQ(metrics.kendall_tau_b, net / std::sqrt(our_pairs * their_pairs));
  }
}

TEST(Metrics, RefusesWhatCannotBeCompared) {
  EXPECT_TRUE(fails_with("1 predicted scores with 2", [] { measure(Values{1}, Values{1, 2}); }));
  EXPECT_TRUE(fails_with("not a number", [] { measure(Values{NAN}, Values{1}); }));
  EXPECT_EQ(measure(Values{5}, Values{0}).top1, 1);
}

}  // namespace
}  // namespace drbc::testing
