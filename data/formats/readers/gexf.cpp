// Gephi's GEXF. A dynamic graph is read as the union of its times, and nested nodes join the rest.

#include "data/formats/format.h"
#include "data/formats/xml.h"

namespace drbc::formats {
namespace {

class GexfReader {
 public:
  GexfReader(std::string_view text, GraphDraft& draft) : xml_(text, "gexf"), draft_(draft) {}

  void read() {
    const pugi::xml_node graph = xml_.root().child("graph");
    draft_.set_default_direction(direction_named(graph.attribute("defaultedgetype").value())
                                     .value_or(Direction::undirected));
    if (std::string_view(graph.attribute("mode").value()) == "dynamic") {
      draft_.remark("all times taken together");
    }
    // The format's own weight is 1 where an edge has none.
    attributes_.declare("weight", "weight", "1");
    for (const pugi::xml_node attributes : graph.children("attributes")) {
      if (std::string_view(attributes.attribute("class").value()) == "edge") {
        read_titles(attributes);
      }
    }
    read_members(graph, 1);
  }

 private:
  void read_titles(pugi::xml_node attributes) {
    for (const pugi::xml_node attribute : attributes.children("attribute")) {
      const char* id = attribute.attribute("id").value();
      attributes_.declare(id, attribute.attribute("title").as_string(id),
                          attribute.child("default").text().as_string(nullptr));
    }
  }

  void read_members(pugi::xml_node owner, std::size_t depth) {
    xml_.check_depth(owner, depth);
    for (const pugi::xml_node nodes : owner.children("nodes")) {
      for (const pugi::xml_node node : nodes.children("node")) {
        draft_.add_node(xml_.require(node, "id"), node.attribute("label").value());
        read_members(node, depth + 1);
      }
    }
    for (const pugi::xml_node edges : owner.children("edges")) {
      for (const pugi::xml_node edge : edges.children("edge")) read_edge(edge);
    }
  }

  void read_edge(pugi::xml_node edge) {
    if (const auto direction = direction_named(edge.attribute("type").value())) {
      draft_.set_edge_direction(draft_.edge_count(), *direction);
    }
    if (const auto weight = edge.attribute("weight")) attributes_.add("weight", weight.value());
    for (const pugi::xml_node value : edge.child("attvalues").children("attvalue")) {
      // Version 1.0 has `id` where later ones have `for`.
      attributes_.add(value.attribute("for").as_string(value.attribute("id").value()),
                      value.attribute("value").value());
    }
    attributes_.add_edge(xml_, edge);
  }

  XmlDocument xml_;
  GraphDraft& draft_;
  EdgeAttributes attributes_{draft_};
};

bool recognizes(const TextFile& file) { return xml_root_name(file.text()) == "gexf"; }

void read(const TextFile& file, GraphDraft& draft) { GexfReader(file.text(), draft).read(); }

}  // namespace

Format gexf_format() { return {"gexf", recognizes, read}; }

}  // namespace drbc::formats
