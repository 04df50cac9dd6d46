#include "infer/quoting.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace drbc {
namespace {

bool holds_any(std::string_view text, std::string_view letters) {
  return std::ranges::find_first_of(text, letters) != text.end();
}

/// True of nearly every name, which then skips the general routines.
bool needs_no_escape(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  });
}

std::string in_quotes(std::string_view text) {
  std::string cell = "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

bool opens_formula(std::string_view text) {
  const bool negative_integer =
      text.starts_with('-') && text.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return holds_any(text.substr(0, 1), "=+-@\t\r") && !negative_integer;
}

}  // namespace

std::string printable(std::string_view text) {
  if (needs_no_escape(text)) return std::string(text);
  // fmt knows what Unicode can print, but it also adds quotes and escapes quotes and backslashes.
  const std::string quoted = fmt::format("{:?}", text);
  std::string shown;
  for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
    if (quoted[at] == '\\' && (quoted[at + 1] == '"' || quoted[at + 1] == '\\')) ++at;
    shown += quoted[at];
  }
  return shown;
}

std::string tsv_cell(std::string_view text) {
  return holds_any(text, "\t\n\r") ? in_quotes(text) : std::string(text);
}

std::string csv_cell(std::string_view text) {
  if (opens_formula(text)) return in_quotes('\'' + std::string(text));
  // Where the decimal mark is a comma, spreadsheets split at semicolons.
  return holds_any(text, ",;\"\t\n\r") ? in_quotes(text) : std::string(text);
}

std::string json_string(std::string_view text) {
  if (needs_no_escape(text)) return in_quotes(text);
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace drbc
