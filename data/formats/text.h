#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "graph/error.h"
#include "graph/graph.h"

namespace drbc::formats {

/// A fault at a place in a text. Parsers need not count lines: `TextFile::fail` finds the line
/// from the place, which is null for a fault of the whole file.
class TextError : public Error {
 public:
  template <class... Args>
  TextError(const char* where, fmt::format_string<Args...> message, Args&&... args)
      : Error(message, std::forward<Args>(args)...), where_(where) {}

  [[nodiscard]] const char* where() const { return where_; }

 private:
  const char* where_;
};

/// How deep the elements, lists or objects of a file may lie inside each other.
inline constexpr std::size_t kMaxNesting = 100;

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_space(char c) { return is_blank(c) || c == '\n'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr char lower_case(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr void skip_spaces(std::string_view& text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
}

constexpr std::string_view trim(std::string_view text) {
  skip_spaces(text);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes the first `count` bytes, or all that there are, from `text` and returns them.
constexpr std::string_view take(std::string_view& text, std::size_t count) {
  const std::string_view front = text.substr(0, count);
  text.remove_prefix(front.size());
  return front;
}

constexpr std::string_view take_line(std::string_view& text) {
  const std::string_view line = take(text, text.find('\n'));
  take(text, 1);
  return line;
}

/// The next line, trimmed, that is not blank and does not open with `comment`. Empty at the end.
constexpr std::string_view take_content_line(std::string_view& text, char comment) {
  skip_spaces(text);
  while (text.starts_with(comment)) {
    take_line(text);
    skip_spaces(text);
  }
  return trim(take_line(text));
}

/// Empty if no word is left.
constexpr std::string_view take_word(std::string_view& text) {
  skip_spaces(text);
  return take(text, std::ranges::find_if(text, is_space) - text.begin());
}

inline constexpr std::uint64_t kNotWhole = -1;
inline constexpr std::size_t kMostDigits = 18;

/// The value of a few digits and nothing else, or `kNotWhole`. It returns no `optional` because
/// that doubles its cost, and it runs for every name.
inline std::uint64_t whole_number(std::string_view text) {
  if (text.size() > kMostDigits) return kNotWhole;
  const char* end = text.data() + text.size();
  std::uint64_t value = kNotWhole;
  return std::from_chars(text.data(), end, value).ptr == end ? value : kNotWhole;
}

inline bool is_whole(std::string_view text) { return whole_number(text) != kNotWhole; }

/// As `whole_number`, but only for the one spelling that printing the value gives back.
inline std::uint64_t canonical_number(std::string_view text) {
  return text.size() > 1 && text.front() == '0' ? kNotWhole : whole_number(text);
}

/// Takes a decimal point or a decimal comma.
std::optional<double> real_number(std::string_view text);

inline bool is_number(std::string_view text) { return real_number(text).has_value(); }

/// Takes a word from `line`, and throws unless it is a whole number. `what` names it.
std::uint64_t take_count(std::string_view& line, std::string_view what);

/// Takes a word from `line`, and throws unless it is a node's number from 1 to `count`.
Node take_node_number(std::string_view& line, std::uint64_t count);

/// Whether an entry of a dense matrix is not zero. Throws unless it is a number.
bool is_matrix_edge(std::string_view entry);

/// Reads the words that GraphML, GEXF and Gephi have for a direction.
std::optional<Direction> direction_named(std::string_view word);

constexpr bool is_one_of(std::string_view word, std::span<const std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// In ASCII lower case and without ASCII spaces or punctuation, so that "Node_1" meets "node 1".
std::string folded(std::string_view text);

/// The user's text for a message: quoted, escaped and cut short.
std::string excerpt(std::string_view text);

/// "1 node" or "2 nodes".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace drbc::formats
