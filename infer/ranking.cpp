#include "infer/ranking.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "graph/error.h"

namespace drbc {
namespace {

template <class Number>
bool parse_positive(std::string_view text, Number& number) {
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc{} && stop == text.end() && number > 0;
}

}  // namespace

Top Top::parse(std::string_view text) {
  Top top;
  if (text == "all") return top;
  const bool valid =
      text.ends_with('%')
          ? parse_positive(text.substr(0, text.size() - 1), top.percent_) && top.percent_ <= 100
          : parse_positive(text, top.count_);
  if (valid) return top;
  throw UsageError("'{}' is not a count such as 20, a share such as 1%, or all", text);
}

std::size_t Top::of(std::size_t node_count) const {
  // In binary, 1.1% of 1000 is a little over 11.
  const double share = node_count * percent_ / 100 * (1 - 1e-14);
  return std::min(count_, static_cast<std::size_t>(std::ceil(share)));
}

void note_trust(const Estimate& estimate, std::span<const Node> top, const Context& context) {
  if (!context.on_note || !estimate.has_intervals() || estimate.is_exact()) return;
  if (top.size() == estimate.scores.size()) top = top.first(Top::parse("1%").of(top.size()));
  // Rounded down, so that an estimate never claims to be certain.
  const double percent = std::min(99.0, std::floor(100 * estimate.expected_overlap(top)));
  context.note(
      fmt::format("Scores are estimates: expect about {0}% of this top {1} in the true top {1}",
                  percent, top.size()));
}

}  // namespace drbc
