#include "data/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "centrality/exact.h"
#include "centrality/sample.h"
#include "data/fingerprint.h"
#include "data/formats/input_file.h"
#include "data/output_file.h"

namespace drbc {
namespace {

/// An entry is this line and then one double for each node.
constexpr std::string_view kCacheHeader = "drbc labels, version 1\n";

double sum_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

}  // namespace

std::vector<double> cached_betweenness(const Graph& graph, const std::filesystem::path& cache,
                                       const Context& context) {
  if (cache.empty()) return exact_betweenness(graph, context);
  const std::filesystem::path entry = cache / (fingerprint(graph) + ".labels");
  const std::size_t size = graph.node_count() * sizeof(double);
  const std::string bytes = exists(entry) ? read_file(entry) : "";
  if (bytes.starts_with(kCacheHeader) && bytes.size() == kCacheHeader.size() + size) {
    std::vector<double> scores(graph.node_count());
    std::memcpy(scores.data(), bytes.data() + kCacheHeader.size(), size);
    return scores;
  }
  make_folder(cache);
  std::vector<double> scores = exact_betweenness(graph, context);
  write_file(entry, std::string(kCacheHeader).append(bytes_of(scores)));
  return scores;
}

std::vector<double> raw_betweenness(const Graph& graph, std::vector<double> scores,
                                    const Context& context) {
  if (graph.node_count() < 3 || std::ranges::max(scores) > 1) return scores;
  // Raw scores can stay below 1 too, so a rough estimate of their sum decides.
  const double pairs = graph.pairs_of_others();
  const double raw_sum = sum_of(sample_betweenness(graph, {.probes = 16}, context.silent()).scores);
  if (sum_of(scores) * std::sqrt(pairs) < raw_sum) {
    for (double& score : scores) score *= pairs;
  }
  return scores;
}

}  // namespace drbc
