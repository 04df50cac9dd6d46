#include "data/formats/text.h"

#include <fast_float/fast_float.h>

#include <ranges>

namespace drbc::formats {

std::optional<double> real_number(std::string_view text) {
  const fast_float::parse_options options(
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus,
      text.find(',') == std::string_view::npos ? '.' : ',');
  const char* end = text.data() + text.size();
  double value = 0;
  const auto result = fast_float::from_chars_advanced(text.data(), end, value, options);
  // A number out of range comes back as zero or infinity, which is what callers test for.
  if (result.ec == std::errc::invalid_argument || result.ptr != end) return std::nullopt;
  return value;
}

std::uint64_t take_count(std::string_view& line, std::string_view what) {
  // Parsing finds the word's end, which saves a pass over it.
  skip_spaces(line);
  std::uint64_t count = kNotWhole;
  const std::size_t size =
      std::from_chars(line.data(), line.data() + line.size(), count).ptr - line.data();
  if (size > 0 && size <= kMostDigits && (size == line.size() || is_space(line[size]))) {
    line.remove_prefix(size);
    return count;
  }
  const std::string_view word = take_word(line);
  throw TextError(word.data(), "expected {}, but found {}", what,
                  word.empty() ? "the end of the line" : excerpt(word));
}

Node take_node_number(std::string_view& line, std::uint64_t count) {
  const std::uint64_t number = take_count(line, "a node's number");
  if (number < 1 || number > count) {
    throw TextError(line.data(), "there is no node {}; the header declares 1 to {}", number, count);
  }
  return static_cast<Node>(number);
}

bool is_matrix_edge(std::string_view entry) {
  if (const auto value = real_number(entry)) return *value != 0;
  throw TextError(entry.data(), "expected a number, but found {}", excerpt(entry));
}

std::optional<Direction> direction_named(std::string_view word) {
  const std::string plain = folded(word);
  if (plain == "directed") return Direction::directed;
  if (plain == "undirected" || plain == "mutual") return Direction::undirected;
  return std::nullopt;
}

std::string folded(std::string_view text) {
  std::string result;
  for (const char c : text | std::views::transform(lower_case)) {
    if ((c >= 'a' && c <= 'z') || is_digit(c) || (c & 0x80) != 0) result += c;
  }
  return result;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 48;
  return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace drbc::formats
