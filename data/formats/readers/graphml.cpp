// GraphML, as NetworkX, OSMnx, igraph, Gephi, Cytoscape and yEd write it. Graphs nested in nodes
// join the one around them.

#include "data/formats/format.h"
#include "data/formats/xml.h"

namespace drbc::formats {
namespace {

class GraphMlReader {
 public:
  GraphMlReader(std::string_view text, GraphDraft& draft) : xml_(text, "graphml"), draft_(draft) {}

  void read() {
    for (const pugi::xml_node key : xml_.root().children("key")) read_key(key);
    const pugi::xml_node graph = xml_.root().child("graph");
    if (graph.next_sibling("graph")) draft_.remark("later graphs skipped");
    direction_ = default_direction(graph).value_or(Direction::undirected);
    draft_.set_default_direction(direction_);
    read_graph(graph, 1);
  }

 private:
  static std::optional<Direction> default_direction(pugi::xml_node graph) {
    return direction_named(graph.attribute("edgedefault").value());
  }

  void read_key(pugi::xml_node key) {
    const char* id = key.attribute("id").value();
    const std::string_view name = key.attribute("attr.name").as_string(id);
    const std::string_view domain = key.attribute("for").as_string("all");
    if (domain == "node" || domain == "all") {
      if (folded(name) == "label" || (folded(name) == "name" && label_key_.empty())) {
        label_key_ = id;
      }
      if (std::string_view(key.attribute("yfiles.type").value()) == "nodegraphics") shape_key_ = id;
    }
    if (domain == "edge" || domain == "all") {
      attributes_.declare(id, name, key.child("default").text().as_string(nullptr));
    }
  }

  void read_graph(pugi::xml_node graph, std::size_t depth) {
    xml_.check_depth(graph, depth);
    const Direction direction = default_direction(graph).value_or(direction_);
    for (const pugi::xml_node child : graph.children()) {
      const std::string_view kind = child.name();
      if (kind == "edge") {
        read_edge(child, direction);
      } else if (kind == "node") {
        draft_.add_node(xml_.require(child, "id"), label_of(child));
        for (const pugi::xml_node inner : child.children("graph")) read_graph(inner, depth + 1);
      } else if (kind == "hyperedge") {
        throw TextError(xml_.where(child), "has a hyperedge, but edges must have two end points");
      }
    }
  }

  [[nodiscard]] std::string_view label_of(pugi::xml_node node) const {
    const auto data = [&](const std::string& key) {
      return key.empty() ? pugi::xml_node()
                         : node.find_child_by_attribute("data", "key", key.c_str());
    };
    if (const pugi::xml_node label = data(label_key_)) return trim(label.child_value());
    return trim(data(shape_key_).first_child().child_value("y:NodeLabel"));
  }

  void read_edge(pugi::xml_node edge, Direction direction) {
    if (const pugi::xml_attribute flag = edge.attribute("directed")) {
      direction = flag.as_bool() ? Direction::directed : Direction::undirected;
    }
    if (direction != direction_) draft_.set_edge_direction(draft_.edge_count(), direction);
    for (const pugi::xml_node data : edge.children("data")) {
      attributes_.add(data.attribute("key").value(), data.child_value());
    }
    attributes_.add_edge(xml_, edge);
  }

  XmlDocument xml_;
  GraphDraft& draft_;
  Direction direction_ = Direction::undirected;
  std::string label_key_;
  /// yEd keeps a node's label with its shape.
  std::string shape_key_;
  EdgeAttributes attributes_{draft_};
};

bool recognizes(const TextFile& file) { return xml_root_name(file.text()) == "graphml"; }

void read(const TextFile& file, GraphDraft& draft) { GraphMlReader(file.text(), draft).read(); }

}  // namespace

Format graphml_format() { return {"graphml", recognizes, read}; }

}  // namespace drbc::formats
