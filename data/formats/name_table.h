#pragma once

#include <cstddef>
#include <cstdint>
#include <shared_mutex>
#include <span>
#include <string_view>
#include <vector>

#include "data/formats/node_names.h"
#include "data/formats/text.h"
#include "graph/buffer.h"
#include "graph/builder.h"
#include "graph/context.h"

namespace drbc::formats {

inline constexpr std::size_t kMaxNameBytes = 65'536;

/// Stands for a name until all names are known and nodes can be numbered. A whole number below the
/// table's `number_limit()` is its own key, so most files are read with no hashing at all.
using Key = Node;

/// Gives each distinct name a key, and in the end each key a node.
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

  /// Numbering takes four bytes for each whole number up to the largest below `number_limit`.
  explicit NameTable(std::size_t number_limit);

  /// A name whose `canonical_number` is below this needs no look-up.
  [[nodiscard]] Key number_limit() const { return number_limit_; }
  Key key(std::string_view name);
  /// Stores each name's key at its destination.
  void resolve(std::span<const Lookup> lookups);
  /// Does so only for the names that have a key already, and leaves the others in `lookups`. Any
  /// number of threads may call this, even while one thread adds names.
  void resolve_known(std::vector<Lookup>& lookups) const;

  /// Turns the keys of `edges` and `declared` into nodes, and returns those nodes' names.
  NodeNames number_nodes(std::span<Edge> edges, std::span<Key> declared,
                         const Context& context) const;

 private:
  /// A place in `records_`, of which 0 is never used.
  using Record = std::uint32_t;

  struct alignas(8) Slot {
    std::uint32_t hash = 0;
    Record record = 0;
  };

  /// Opens a record. The name's bytes follow, so that one cache miss brings all of it.
  struct RecordHead {
    Key key;
    std::uint32_t size;
  };

  struct SortEntry {
    std::uint64_t digit;
    Record record;
  };

  static std::size_t record_length(std::string_view name) {
    return 1 + (name.size() + sizeof(RecordHead) - 1) / sizeof(RecordHead);
  }
  [[nodiscard]] std::string_view name_at(Record record) const;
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
  [[nodiscard]] Buffer<SortEntry> sort_records(const Context& context) const;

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
