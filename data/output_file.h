#pragma once

#include <filesystem>
#include <string_view>

namespace drbc {

/// Replaces the file at `path` with `bytes`, whole or not at all, even if the disk fills or the
/// process is killed. A link is followed, and a pipe or device is written to directly.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws the error that `write_file` would, so that a long job can fail before it starts.
void check_writable(const std::filesystem::path& path);

}  // namespace drbc
