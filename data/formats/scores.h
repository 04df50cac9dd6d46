#pragma once

#include <filesystem>
#include <vector>

#include "data/formats/node_names.h"
#include "data/formats/text_file.h"

namespace drbc {

/// One score for each node, from `node score` lines or from a file that `rank -o` wrote. Throws
/// `Error` unless the file gives each node, and no other, exactly one finite score.
std::vector<double> read_scores(const std::filesystem::path& path, const NodeNames& names);
std::vector<double> read_scores(const TextFile& file, const NodeNames& names);

}  // namespace drbc
