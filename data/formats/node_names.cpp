#include "data/formats/node_names.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "data/formats/text.h"

namespace drbc {

NodeNames::NodeNames(Buffer<std::uint32_t> numbers, StringList texts)
    : numbers_(std::move(numbers)), texts_(std::move(texts)) {}

NodeNames NodeNames::numbered(Node count) {
  Buffer<std::uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return {std::move(numbers), {}};
}

std::string NodeNames::name(Node node) const {
  if (node < numbers_.size()) return std::to_string(numbers_[node]);
  return std::string(texts_[node - numbers_.size()]);
}

std::optional<Node> NodeNames::find(std::string_view name) const {
  const std::uint64_t rank = formats::canonical_number(name);
  // Most files number their nodes without gaps.
  const std::uint64_t place = numbers_.empty() ? 0 : rank - numbers_.front();
  if (place < numbers_.size() && numbers_[place] == rank) return place;
  const auto number = std::ranges::lower_bound(numbers_, rank);
  if (number != numbers_.end() && *number == rank) return number - numbers_.begin();

  const auto indices = std::views::iota(Node{0}, static_cast<Node>(texts_.size()));
  const auto text = std::ranges::lower_bound(indices, std::pair(rank, name), {}, [&](Node index) {
    return std::pair(formats::canonical_number(texts_[index]), texts_[index]);
  });
  if (text != indices.end() && texts_[*text] == name) return numbers_.size() + *text;
  return std::nullopt;
}

void NodeNames::set_labels(StringList labels) { labels_ = std::move(labels); }

}  // namespace drbc
