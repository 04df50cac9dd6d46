#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "data/formats/table/rows.h"
#include "data/formats/text_file.h"

namespace drbc::formats {

/// The nodes that a first row `n m` or `n n m` declares. There are none if they have no numbers.
struct SizeLine {
  std::uint32_t first_node = 1;
  std::uint64_t node_count = 0;
};

/// Reads `first` as a size line if it counts the nodes and edges of `rest`, the text below it.
/// Throws `TextError` if it may as well be an edge, or if it shows the file to be cut off.
std::optional<SizeLine> find_size_line(const TextFile& file, const Row& first,
                                       std::string_view rest, const Dialect& dialect);

}  // namespace drbc::formats
