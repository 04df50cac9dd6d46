#include "data/formats/name_table.h"

#include <algorithm>
#include <atomic>
#include <boost/container_hash/hash.hpp>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <utility>
#include <vector>

#include "graph/parallel.h"

namespace drbc {
namespace {

/// Set in the key of a name that is in the hash table.
constexpr Key kHashed = Key{1} << 31;
constexpr std::size_t kEdgesPerTask = 1 << 16;

struct SortEntry {
  std::uint64_t digit;
  Node index;
};

constexpr std::size_t kDigitBytes = 7;

/// Seven bytes of `name` from `offset`, and then how many of them there really are.
std::uint64_t digit_at(std::string_view name, std::size_t offset) {
  const std::string_view part = name.substr(offset, kDigitBytes);
  std::uint64_t digit = part.size();
  for (std::size_t i = 0; i < part.size(); ++i) {
    digit |= std::uint64_t{static_cast<unsigned char>(part[i])} << (8 * (kDigitBytes - i));
  }
  return digit;
}

/// Puts distinct names in the order of `NodeNames`. Sorting by a few bytes at a time, held beside
/// the index, visits each name once a round instead of once a comparison.
Buffer<SortEntry> sort_names(const StringList& names, const Context& context) {
  Buffer<SortEntry> entries(names.size());
  for (Node index = 0; index < names.size(); ++index) {
    entries[index] = {name_rank(names[index]), index};
  }
  std::vector<std::pair<std::span<SortEntry>, std::size_t>> unsorted = {{entries, 0}};
  while (!unsorted.empty()) {
    auto [run, next_offset] = unsorted.back();
    unsorted.pop_back();
    if (run.size() > kEdgesPerTask) context.check_stop();
    boost::sort::pdqsort_branchless(run.begin(), run.end(),
                                    [](SortEntry a, SortEntry b) { return a.digit < b.digit; });
    while (!run.empty()) {
      const auto differs = [digit = run.front().digit](SortEntry e) { return e.digit != digit; };
      const std::span<SortEntry> tied(run.begin(), std::ranges::find_if(run, differs));
      run = run.subspan(tied.size());
      if (tied.size() == 1) continue;
      for (SortEntry& entry : tied) entry.digit = digit_at(names[entry.index], next_offset);
      unsorted.emplace_back(tied, next_offset + kDigitBytes);
    }
  }
  return entries;
}

template <class Visit>
void for_each_key(std::span<Edge> edges, std::span<Key> declared, const Context& context,
                  const Visit& visit) {
  parallel_ranges(edges.size(), kEdgesPerTask, context, [&](std::size_t begin, std::size_t end) {
    for (Edge& edge : edges.subspan(begin, end - begin)) {
      visit(edge.source);
      visit(edge.target);
    }
  });
  std::ranges::for_each(declared, visit);
}

/// One more than the largest key that is a number.
std::size_t number_bound(std::span<const Edge> edges, std::span<const Key> declared) {
  // As signed numbers, the keys of hashed names are negative.
  std::int32_t largest = -1;
  const auto admit = [&](Key key) { largest = std::max(largest, static_cast<std::int32_t>(key)); };
  for (const auto [source, target] : edges) {
    admit(source);
    admit(target);
  }
  std::ranges::for_each(declared, admit);
  return std::int64_t{largest} + 1;
}

}  // namespace

NameTable::Lookup::Lookup(std::string_view text, Key* destination)
    : name(text),
      hash(static_cast<std::uint32_t>(boost::hash_range(text.data(), text.data() + text.size()))),
      key(destination) {}

NameTable::NameTable(std::size_t number_limit)
    : number_limit_(std::min<std::size_t>(number_limit, kHashed)), slots_(64, {0, kNoNode}) {}

Key NameTable::key(std::string_view name) {
  if (const auto key = own_key(name)) return *key;
  return find_or_add({name, nullptr});
}

void NameTable::resolve(std::span<const Lookup> lookups) {
  constexpr std::size_t kBatch = 64;
  while (!lookups.empty()) {
    const auto batch = lookups.first(std::min(kBatch, lookups.size()));
    lookups = lookups.subspan(batch.size());
    for (const Lookup& lookup : batch) __builtin_prefetch(&slots_[home(lookup.hash)]);
    for (const Lookup& lookup : batch) {
      const Node index = slots_[home(lookup.hash)].index;
      if (index != kNoNode) __builtin_prefetch(texts_[index].data());
    }
    for (const Lookup& lookup : batch) *lookup.key = find_or_add(lookup);
  }
}

Key NameTable::find_or_add(const Lookup& lookup) {
  std::size_t at = home(lookup.hash);
  for (; slots_[at].index != kNoNode; at = home(at + 1)) {
    const auto [hash, index] = slots_[at];
    if (hash == lookup.hash && texts_[index] == lookup.name) return kHashed | index;
  }
  if (lookup.name.size() > kMaxNameBytes) {
    throw TextError(lookup.name.data(), "the name {} is longer than the limit of {}",
                    excerpt(lookup.name), counted(kMaxNameBytes, "byte"));
  }
  if (texts_.size() == kMaxNodes) {
    throw TextError(lookup.name.data(), "passes the limit of {}", counted(kMaxNodes, "node"));
  }
  const auto index = static_cast<Node>(texts_.size());
  slots_[at] = {lookup.hash, index};
  texts_.push_back(lookup.name);
  if (3 * texts_.size() > slots_.size()) grow();
  return kHashed | index;
}

void NameTable::grow() {
  const auto old = std::exchange(slots_, Buffer<Slot>(2 * slots_.size(), {0, kNoNode}));
  for (const Slot slot : old) {
    if (slot.index == kNoNode) continue;
    std::size_t at = home(slot.hash);
    while (slots_[at].index != kNoNode) at = home(at + 1);
    slots_[at] = slot;
  }
}

NodeNames NameTable::number_nodes(std::span<Edge> edges, std::span<Key> declared,
                                  const Context& context) const {
  // One place for each number and then one for each hashed name.
  const std::size_t bound = number_bound(edges, declared);
  Buffer<Node> nodes(bound + texts_.size(), kNoNode);
  if (bound > 0) {
    for_each_key(edges, declared, context, [&](Key key) {
      if (key >= bound) return;
      const std::atomic_ref node(nodes[key]);
      if (node.load(std::memory_order_relaxed) != 0) node.store(0, std::memory_order_relaxed);
    });
  }

  Buffer<std::uint32_t> numbers;
  for (Key number = 0; number < bound; ++number) {
    if (nodes[number] == kNoNode) continue;
    nodes[number] = numbers.size();
    numbers.push_back(number);
  }
  StringList texts;
  for (const SortEntry entry : sort_names(texts_, context)) {
    nodes[bound + entry.index] = numbers.size() + texts.size();
    texts.push_back(texts_[entry.index]);
  }

  const bool keys_are_nodes = numbers.size() == nodes.size();
  if (!keys_are_nodes) {
    for_each_key(edges, declared, context,
                 [&](Key& key) { key = nodes[key < kHashed ? key : key - kHashed + bound]; });
  }
  return {std::move(numbers), std::move(texts)};
}

}  // namespace drbc
