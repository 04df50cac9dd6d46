#pragma once

#include <string>
#include <string_view>

// Each function keeps a user's text as text in one kind of output.
namespace drbc {

/// With an escape such as `\x1b` for whatever a terminal would obey instead of showing.
std::string printable(std::string_view text);

/// Unchanged, unless a tab or a line break forces quotes.
std::string tsv_cell(std::string_view text);

/// Quoted where need be. What a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_cell(std::string_view text);

/// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

}  // namespace drbc
