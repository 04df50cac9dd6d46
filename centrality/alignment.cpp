#include "centrality/alignment.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "centrality/level_search.h"

namespace drbc {
namespace {

constexpr std::size_t kPilots = 16;
/// Sources change places only within runs of this many, since nearness lines them up too.
constexpr std::size_t kSourcesPerRun = 4 * LevelSearch::kLanes;

void measure_remoteness(Ways ways, std::span<Source> sources, const Context& context) {
  std::vector<Source> pilots(kPilots);
  for (std::size_t pilot = 0; pilot < kPilots; ++pilot) {
    pilots[pilot] = sources[(2 * pilot + 1) * sources.size() / (2 * kPilots)];
  }
  struct Tally {
    Node levels = 0;
    Node pilots = 0;
  };
  Buffer<Tally> tallies(ways.out.node_count());
  std::vector<bool> is_source(ways.out.node_count());
  for (const Source& source : sources) is_source[source.node] = true;
  LevelSearch().spread({ways.in, ways.out}, pilots, context, [&](const LevelSearch::Step& step) {
    for (const LevelSearch::Visit& visit : step.visits) {
      if (!is_source[visit.node]) continue;
      tallies[visit.node].levels += step.level * std::popcount(visit.lanes);
      tallies[visit.node].pilots += std::popcount(visit.lanes);
    }
  });
  for (Source& source : sources) {
    const Tally tally = tallies[source.node];
    if (tally.pilots > 0) source.remoteness = static_cast<float>(tally.levels) / tally.pilots;
  }
}

}  // namespace

void align_sources(Ways ways, std::span<Source> sources, const Context& context) {
  // The pilot search costs a fifth of a batch, and saves about as much of each.
  if (sources.size() <= 3 * LevelSearch::kLanes) return;
  measure_remoteness(ways, sources, context);
  for (std::size_t first = 0; first < sources.size(); first += kSourcesPerRun) {
    std::ranges::stable_sort(
        sources.subspan(first, std::min(kSourcesPerRun, sources.size() - first)), {},
        [](const Source& source) { return source.remoteness - std::floor(source.remoteness); });
  }
}

}  // namespace drbc
