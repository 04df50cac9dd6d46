#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "graph/context.h"

namespace drbc {

/// Bytes in a buffer or in a mapping of a file.
struct FileBytes {
  template <class Container>
  static FileBytes owning(Container bytes) {
    const auto owner = std::make_shared<const Container>(std::move(bytes));
    return {owner, {owner->data(), owner->size()}};
  }

  std::shared_ptr<const void> owner;
  std::string_view view;
};

/// A file's bytes, gunzipped if need be. "-" is standard input. Throws `Error`, naming the file,
/// if it cannot be read or its compression is damaged.
FileBytes load_file(const std::filesystem::path& path, const Context& context);

/// A copy of those bytes, for small files.
std::string read_file(const std::filesystem::path& path);

/// What messages call the file at `path`.
std::string display_name(const std::filesystem::path& path);

}  // namespace drbc
