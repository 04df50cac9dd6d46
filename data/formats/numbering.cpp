#include "data/formats/numbering.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cstdint>
#include <utility>
#include <vector>

#include "data/formats/text.h"
#include "graph/parallel.h"

namespace drbc::formats {
namespace {

constexpr std::size_t kItemsPerTask = 1 << 16;
constexpr std::size_t kDigitBytes = 7;

template <class Visit>
void for_each_key(std::span<Edge> edges, const Visit& visit) {
  for (Edge& edge : edges) {
    visit(edge.source);
    visit(edge.target);
  }
}

/// The keys that are numbers, in rising order.
Buffer<std::uint32_t> distinct_numbers(std::span<Edge> edges, std::span<const Key> declared) {
  // As signed numbers, the keys of hashed names are negative.
  std::int32_t largest = -1;
  const auto admit = [&](Key key) { largest = std::max(largest, static_cast<std::int32_t>(key)); };
  for_each_key(edges, admit);
  std::ranges::for_each(declared, admit);
  if (largest < 0) return {};

  const Key bound = static_cast<Key>(largest) + 1;
  Buffer<std::uint8_t> is_used(std::size_t{bound} + 1, 0);
  const auto mark = [used = is_used.data(), bound](Key key) { used[std::min(key, bound)] = 1; };
  for_each_key(edges, mark);
  std::ranges::for_each(declared, mark);

  Buffer<std::uint32_t> numbers;
  numbers.reserve(std::ranges::count(is_used, 1));
  for (Key number = 0; number < bound; ++number) {
    if (is_used[number] != 0) numbers.push_back(number);
  }
  return numbers;
}

struct SortEntry {
  std::uint64_t digit;
  NameTable::Record record;
};

/// Seven bytes of `name` from `offset`, and then how many of them there really are.
std::uint64_t digit_at(std::string_view name, std::size_t offset) {
  const std::string_view part = name.substr(offset, kDigitBytes);
  std::uint64_t digit = part.size();
  for (std::size_t i = 0; i < part.size(); ++i) {
    digit |= std::uint64_t{static_cast<unsigned char>(part[i])} << (8 * (kDigitBytes - i));
  }
  return digit;
}

/// Puts the records in the order of `NodeNames`. Sorting by a few bytes at a time, held beside the
/// record's place, visits each name once a round instead of once a comparison.
Buffer<SortEntry> sort_records(const NameTable& table, const Context& context) {
  Buffer<SortEntry> entries;
  entries.reserve(table.size());
  table.for_each_record([&](NameTable::Record record) {
    entries.push_back({canonical_number(table.name_at(record)), record});
  });
  std::vector<std::pair<std::span<SortEntry>, std::size_t>> unsorted = {{entries, 0}};
  while (!unsorted.empty()) {
    auto [run, next_offset] = unsorted.back();
    unsorted.pop_back();
    if (run.size() > kItemsPerTask) context.check_stop();
    boost::sort::pdqsort_branchless(run.begin(), run.end(),
                                    [](SortEntry a, SortEntry b) { return a.digit < b.digit; });
    while (!run.empty()) {
      const auto differs = [digit = run.front().digit](SortEntry e) { return e.digit != digit; };
      const std::span<SortEntry> tied(run.begin(), std::ranges::find_if(run, differs));
      run = run.subspan(tied.size());
      if (tied.size() == 1) continue;
      for (SortEntry& entry : tied) {
        entry.digit = digit_at(table.name_at(entry.record), next_offset);
      }
      unsorted.emplace_back(tied, next_offset + kDigitBytes);
    }
  }
  return entries;
}

}  // namespace

NodeNames number_nodes(const NameTable& table, std::span<Edge> edges, std::span<Key> declared,
                       const Context& context) {
  Buffer<std::uint32_t> numbers = distinct_numbers(edges, declared);
  const std::size_t bound = numbers.empty() ? 0 : numbers.back() + 1;
  if (table.size() == 0 && numbers.size() == bound) return {std::move(numbers), {}};

  // One place for each number and then one for each hashed name.
  Buffer<Node> nodes(bound + table.size());
  const auto index_of = [&](Key key) { return key < kHashed ? key : key - kHashed + bound; };
  for (Node node = 0; node < numbers.size(); ++node) nodes[numbers[node]] = node;
  StringList texts;
  const Buffer<SortEntry> sorted = sort_records(table, context);
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (i + kLookAhead < sorted.size()) table.prefetch(sorted[i + kLookAhead].record);
    nodes[index_of(table.key_at(sorted[i].record))] = numbers.size() + i;
    texts.push_back(table.name_at(sorted[i].record));
  }

  const auto renumber = [&](Key& key) { key = nodes[index_of(key)]; };
  parallel_ranges(edges.size(), kItemsPerTask, context, [&](std::size_t begin, std::size_t end) {
    for_each_key(edges.subspan(begin, end - begin), renumber);
  });
  std::ranges::for_each(declared, renumber);
  return {std::move(numbers), std::move(texts)};
}

}  // namespace drbc::formats
