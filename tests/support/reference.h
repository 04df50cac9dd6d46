#pragma once

#include <gtest/gtest.h>

#include <span>
#include <vector>

#include "graph/graph.h"

namespace drbc::testing {

/// Betweenness by Boost.Graph's Brandes. Lengths must add up without rounding.
std::vector<double> boost_betweenness(const Graph& graph);

/// Succeeds if each value is within `tolerance` of its expected one, relative to that one.
::testing::AssertionResult all_near(std::span<const double> actual,
                                    const std::vector<double>& expected, double tolerance = 1e-12);

}  // namespace drbc::testing
