#pragma once

#include <string>
#include <string_view>

namespace drbc {

/// `text` as it may stand between HTML tags or in a quoted attribute.
std::string html_text(std::string_view text);

/// With thousands parted by commas, and about `digits` significant digits if it is not whole.
std::string readable(double number, int digits = 4);

}  // namespace drbc
