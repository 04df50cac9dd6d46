#pragma once

#include <string_view>

#include "data/formats/input_file.h"
#include "graph/context.h"

namespace drbc::formats {

/// The content of gzip data, of every member, or any other bytes as they are. Throws `Error`,
/// naming `file`, if the data is damaged, cut off or grows far more than any real text does.
FileBytes unpacked(const FileBytes& bytes, std::string_view file, const Context& context);

}  // namespace drbc::formats
