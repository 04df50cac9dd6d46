#pragma once

#include <filesystem>
#include <string_view>

namespace drbc {

/// When a file is made safe from a loss of power, which takes about a millisecond.
enum class Flush { now, with_folder };

/// Replaces the file at `path` with `bytes`, whole or not at all, even if the disk fills or the
/// process is killed. A link is followed, and a pipe or device is written to directly.
void write_file(const std::filesystem::path& path, std::string_view bytes,
                Flush flush = Flush::now);

/// Makes a folder, and those above it, unless they exist.
void make_folder(const std::filesystem::path& folder);

/// Flushes, all at once, the files that were written to `folder` with `Flush::with_folder`.
void flush_folder(const std::filesystem::path& folder);

/// Throws the error that `write_file` would, so that a long job can fail before it starts.
void check_writable(const std::filesystem::path& path);

}  // namespace drbc
