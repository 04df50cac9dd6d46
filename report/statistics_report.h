#pragma once

#include <string>
#include <string_view>

#include "centrality/baselines/statistics.h"

namespace drbc {

/// For people. Degrees are grouped into ranges that double.
std::string statistics_as_text(const Statistics& statistics);

std::string statistics_as_json(const Statistics& statistics);

/// A page with the degree distribution on logarithmic axes. `name` is the graph's.
std::string statistics_as_html(const Statistics& statistics, std::string_view name);

}  // namespace drbc
