#pragma once

#include <array>
#include <string_view>

#include "infer/evaluation.h"

namespace drbc {

/// A figure that an experiment records for each method on each test set.
struct Measure {
  std::string_view key;
  std::string_view title;
  /// Papers and reports show it times this.
  double scale;
  double (*of)(const Evaluation&);
};

inline constexpr std::array<Measure, 6> kMeasures{{
    {"top1", "Top-1% accuracy", 100, [](const Evaluation& e) { return e.metrics.top1; }},
    {"top5", "Top-5% accuracy", 100, [](const Evaluation& e) { return e.metrics.top5; }},
    {"top10", "Top-10% accuracy", 100, [](const Evaluation& e) { return e.metrics.top10; }},
    {"kendall_tau_a", "Kendall's tau-a", 100,
     [](const Evaluation& e) { return e.metrics.kendall_tau_a; }},
    {"kendall_tau_b", "Kendall's tau-b", 100,
     [](const Evaluation& e) { return e.metrics.kendall_tau_b; }},
    {"seconds", "Seconds for a graph", 1, [](const Evaluation& e) { return e.seconds; }},
}};

}  // namespace drbc
