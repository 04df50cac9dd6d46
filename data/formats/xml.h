#pragma once

#include <cstddef>
#include <optional>
#include <pugixml.hpp>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "data/formats/graph_draft.h"

namespace drbc::formats {

/// The name of the first element, found without parsing. Empty if the text is not XML.
std::string_view xml_root_name(std::string_view text);

/// Parsed XML whose elements can be traced to their lines. No external entity is ever loaded.
class XmlDocument {
 public:
  /// Throws `TextError` unless `text` is XML whose root is `root_name` and holds a graph.
  XmlDocument(std::string_view text, const char* root_name);

  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
  [[nodiscard]] const char* where(pugi::xml_node element) const;

  /// Throws if the attribute is missing or empty.
  [[nodiscard]] std::string_view require(pugi::xml_node element, const char* attribute) const;

  void check_depth(pugi::xml_node element, std::size_t depth) const;

 private:
  [[nodiscard]] const char* at(std::ptrdiff_t offset) const;

  std::string_view text_;
  pugi::xml_document document_;
};

/// The attributes of one edge at a time, by the titles that the file declares for their ids.
class EdgeAttributes {
 public:
  explicit EdgeAttributes(GraphDraft& draft) : draft_(draft) {}

  /// `fallback` is the value of an edge that has none, or null.
  void declare(std::string_view id, std::string_view title, const char* fallback);
  void add(std::string_view id, std::string_view value);
  /// Adds an edge that has the attributes added since the last one.
  void add_edge(const XmlDocument& xml, pugi::xml_node edge);

 private:
  GraphDraft& draft_;
  std::unordered_map<std::string_view, std::string_view> titles_;
  std::optional<Attribute> default_weight_;
  std::vector<Attribute> attributes_;
};

}  // namespace drbc::formats
