// The distances that a `LevelSearch` found. Highway compiles this file once for each target.
#if defined(DRBC_LEVEL_HOPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DRBC_LEVEL_HOPS_INL_H
#undef DRBC_LEVEL_HOPS_INL_H
#else
#define DRBC_LEVEL_HOPS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <vector>

#include "centrality/level_search.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A node's distance from each source, or 0 where that does not reach it.
using Hops = std::array<std::uint8_t, LevelSearch::kLanes>;

/// Reads distances off the visits of all levels side by side, so that no table of them is kept.
class HopReader {
 public:
  HopReader(LevelSearch& search, const StartLevels& starts) : levels_(search.levels()) {
    for (std::size_t level = 0; level < levels_.size(); ++level) {
      levels_[level].unread = search.visits_on(level);
      for (std::size_t lane = 0; lane < starts.size(); ++lane) {
        levels_[level].hops[lane] = level - starts[lane];
      }
    }
  }

  /// Fills in `rows`, which must be zero, for nodes [begin, end). Calls go up through the nodes,
  /// and skip none that was visited.
  void read(Node begin, Node end, std::span<Hops> rows) {
    for (Level& level : levels_) {
      auto visit = level.unread.begin();
      for (const auto last = level.unread.end(); visit != last && visit->node < end; ++visit) {
        copy_lanes(visit->lanes, level.hops, rows[visit->node - begin]);
      }
      level.unread = {visit, level.unread.end()};
    }
  }

 private:
  struct Level {
    std::span<const LevelSearch::Visit> unread;
    Hops hops;
  };

  static HWY_INLINE void copy_lanes(LevelSearch::Mask lanes, const Hops& from, Hops& to) {
    const hn::CappedTag<std::uint8_t, LevelSearch::kLanes> bytes;
    const auto bits = std::bit_cast<std::array<std::uint8_t, sizeof(lanes)>>(lanes);
    for (std::size_t lane = 0; lane < from.size(); lane += hn::Lanes(bytes)) {
      const auto chosen = hn::IfThenElseZero(hn::LoadMaskBits(bytes, &bits[lane / 8]),
                                             hn::LoadU(bytes, &from[lane]));
      hn::StoreU(hn::Or(hn::LoadU(bytes, &to[lane]), chosen), bytes, &to[lane]);
    }
  }

  std::vector<Level> levels_;
};

}  // namespace drbc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
