#include "data/formats/name_table.h"

#include <algorithm>
#include <atomic>
#include <boost/container_hash/hash.hpp>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cstring>
#include <limits>
#include <mutex>
#include <utility>
#include <vector>

#include "graph/parallel.h"

namespace drbc::formats {
namespace {

/// Set in the key of a name that is in the hash table.
constexpr Key kHashed = Key{1} << 31;
constexpr std::size_t kItemsPerTask = 1 << 16;
/// How many items ahead a loop asks for memory.
constexpr std::size_t kLookAhead = 16;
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

/// Unlike memcmp, this loads nothing past the ends, which would cost another cache miss.
inline bool are_equal(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  if (a.size() < 4) return a == b;
  const auto same_four = [&](std::size_t at) { return std::memcmp(&a[at], &b[at], 4) == 0; };
  bool same = same_four(a.size() - 4);
  for (std::size_t at = 0; at + 4 < a.size(); at += 4) same &= same_four(at);
  return same;
}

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

}  // namespace

NameTable::Lookup::Lookup(std::string_view text, Key* destination)
    : name(text),
      hash(static_cast<std::uint32_t>(boost::hash_range(text.data(), text.data() + text.size()))),
      key(destination) {}

NameTable::NameTable(std::size_t number_limit)
    : number_limit_(std::min<std::size_t>(number_limit, kHashed)), slots_(64), records_(1) {}

std::string_view NameTable::name_at(Record record) const {
  return {reinterpret_cast<const char*>(&records_[record] + 1), records_[record].size};
}

inline NameTable::Record NameTable::probe(std::size_t& at, std::uint32_t hash) const {
  for (;; ++at) {
    at &= slots_.size() - 1;
    const Slot slot = std::atomic_ref(slots_[at]).load(std::memory_order_acquire);
    if (slot.hash == hash || slot.record == 0) return slot.record;
  }
}

inline Key NameTable::find(const Lookup& lookup) const {
  for (std::size_t at = lookup.hash;; ++at) {
    const Record record = probe(at, lookup.hash);
    if (record == 0) return kNoNode;
    if (are_equal(name_at(record), lookup.name)) return records_[record].key;
  }
}

Key NameTable::find_or_add(const Lookup& lookup) {
  if (const Key known = find(lookup); known != kNoNode) return known;
  const std::string_view name = lookup.name;
  if (name.size() > kMaxNameBytes) {
    throw TextError(name.data(), "the name {} is longer than the limit of {}", excerpt(name),
                    counted(kMaxNameBytes, "byte"));
  }
  if (hashed_count_ == kMaxNodes || records_used_ > std::numeric_limits<Record>::max()) {
    throw TextError(name.data(), "passes the limit of {} or 32 GiB of names",
                    counted(kMaxNodes, "node"));
  }
  make_room(record_length(name));
  const Key key = kHashed | hashed_count_++;
  records_[records_used_] = {key, static_cast<std::uint32_t>(name.size())};
  std::ranges::copy(name, reinterpret_cast<char*>(&records_[records_used_] + 1));
  place({lookup.hash, static_cast<Record>(records_used_)});
  records_used_ += record_length(name);
  return key;
}

void NameTable::place(Slot slot) {
  std::size_t at = slot.hash;
  while (probe(at, slot.hash) != 0) ++at;
  std::atomic_ref(slots_[at]).store(slot, std::memory_order_release);
}

void NameTable::make_room(std::size_t length) {
  if (records_used_ + length > records_.size()) {
    const std::scoped_lock lock(moving_);
    records_.resize(2 * (records_used_ + length));
  }
  if (3 * hashed_count_ >= slots_.size()) {
    const std::scoped_lock lock(moving_);
    for (const Slot slot : std::exchange(slots_, Buffer<Slot>(2 * slots_.size()))) {
      if (slot.record != 0) place(slot);
    }
  }
}

template <class Visit>
void NameTable::for_each_prefetched(std::span<const Lookup> lookups, const Visit& visit) const {
  for (std::size_t i = 0; i < lookups.size(); ++i) {
    if (i + 2 * kLookAhead < lookups.size()) {
      __builtin_prefetch(&slots_[lookups[i + 2 * kLookAhead].hash & (slots_.size() - 1)]);
      const Lookup& next = lookups[i + kLookAhead];
      std::size_t at = next.hash;
      const std::size_t record = probe(at, next.hash);
      const std::size_t last = record + record_length(next.name) - 1;
      __builtin_prefetch(&records_[record]);
      __builtin_prefetch(&records_[std::min(last, records_.size() - 1)]);
    }
    visit(lookups[i]);
  }
}

Key NameTable::key(std::string_view name) {
  const std::uint64_t number = canonical_number(name);
  return number < number_limit_ ? static_cast<Key>(number) : find_or_add({name, nullptr});
}

void NameTable::resolve(std::span<const Lookup> lookups) {
  for_each_prefetched(lookups, [&](const Lookup& lookup) { *lookup.key = find_or_add(lookup); });
}

void NameTable::resolve_known(std::vector<Lookup>& lookups) const {
  const std::shared_lock lock(moving_);
  auto unknown = lookups.begin();
  for_each_prefetched(lookups, [&](const Lookup& lookup) {
    *lookup.key = find(lookup);
    if (*lookup.key == kNoNode) *unknown++ = lookup;
  });
  lookups.erase(unknown, lookups.end());
}

/// Puts the records in the order of `NodeNames`. Sorting by a few bytes at a time, held beside the
/// record's place, visits each name once a round instead of once a comparison.
Buffer<NameTable::SortEntry> NameTable::sort_records(const Context& context) const {
  Buffer<SortEntry> entries;
  entries.reserve(hashed_count_);
  for (std::size_t record = 1; record < records_used_;) {
    const std::string_view name = name_at(record);
    entries.push_back({canonical_number(name), static_cast<Record>(record)});
    record += record_length(name);
  }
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
      for (SortEntry& entry : tied) entry.digit = digit_at(name_at(entry.record), next_offset);
      unsorted.emplace_back(tied, next_offset + kDigitBytes);
    }
  }
  return entries;
}

NodeNames NameTable::number_nodes(std::span<Edge> edges, std::span<Key> declared,
                                  const Context& context) const {
  Buffer<std::uint32_t> numbers = distinct_numbers(edges, declared);
  const std::size_t bound = numbers.empty() ? 0 : numbers.back() + 1;
  if (hashed_count_ == 0 && numbers.size() == bound) return {std::move(numbers), {}};

  // One place for each number and then one for each hashed name.
  Buffer<Node> nodes(bound + hashed_count_);
  const auto index_of = [&](Key key) { return key < kHashed ? key : key - kHashed + bound; };
  for (Node node = 0; node < numbers.size(); ++node) nodes[numbers[node]] = node;
  StringList texts;
  const Buffer<SortEntry> sorted = sort_records(context);
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (i + kLookAhead < sorted.size())
      __builtin_prefetch(&records_[sorted[i + kLookAhead].record]);
    nodes[index_of(records_[sorted[i].record].key)] = numbers.size() + i;
    texts.push_back(name_at(sorted[i].record));
  }

  const auto renumber = [&](Key& key) { key = nodes[index_of(key)]; };
  parallel_ranges(edges.size(), kItemsPerTask, context, [&](std::size_t begin, std::size_t end) {
    for_each_key(edges.subspan(begin, end - begin), renumber);
  });
  std::ranges::for_each(declared, renumber);
  return {std::move(numbers), std::move(texts)};
}

}  // namespace drbc::formats
