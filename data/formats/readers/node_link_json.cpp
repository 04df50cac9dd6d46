// Node-link JSON, as NetworkX, D3 and Cytoscape write it: a list of "nodes" and one of "links" or
// "edges". Links refer to nodes by id or, in older files, by position.

#include <vector>

#include "data/formats/format.h"
#include "data/formats/json_records.h"

namespace drbc::formats {
namespace {

class NodeLinkReader {
 public:
  explicit NodeLinkReader(GraphDraft& draft) : draft_(draft) {}

  void read(std::string_view text) {
    for_each_json_record(text, [&](const JsonRecord& record) {
      if (record.is_top) {
        read_direction(record);
      } else if (record.list == "nodes") {
        read_node(record);
      } else if (record.list == "links" || record.list == "edges" || record.list.empty()) {
        read_link(record);
      } else if (record.list == "adjacency") {
        throw TextError(record.where, "is adjacency JSON; save it with node_link_data instead");
      }
    });
    if (links_use_positions()) {
      for (Edge& edge : draft_.edges()) {
        edge = {draft_.key_at(edge.source), draft_.key_at(edge.target)};
      }
    }
  }

 private:
  void read_direction(const JsonRecord& top) {
    const JsonField* directed = top.find({"directed"});
    if (directed != nullptr && is_one_of(folded(directed->value), {{"true", "1"}})) {
      draft_.set_default_direction(Direction::directed);
    }
  }

  void read_node(const JsonRecord& node) {
    const JsonField* id = node.find({"id", "key", "name"});
    const JsonField* label = node.find({"label", "name"});
    has_number_id_ = has_number_id_ || (id != nullptr && !id->is_string);
    draft_.add_node(id != nullptr ? id->value : std::to_string(nodes_),
                    label != nullptr ? label->value : "");
    ++nodes_;
  }

  void read_link(const JsonRecord& link) {
    const JsonField* source = link.find({"source", "from"});
    const JsonField* target = link.find({"target", "to"});
    if (source == nullptr || target == nullptr) {
      throw TextError(link.where, "link {} has no {}", draft_.edge_count() + 1,
                      source == nullptr ? "source" : "target");
    }
    ends_are_numbers_ = ends_are_numbers_ && !source->is_string && !target->is_string;
    attributes_.clear();
    for (const JsonField& field : link.fields) {
      if (&field != source && &field != target) attributes_.push_back({field.name, field.value});
    }
    draft_.add_edge({draft_.names().key(source->value), draft_.names().key(target->value)},
                    link.where, attributes_);
  }

  /// They do if they can, and if their ends are not all ids. A small number is its own key.
  bool links_use_positions() {
    std::vector<bool> is_id(nodes_);
    for (std::size_t position = 0; has_number_id_ && position < nodes_; ++position) {
      if (const Key key = draft_.key_at(position); key < nodes_) is_id[key] = true;
    }
    const auto all_ends = [&](const auto& test) {
      return std::ranges::all_of(draft_.edges(),
                                 [&](Edge e) { return test(e.source) && test(e.target); });
    };
    return ends_are_numbers_ && all_ends([&](Key key) { return key < nodes_; }) &&
           !all_ends([&](Key key) -> bool { return is_id[key]; });
  }

  GraphDraft& draft_;
  std::size_t nodes_ = 0;
  bool has_number_id_ = false;
  bool ends_are_numbers_ = true;
  std::vector<Attribute> attributes_;
};

bool recognizes(const TextFile& file) { return looks_like_json(file.text()); }

void read(const TextFile& file, GraphDraft& draft) { NodeLinkReader(draft).read(file.text()); }

}  // namespace

Format node_link_json_format() { return {"json", recognizes, read}; }

}  // namespace drbc::formats
