#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "data/formats/node_names.h"
#include "data/formats/text.h"
#include "graph/buffer.h"
#include "graph/builder.h"
#include "graph/context.h"

namespace drbc {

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

  [[nodiscard]] Key number_limit() const { return number_limit_; }
  /// The key of a name that needs no look-up. Safe to call while another thread resolves.
  [[nodiscard]] std::optional<Key> own_key(std::string_view name) const {
    const auto number = canonical_number(name);
    if (number && *number < number_limit_) return static_cast<Key>(*number);
    return std::nullopt;
  }
  Key key(std::string_view name);
  /// Stores each name's key at its destination.
  void resolve(std::span<const Lookup> lookups);

  /// Turns the keys of `edges` and `declared` into nodes, and returns those nodes' names.
  NodeNames number_nodes(std::span<Edge> edges, std::span<Key> declared,
                         const Context& context) const;

 private:
  struct Slot {
    std::uint32_t hash;
    /// Into `texts_`, or `kNoNode` in a free slot.
    Node index;
  };

  [[nodiscard]] std::size_t home(std::uint32_t hash) const { return hash & (slots_.size() - 1); }
  Key find_or_add(const Lookup& lookup);
  void grow();

  Key number_limit_;
  Buffer<Slot> slots_;
  StringList texts_;
};

}  // namespace drbc
