#include "data/formats/graph_draft.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "data/formats/name_remarks.h"
#include "data/formats/numbering.h"
#include "data/formats/table/column_titles.h"

namespace drbc::formats {
namespace {

/// A file may declare this many nodes more than it has bytes.
constexpr std::size_t kNodesForFree = 1'000'000;
constexpr std::size_t kEdgesSearchedForWeights = 1000;
constexpr std::size_t kMaxUnusedWeights = 100;
constexpr std::size_t kStepsPerPoll = 1 << 14;

}  // namespace

GraphDraft::GraphDraft(std::size_t file_size, const ReadOptions& options, const Context& context)
    : options_(options),
      context_(context),
      names_(file_size + kNodesForFree + 1),
      lengths_(options) {}

void GraphDraft::poll() {
  if (++steps_ % kStepsPerPoll == 0) context_.check_stop();
}

void GraphDraft::set_edge_direction(std::size_t edge, Direction direction) {
  if (edge >= directions_.size()) directions_.resize(edge + 1);
  directions_[edge] = direction;
}

void GraphDraft::add_node(std::string_view name, std::string_view label) {
  poll();
  declared_.push_back(names_.key(name));
  set_label(declared_.size() - 1, label);
}

void GraphDraft::add_lone_node(std::string_view name) {
  add_node(name);
  declares_all_nodes_ = false;
}

void GraphDraft::check_node_count(std::uint64_t count, const char* where) const {
  const std::size_t limit = std::min<std::size_t>(kMaxNodes, names_.number_limit() - 1);
  if (count > limit) {
    throw TextError(where, "declares {}, and the limit for a file of this size is {}",
                    counted(count, "node"), limit);
  }
}

void GraphDraft::add_numbered_nodes(std::uint64_t count, const char* where, Key first) {
  check_node_count(count, where);
  declared_.resize(declared_.size() + count);
  std::iota(declared_.end() - static_cast<std::ptrdiff_t>(count), declared_.end(), first);
}

void GraphDraft::set_label(std::size_t position, std::string_view label) {
  if (label.empty()) return;
  labelled_.push_back(position);
  labels_.push_back(label);
}

void GraphDraft::add_edge(Edge edge, const char* where, std::span<const Attribute> attributes) {
  poll();
  list_.edges.push_back(edge);
  if (!lengths_.column().empty()) {
    add_length(edge.source == edge.target ? "" : chosen_weight(attributes, where), where);
  } else if (edge_count() <= kEdgesSearchedForWeights) {
    for (const auto& [name, value] : attributes) {
      if (is_number(trim(value))) offer_weight(name.empty() ? "weight" : name);
    }
  }
}

void GraphDraft::add_edge(Edge edge, const char* where, std::string_view weight) {
  const Attribute attribute{.name = {}, .value = weight};
  add_edge(edge, where, std::span(&attribute, 1));
}

void GraphDraft::add_edges(std::span<const Edge> edges) {
  list_.edges.insert(list_.edges.end(), edges.begin(), edges.end());
}

void GraphDraft::add_length(std::string_view weight, const char* where) {
  // A loop is dropped, so its weight may be any number: matrices often have zeros on the diagonal.
  const auto [source, target] = list_.edges[list_.lengths.size()];
  const bool is_moot = source == target && (weight.empty() || real_number(weight));
  list_.lengths.push_back(is_moot ? 1 : lengths_.parse(weight, where));
}

void GraphDraft::reserve_edges(std::size_t count) {
  list_.edges.reserve(count);
  if (!lengths_.column().empty()) list_.lengths.reserve(count);
}

std::string_view GraphDraft::chosen_weight(std::span<const Attribute> attributes,
                                           const char* where) {
  if (!weight_name_) {
    std::vector<std::string_view> titles = {"source", "target"};
    for (const Attribute& attribute : attributes) titles.push_back(attribute.name);
    weight_name_ = titles[require_column(titles, lengths_.column(), where)];
  }
  const auto found = std::ranges::find(attributes, *weight_name_, &Attribute::name);
  return found == attributes.end() ? "" : trim(found->value);
}

void GraphDraft::offer_weight(std::string_view title) {
  std::vector<std::string>& unused = summary_.unused_weights;
  if (unused.size() < kMaxUnusedWeights && std::ranges::find(unused, title) == unused.end() &&
      !titles_keys(title)) {
    unused.emplace_back(title);
  }
}

/// A file with edges of both kinds is directed, and its undirected edges run both ways.
void GraphDraft::settle_direction() {
  const Direction usual = list_.direction;
  const auto is_one_way = [&](std::size_t edge) {
    return (edge < directions_.size() ? directions_[edge].value_or(usual) : usual) ==
           Direction::directed;
  };
  const auto edges = std::views::iota(std::size_t{0}, directions_.empty() ? 0 : edge_count());
  const std::size_t one_way = std::ranges::count_if(edges, is_one_way);
  if (!edges.empty()) list_.direction = one_way > 0 ? Direction::directed : Direction::undirected;
  list_.direction = options_.direction.value_or(list_.direction);
  if (list_.direction == Direction::undirected || one_way == 0 || one_way == edges.size()) return;

  remark(fmt::format("{} taken both ways", counted(edges.size() - one_way, "undirected edge")));
  for (const std::size_t edge : edges) {
    const auto [source, target] = list_.edges[edge];
    if (is_one_way(edge) || source == target) continue;
    list_.edges.push_back({target, source});
    if (!list_.lengths.empty()) list_.lengths.push_back(list_.lengths[edge]);
  }
}

void GraphDraft::remark_on_declarations(Node node_count) {
  if (declared_.empty() || !declares_all_nodes_) return;
  std::vector<bool> is_declared(node_count);
  for (const Node node : declared_) is_declared[node] = true;
  const std::size_t distinct = std::count(is_declared.begin(), is_declared.end(), true);
  if (distinct < declared_.size()) {
    remark(fmt::format("{} merged", counted(declared_.size() - distinct, "repeated node id")));
  }
  if (distinct < node_count) {
    remark(fmt::format("{} added", counted(node_count - distinct, "undeclared node")));
  }
}

void GraphDraft::attach_labels(NodeNames& names) const {
  const auto differs = [&](std::size_t i) {
    return labels_[i] != names.name(declared_[labelled_[i]]);
  };
  if (std::ranges::none_of(std::views::iota(std::size_t{0}, labels_.size()), differs)) return;
  std::vector<std::string_view> by_node(names.size());
  for (std::size_t i = 0; i < labelled_.size(); ++i) by_node[declared_[labelled_[i]]] = labels_[i];
  StringList labels;
  for (const std::string_view label : by_node) labels.push_back(label);
  names.set_labels(std::move(labels));
}

NamedGraph GraphDraft::finish(std::string_view format) && {
  lengths_.check_commas();
  settle_direction();
  NodeNames names = number_nodes(names_, list_.edges, declared_, context_);
  if (names.size() == 0) throw TextError(nullptr, "holds no nodes or edges");
  remark_on_declarations(names.size());
  attach_labels(names);
  for (std::string& text : remarks_on_names(names)) remark(std::move(text));

  list_.node_count = names.size();
  BuiltGraph built = build_graph(list_, context_);
  summary_.format = format;
  summary_.loops_dropped = built.loops_dropped;
  summary_.duplicates_merged = built.duplicates_merged;
  std::ranges::stable_partition(summary_.unused_weights, titles_weights);
  return {std::move(built.graph), std::move(names), std::move(summary_)};
}

}  // namespace drbc::formats
