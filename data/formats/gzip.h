#pragma once

#include <string_view>

#include "graph/buffer.h"
#include "graph/context.h"

namespace drbc::formats {

constexpr bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

/// Unpacks every member and checks its checksum. Throws `Error`, naming `file`, if the data is
/// damaged, cut off or grows far more than any real text does.
Buffer<char> gunzip(std::string_view packed, std::string_view file, const Context& context);

}  // namespace drbc::formats
