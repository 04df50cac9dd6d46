#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

namespace drbc {

/// A file that `drbc_embed` in `cmake/targets.cmake` compiled into the program.
struct Resource {
  std::string_view name;
  std::string_view bytes;
};

inline std::optional<std::string_view> find_resource(std::span<const Resource> resources,
                                                     std::string_view name) {
  const auto found = std::ranges::find(resources, name, &Resource::name);
  if (found == resources.end()) return std::nullopt;
  return found->bytes;
}

}  // namespace drbc
