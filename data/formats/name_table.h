#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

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

  /// Turns the keys of `edges` and `declared` into nodes, and returns those nodes' names.
  NodeNames number_nodes(std::span<Edge> edges, std::span<Key> declared,
                         const Context& context) const;

 private:
  /// A place in `records_`, of which 0 is never used.
  using Record = std::uint32_t;

  struct Slot {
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
  /// The first slot from `start` on that is free or has this hash.
  [[nodiscard]] std::size_t probe(std::size_t start, std::uint32_t hash) const;
  Key find_or_add(const Lookup& lookup);
  Key add(const Lookup& lookup, Slot& slot);
  void grow();
  [[nodiscard]] Buffer<SortEntry> sort_records(const Context& context) const;

  Key number_limit_;
  std::size_t hashed_count_ = 0;
  Buffer<Slot> slots_;
  Buffer<RecordHead> records_;
};

}  // namespace drbc::formats
