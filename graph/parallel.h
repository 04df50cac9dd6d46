#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include "graph/context.h"

namespace drbc {

/// Calls `body(item, worker)` for each item in [0, count), handing items out in rising order.
/// `worker` is below `context.threads`, and worker 0 is the calling thread. The loop stops at the
/// first exception or when the context says so, and throws on the calling thread.
///
/// Threads last for one call, so loops are safe to nest, to run side by side and to fork after.
void parallel_for(std::size_t count, const Context& context,
                  const std::function<void(std::size_t item, int worker)>& body);

/// As `parallel_for`, but each item's `commit` follows its `body` on the same worker, and commits
/// run one at a time in item order. Sums made there do not depend on the thread count.
void parallel_for_ordered(std::size_t count, const Context& context,
                          const std::function<void(std::size_t item, int worker)>& body,
                          const std::function<void(std::size_t item, int worker)>& commit);

/// Calls `body(begin, end)` on ranges of at most `grain` items that cover [0, count).
template <class Body>
void parallel_ranges(std::size_t count, std::size_t grain, const Context& context,
                     const Body& body) {
  parallel_for((count + grain - 1) / grain, context, [&](std::size_t range, int /*worker*/) {
    body(range * grain, std::min(count, (range + 1) * grain));
  });
}

}  // namespace drbc
