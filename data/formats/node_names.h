#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "graph/buffer.h"
#include "graph/graph.h"

namespace drbc {

/// Strings packed end to end.
class StringList {
 public:
  void push_back(std::string_view text) {
    bytes_.insert(bytes_.end(), text.begin(), text.end());
    starts_.push_back(bytes_.size());
  }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::string_view operator[](std::size_t index) const {
    return {bytes_.data() + starts_[index], starts_[index + 1] - starts_[index]};
  }

 private:
  Buffer<char> bytes_;
  Buffer<std::size_t> starts_ = {0};
};

/// What a file calls its nodes, byte for byte: "007" is not "7", and a name need not be UTF-8.
///
/// Nodes are numbered in the order of their names: whole numbers by value, then the rest by their
/// bytes. So a graph gets the same numbers from any format and any order of its edges, and the
/// names 0..n-1 are their own numbers.
class NodeNames {
 public:
  NodeNames() = default;
  /// The nodes named by `numbers` come first. Both lists must be in the order above.
  NodeNames(Buffer<std::uint32_t> numbers, StringList texts);
  /// The names "0" to "count - 1".
  static NodeNames numbered(Node count);

  [[nodiscard]] Node size() const { return static_cast<Node>(numbers_.size() + texts_.size()); }
  [[nodiscard]] std::string name(Node node) const;
  /// Takes O(log n) time.
  [[nodiscard]] std::optional<Node> find(std::string_view name) const;

  /// Whether the file gives any node a label that differs from its name.
  [[nodiscard]] bool has_labels() const { return labels_.size() > 0; }
  /// Empty for a node that has none.
  [[nodiscard]] std::string_view label(Node node) const {
    return has_labels() ? labels_[node] : std::string_view();
  }
  /// Takes one label for each node.
  void set_labels(StringList labels);

 private:
  Buffer<std::uint32_t> numbers_;
  StringList texts_;
  StringList labels_;
};

}  // namespace drbc
