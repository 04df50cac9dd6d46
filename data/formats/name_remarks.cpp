#include "data/formats/name_remarks.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <ranges>
#include <utility>

#include "data/formats/text.h"

namespace drbc::formats {
namespace {

constexpr std::size_t kNamesSearched = 20'000;

/// Without what a slip of the hand, a paste from a web page or a column of floats adds.
std::string tidied(std::string name) {
  boost::replace_all(name, "\u00a0", " ");
  std::ranges::transform(name, name.begin(), lower_case);
  if (name.ends_with(".0")) name.pop_back();
  if (name.ends_with('.')) name.pop_back();
  return std::string(trim(name));
}

std::optional<std::pair<Node, Node>> find_lookalikes(const NodeNames& names) {
  const auto nodes = std::views::iota(Node{0}, names.size());
  const auto first = std::ranges::partition_point(
      nodes, [&](Node node) { return canonical_number(names.name(node)) != kNotWhole; });
  boost::unordered_flat_map<std::string, Node> seen;
  for (auto node = first; node != nodes.end() && seen.size() < kNamesSearched; ++node) {
    const auto [entry, is_new] = seen.emplace(tidied(names.name(*node)), *node);
    if (!is_new) return std::pair(entry->second, *node);
    const auto number = is_whole(entry->first) ? names.find(entry->first) : std::nullopt;
    if (number && number != *node) return std::pair(*number, *node);
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> remarks_on_names(const NodeNames& names) {
  std::vector<std::string> remarks;
  if (const auto pair = find_lookalikes(names)) {
    remarks.push_back(fmt::format("{} and {} kept as two nodes", excerpt(names.name(pair->first)),
                                  excerpt(names.name(pair->second))));
  }
  for (const char* mark : {"-", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None"}) {
    if (names.find(mark)) remarks.push_back(excerpt(mark) + " taken as a node");
  }
  return remarks;
}

}  // namespace drbc::formats
