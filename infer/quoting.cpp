#include "infer/quoting.h"

#include <fmt/compile.h>

#include <nlohmann/json.hpp>

namespace drbc {
namespace {

/// Looks at every letter, which lets the compiler take many at a time.
template <class Test>
bool holds(std::string_view text, const Test& test) {
  unsigned char found = 0;
  for (const char letter : text) found |= static_cast<unsigned char>(test(letter));
  return found != 0;
}

template <char... kLetters>
bool holds_any(std::string_view text) {
  return (holds(text, [](char letter) { return letter == kLetters; }) || ...);
}

/// True of nearly every name, which then skips the general routines.
bool needs_no_escape(std::string_view text) {
  return !holds(text, [](char letter) { return letter < ' ' || letter > '~'; }) &&
         !holds_any<'"', '\\'>(text);
}

std::string in_quotes(std::string_view text) {
  std::string cell = "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

bool opens_formula(std::string_view text) {
  const bool negative_integer =
      text.starts_with('-') && text.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return text.substr(0, 1).find_first_of("=+-@\t\r") == 0 && !negative_integer;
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
  return holds_any<'\t', '\n', '\r'>(text) ? in_quotes(text) : std::string(text);
}

std::string csv_cell(std::string_view text) {
  if (opens_formula(text)) return in_quotes('\'' + std::string(text));
  // Where the decimal mark is a comma, spreadsheets split at semicolons.
  return holds_any<',', ';', '"', '\t', '\n', '\r'>(text) ? in_quotes(text) : std::string(text);
}

std::string json_string(std::string_view text) {
  if (needs_no_escape(text)) return fmt::format(FMT_COMPILE("\"{}\""), text);
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace drbc
