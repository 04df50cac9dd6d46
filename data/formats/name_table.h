#pragma once

#include <cstddef>
#include <cstdint>
#include <shared_mutex>
#include <span>
#include <string_view>
#include <vector>

#include "graph/buffer.h"
#include "graph/graph.h"

namespace drbc::formats {

inline constexpr std::size_t kMaxNameBytes = 65'536;
/// How many items ahead a loop asks for memory.
inline constexpr std::size_t kLookAhead = 16;

/// Stands for a name until all names are known and nodes can be numbered. A whole number below the
/// table's `number_limit()` is its own key, so most files are read with no hashing at all.
using Key = Node;
/// Set in the key of any other name, whose other bits count such names from 0.
inline constexpr Key kHashed = Key{1} << 31;

/// Gives each distinct name a key.
///
/// It has a hash table of its own because a large one is bound by cache misses, and no library's
/// table lets a batch of look-ups prefetch.
class NameTable {
 public:
  /// A name made ready, on any thread, for `resolve`.
  struct Lookup {
    Lookup(std::string_view text, Key* destination);

    std::string_view name;
    std::uint32_t hash;
    Key* key;
  };

  /// Where a hashed name is kept. It is never 0.
  using Record = std::uint32_t;

  explicit NameTable(std::size_t number_limit);

  /// A name whose `canonical_number` is below this needs no look-up.
  [[nodiscard]] Key number_limit() const { return number_limit_; }
  Key key(std::string_view name);
  /// Stores each name's key at its destination.
  void resolve(std::span<const Lookup> lookups);
  /// Does so only for the names that have a key already, and leaves the others in `lookups`. Any
  /// number of threads may call this, even while one thread adds names.
  void resolve_known(std::vector<Lookup>& lookups) const;

  /// The number of hashed names.
  [[nodiscard]] std::size_t size() const { return hashed_count_; }
  template <class Visit>
  void for_each_record(const Visit& visit) const {
    for (std::size_t at = 1; at < records_used_; at += record_length(name_at(at))) visit(at);
  }
  [[nodiscard]] Key key_at(Record record) const { return records_[record].key; }
  [[nodiscard]] std::string_view name_at(Record record) const {
    return {reinterpret_cast<const char*>(&records_[record] + 1), records_[record].size};
  }
  void prefetch(Record record) const { __builtin_prefetch(&records_[record]); }

 private:
  struct alignas(8) Slot {
    std::uint32_t hash = 0;
    Record record = 0;
  };

  /// Opens a record. The name's bytes follow, so that one cache miss brings all of it.
  struct RecordHead {
    Key key;
    std::uint32_t size;
  };

  static std::size_t record_length(std::string_view name) {
    return 1 + (name.size() + sizeof(RecordHead) - 1) / sizeof(RecordHead);
  }
  /// Moves `at` on to the first slot that is free or has this hash, and returns its record.
  Record probe(std::size_t& at, std::uint32_t hash) const;
  /// `kNoNode` for a new name.
  [[nodiscard]] Key find(const Lookup& lookup) const;
  Key find_or_add(const Lookup& lookup);
  void place(Slot slot);
  void make_room(std::size_t length);
  /// Calls `visit` on each look-up, having asked for its slot and its record well before.
  template <class Visit>
  void for_each_prefetched(std::span<const Lookup> lookups, const Visit& visit) const;

  Key number_limit_;
  std::size_t hashed_count_ = 0;
  std::size_t records_used_ = 1;
  /// Keeps the two buffers in place. Their contents need no lock: a slot is written once,
  /// atomically, after its record.
  mutable std::shared_mutex moving_;
  mutable Buffer<Slot> slots_;
  Buffer<RecordHead> records_;
};

}  // namespace drbc::formats
