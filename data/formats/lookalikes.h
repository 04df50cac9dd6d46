#pragma once

#include <optional>
#include <utility>

#include "data/formats/node_names.h"

namespace drbc::formats {

/// Two nodes that were probably meant as one, such as "Arya" and "ARYA" or "7" and "7.0". Only the
/// first 20,000 names that are not whole numbers are searched, which covers files typed by hand.
std::optional<std::pair<Node, Node>> find_lookalikes(const NodeNames& names);

}  // namespace drbc::formats
