// GML: nested lists of keys and values, as in `graph [ node [ id 1 ] edge [ source 1 target 1 ] ]`.

#include <pugixml.hpp>
#include <vector>

#include "data/formats/format.h"

namespace drbc::formats {
namespace {

/// GML has XML's entities, such as `&amp;` and `&#252;`. Its values hold no quote.
std::string unescaped(std::string_view value) {
  if (value.find('&') == std::string_view::npos) return std::string(value);
  pugi::xml_document document;
  document.load_string(fmt::format(R"(<a value="{}"/>)", value).c_str(), pugi::parse_escapes);
  return document.first_child().first_attribute().value();
}

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  /// A word, a bracket or a string with its quotes. Empty at the end.
  std::string_view next() {
    for (skip_spaces(text_); text_.starts_with('#'); skip_spaces(text_)) take_line(text_);
    if (text_.starts_with('[') || text_.starts_with(']')) return take(text_, 1);
    if (text_.starts_with('"')) {
      const std::size_t close = text_.find('"', 1);
      if (close == text_.npos) throw TextError(text_.data(), "a quote is opened and never closed");
      return take(text_, close + 1);
    }
    const auto ends_word = [](char c) { return is_space(c) || c == '[' || c == ']' || c == '"'; };
    return take(text_, std::ranges::find_if(text_, ends_word) - text_.begin());
  }

  /// The next key and value of a list, with "[" for an inner list. Nothing at the closing bracket.
  std::optional<Attribute> next_entry() {
    const std::string_view key = next();
    if (key == "]") return std::nullopt;
    const std::string_view value = next();
    if (value.empty()) throw TextError(value.data(), "ends inside a list, so it may be cut off");
    if (is_digit(key.front()) || key == "[" || key.starts_with('"') || value == "]") {
      throw TextError(key.data(), "expected a key and its value, but found {} {}", excerpt(key),
                      excerpt(value));
    }
    return Attribute{key, value};
  }

  /// Skips to the end of a list that has just been opened.
  void skip_list() {
    for (std::size_t depth = 1; depth > 0;) {
      const std::optional<Attribute> entry = next_entry();
      if (!entry) --depth;
      if (entry && entry->value == "[" && ++depth > kMaxNesting) {
        throw TextError(entry->name.data(), "is nested deeper than the limit of {}", kMaxNesting);
      }
    }
  }

  /// Goes past `graph [` and the few entries, such as `Creator`, that may come before it.
  bool enter_graph() {
    constexpr int kMostEntriesBefore = 8;
    for (int count = 0; count <= kMostEntriesBefore; ++count) {
      const std::string_view key = next();
      if (next() == "[") return key == "graph";
    }
    return false;
  }

 private:
  std::string_view text_;
};

/// The plain entries of a node or an edge.
class Entries {
 public:
  void read(Lexer& lexer) {
    entries_.clear();
    while (const std::optional<Attribute> entry = lexer.next_entry()) {
      const auto [name, value] = *entry;
      if (value == "[") {
        lexer.skip_list();
      } else {
        entries_.push_back(
            {name, value.starts_with('"') ? value.substr(1, value.size() - 2) : value});
      }
    }
  }

  /// Takes the entry out. Empty if there is none.
  std::string remove(std::string_view name) {
    const auto found = std::ranges::find(entries_, name, &Attribute::name);
    if (found == entries_.end()) return {};
    std::string value = unescaped(found->value);
    entries_.erase(found);
    return value;
  }

  std::string require(std::string_view name, std::string_view owner) {
    std::string value = remove(name);
    if (value.empty()) throw TextError(owner.data(), "the {} has no {}", owner, name);
    return value;
  }

  [[nodiscard]] std::span<const Attribute> rest() const { return entries_; }

 private:
  std::vector<Attribute> entries_;
};

Direction direction_of(std::string_view flag) {
  return flag == "0" || folded(flag) == "false" ? Direction::undirected : Direction::directed;
}

void read(const TextFile& file, GraphDraft& draft) {
  Lexer lexer(file.text());
  if (!lexer.enter_graph()) throw TextError(nullptr, "does not open with \"graph [\"");
  Entries entries;
  while (const std::optional<Attribute> entry = lexer.next_entry()) {
    const auto [key, value] = *entry;
    if (value != "[") {
      if (key == "directed") draft.set_default_direction(direction_of(value));
    } else if (key == "node") {
      entries.read(lexer);
      const std::string label = entries.remove("label");
      draft.add_node(entries.require("id", key), label.empty() ? entries.remove("name") : label);
    } else if (key == "edge") {
      entries.read(lexer);
      const Edge edge{draft.names().key(entries.require("source", key)),
                      draft.names().key(entries.require("target", key))};
      // Gephi gives each edge its direction.
      const std::string flag = entries.remove("directed");
      if (!flag.empty()) draft.set_edge_direction(draft.edge_count(), direction_of(flag));
      draft.add_edge(edge, key.data(), entries.rest());
    } else {
      lexer.skip_list();
    }
  }
  if (const std::string_view extra = lexer.next(); extra == "graph") {
    draft.remark("later graphs skipped");
  } else if (extra == "node" || extra == "edge" || extra == "]") {
    throw TextError(extra.data(), "{} stands after the end of the graph", excerpt(extra));
  }
}

bool recognizes(const TextFile& file) {
  try {
    return Lexer(file.text()).enter_graph();
  } catch (const TextError&) {
    return false;
  }
}

}  // namespace

Format gml_format() { return {"gml", recognizes, read}; }

}  // namespace drbc::formats
