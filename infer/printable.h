#pragma once

#include <string>
#include <string_view>

namespace drbc {

/// `text` with an escape such as `\x1b` for whatever a terminal would obey instead of showing.
std::string printable(std::string_view text);

}  // namespace drbc
