#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "centrality/fixed_sum.h"
#include "centrality/moments.h"
#include "centrality/sweep.h"
#include "graph/context.h"

namespace drbc {

/// The sources that one sweep takes.
inline constexpr std::size_t kExactBatch = 32;
inline constexpr std::size_t kProbeBatch = 64;

/// The shortest-path engine: for a batch of sources, picks a search and a number type that fit the
/// block and accumulates dependencies. Owns its scratch space, so keep one for each thread.
class Sweeper {
 public:
  Sweeper() = default;
  Sweeper(const Sweeper&) = delete;
  Sweeper& operator=(const Sweeper&) = delete;
  virtual ~Sweeper() = default;

  /// Adds each source's weight times its dependencies to `totals`, indexed as the whole graph.
  virtual void add_dependencies(const Sweep& sweep, std::span<FixedSum> totals,
                                const Context& context) = 0;

  virtual void add_moments(const Sweep& sweep, Moments& moments, const Context& context) = 0;
};

/// A sweeper for the best vector target of this processor.
std::unique_ptr<Sweeper> make_sweeper();

/// Whether scattered sources gain from being searched together.
bool probes_suit_lanes(const Block& block);

/// `context` with no more threads than can each hold a sweeper for `block` in half of the memory.
Context fit_sweepers_in_memory(const Block& block, Context context);

}  // namespace drbc
