#include "graph/parallel.h"

#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <vector>

#include "graph/thread.h"
#include "tests/support/errors.h"

namespace drbc::testing {
namespace {

TEST(Parallel, RangesCoverEachItemOnce) {
  std::vector<int> visits(1003);
  parallel_ranges(visits.size(), 10, {.threads = 4}, [&](std::size_t begin, std::size_t end) {
    for (std::size_t item = begin; item < end; ++item) ++visits[item];
  });
  EXPECT_EQ(visits, std::vector<int>(1003, 1));
}

TEST(Parallel, CommitsRunInOrder) {
  std::vector<std::size_t> order;
  parallel_for_ordered(
      500, {.threads = 4}, [](std::size_t, int) {},
      [&](std::size_t item, int) { order.push_back(item); });
  std::vector<std::size_t> expected(500);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(order, expected);
}

TEST(Parallel, AFailureReachesTheCallerAndFreesWaitingWorkers) {
  const auto body = [](std::size_t item, int) {
    if (item == 20) throw Error("item {}", item);
  };
  EXPECT_TRUE(fails_with("item 20", [&] {
    parallel_for_ordered(500, {.threads = 4}, body, [](std::size_t, int) {});
  }));
}

TEST(Parallel, AThreadMayUseEveryCoreThatItsMakerMay) {
  int cores = 0;
  {
    const Thread thread([&] { cores = available_cores(); });
  }
  EXPECT_EQ(cores, available_cores());
}

TEST(Parallel, StopsWhenAsked) {
  std::atomic<int> done = 0;
  const Context context{.threads = 2, .should_stop = [&] { return done >= 10; }};
  EXPECT_THROW(parallel_for(1000, context, [&](std::size_t, int) { ++done; }), Cancelled);
  EXPECT_LT(done, 20);
}

}  // namespace
}  // namespace drbc::testing
