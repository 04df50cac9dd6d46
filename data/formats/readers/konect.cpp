// KONECT's edge lists, whose first line, such as "% asym posweighted", gives the kind of graph.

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
void read_bipartite(std::string_view text, GraphDraft& draft) {
  for (std::string_view line; !(line = take_content_line(text, '%')).empty();) {
    const auto take_key = [&](std::string_view side) {
      return draft.names().key(fmt::format("{} {}", side, take_count(line, "a node's number")));
    };
    const Edge edge{take_key("left"), take_key("right")};
    draft.add_edge(edge, line.data(), take_word(line));
  }
}

void read(const TextFile& file, GraphDraft& draft) {
  const std::string_view kind = kind_of(file.text());
  if (kind == "asym") draft.set_default_direction(Direction::directed);
  if (kind == "bip") {
    read_bipartite(file.text(), draft);
  } else {
    kEdgeList.read(file, draft);
  }
}

bool recognizes(const TextFile& file) { return !kind_of(file.text()).empty(); }

}  // namespace

const Format kKonect = {"konect", recognizes, read, TableOptions::apply};

}  // namespace drbc::formats
