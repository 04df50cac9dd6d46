// KONECT's edge lists, whose first line, such as "% asym posweighted", gives the kind of graph.

#include <boost/unordered/unordered_flat_map.hpp>

#include "data/formats/format.h"

namespace drbc::formats {
namespace {

/// "sym", "asym" or "bip" in a KONECT file, and otherwise empty.
std::string_view kind_of(std::string_view text) {
  skip_spaces(text);
  if (take(text, 1) != "%") return {};
  std::string_view line = take_line(text);
  const std::string_view kind = take_word(line);
  return is_one_of(kind, {{"sym", "asym", "bip"}}) ? kind : "";
}

/// Each side numbers its nodes from 1, so the names must say which side they are on.
class Side {
 public:
  Side(std::string_view name, NameTable& names) : name_(name), names_(names) {}

  Key take_key(std::string_view& line) {
    const std::uint64_t number = take_count(line, "a node's number");
    const auto [entry, is_new] = keys_.try_emplace(number);
    if (is_new) entry->second = names_.key(fmt::format("{} {}", name_, number));
    return entry->second;
  }

 private:
  std::string_view name_;
  NameTable& names_;
  boost::unordered_flat_map<std::uint64_t, Key> keys_;
};

void read_bipartite(std::string_view text, GraphDraft& draft) {
  Side left("left", draft.names());
  Side right("right", draft.names());
  for (std::string_view line; !(line = take_content_line(text, '%')).empty();) {
    const Edge edge{left.take_key(line), right.take_key(line)};
    draft.add_edge(edge, line.data(), take_word(line));
  }
}

void read(const TextFile& file, GraphDraft& draft) {
  const std::string_view kind = kind_of(file.text());
  if (kind == "asym") draft.set_default_direction(Direction::directed);
  if (kind == "bip") {
    read_bipartite(file.text(), draft);
  } else {
    edge_list_format().read(file, draft);
  }
}

bool recognizes(const TextFile& file) { return !kind_of(file.text()).empty(); }

}  // namespace

Format konect_format() { return {"konect", recognizes, read, TableOptions::apply}; }

}  // namespace drbc::formats
