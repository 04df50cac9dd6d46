#pragma once

#include <string>
#include <vector>

#include "data/formats/node_names.h"

namespace drbc::formats {

/// Points out names that are probably slips: two for one node, such as "Arya" and "ARYA" or "7" and
/// "7.0", and a mark for a missing value, such as "NA", which can join unrelated nodes. Pairs are
/// sought among the first 20,000 names that are not whole numbers, which covers files typed by
/// hand.
std::vector<std::string> remarks_on_names(const NodeNames& names);

}  // namespace drbc::formats
