#include "data/formats/name_table.h"

#include <algorithm>
#include <atomic>
#include <boost/container_hash/hash.hpp>
#include <cstring>
#include <limits>
#include <mutex>
#include <utility>
#include <vector>

#include "data/formats/text.h"

namespace drbc::formats {
namespace {

/// Unlike memcmp, this loads nothing past the ends, which would cost another cache miss.
inline bool are_equal(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  if (a.size() < 4) return a == b;
  const auto same_four = [&](std::size_t at) { return std::memcmp(&a[at], &b[at], 4) == 0; };
  bool same = same_four(a.size() - 4);
  for (std::size_t at = 0; at + 4 < a.size(); at += 4) same &= same_four(at);
  return same;
}

}  // namespace

NameTable::Lookup::Lookup(std::string_view text, Key* destination)
    : name(text),
      hash(static_cast<std::uint32_t>(boost::hash_range(text.data(), text.data() + text.size()))),
      key(destination) {}

NameTable::NameTable(std::size_t number_limit)
    : number_limit_(std::min<std::size_t>(number_limit, kHashed)), slots_(64), records_(1) {}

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
      prefetch(record);
      prefetch(std::min(last, records_.size() - 1));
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

}  // namespace drbc::formats
