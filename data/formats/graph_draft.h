#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/formats/length_parser.h"
#include "data/formats/name_table.h"
#include "data/formats/read_graph.h"
#include "data/formats/text.h"
#include "graph/builder.h"

namespace drbc::formats {

/// A value that an edge carries. A format's one unnamed weight has an empty name.
struct Attribute {
  std::string_view name;
  std::string_view value;
};

/// What a reader has found so far. Readers deal with syntax, and leave to this class all that
/// formats share: names, labels, weights, directions, limits and the summary. Its edges hold keys.
class GraphDraft {
 public:
  /// `file_size` bounds what a header may declare.
  GraphDraft(std::size_t file_size, const ReadOptions& options, const Context& context);

  [[nodiscard]] const ReadOptions& options() const { return options_; }
  [[nodiscard]] const Context& context() const { return context_; }
  NameTable& names() { return names_; }
  LengthParser& lengths() { return lengths_; }

  /// For the edges that have no direction of their own. May come at any time.
  void set_default_direction(Direction direction) { list_.direction = direction; }
  void set_edge_direction(std::size_t edge, Direction direction);

  /// For a format that lists all its nodes. Any that only an edge names are added with a remark.
  void add_node(std::string_view name, std::string_view label = {});
  /// For a format that lists only the nodes that may have no edge.
  void add_lone_node(std::string_view name);
  /// Throws an error at `where` if the file is too small to be about so many nodes.
  void check_node_count(std::uint64_t count, const char* where) const;
  /// Adds the nodes `first` to `first + count - 1`, whose keys are their numbers.
  void add_numbered_nodes(std::uint64_t count, const char* where, Key first = 1);
  /// Nodes have 0-based positions in the order that they were added.
  [[nodiscard]] Key key_at(std::size_t position) const { return declared_[position]; }
  void set_label(std::size_t position, std::string_view label);

  [[nodiscard]] std::size_t edge_count() const { return list_.edges.size(); }
  std::span<Edge> edges() { return list_.edges; }
  /// Takes the edge's length, if one is wanted, from `attributes`.
  void add_edge(Edge edge, const char* where, std::span<const Attribute> attributes = {});
  /// For a format with one unnamed weight, which is empty where the edge has none.
  void add_edge(Edge edge, const char* where, std::string_view weight);
  /// For a reader that knows the column itself. With lengths, `add_length` must follow for each.
  void add_edges(std::span<const Edge> edges);
  void add_length(std::string_view weight, const char* where);
  void reserve_edges(std::size_t count);

  /// Records a column of numbers that no option asked for.
  void offer_weight(std::string_view title);
  void remark(std::string text) { summary_.remarks.push_back(std::move(text)); }

  NamedGraph finish(std::string_view format) &&;

 private:
  void poll();
  std::string_view chosen_weight(std::span<const Attribute> attributes, const char* where);
  void settle_direction();
  void remark_on_declarations(Node node_count);
  void attach_labels(NodeNames& names) const;

  const ReadOptions& options_;
  const Context& context_;
  NameTable names_;
  LengthParser lengths_;
  /// The attribute that the first edge showed the options to mean.
  std::optional<std::string> weight_name_;

  EdgeList list_;
  /// As long as the last edge that has a direction of its own needs.
  std::vector<std::optional<Direction>> directions_;
  Buffer<Key> declared_;
  bool declares_all_nodes_ = true;
  /// For each label, a position in `declared_`.
  Buffer<std::size_t> labelled_;
  StringList labels_;
  ReadSummary summary_;
  std::size_t steps_ = 0;
};

}  // namespace drbc::formats
