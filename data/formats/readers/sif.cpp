// Cytoscape's simple interaction format: `source type target...`, or a lone node. If any line has
// a tab between its fields, names may hold spaces.

#include "data/formats/format.h"
#include "data/formats/table/column_titles.h"

namespace drbc::formats {
namespace {

constexpr std::size_t kLinesSampled = 100;

bool is_usual_interaction(std::string_view type) {
  return is_one_of(type, {{"pp", "pd", "pr", "rc", "cr", "gl", "pm", "mp", "interacts with",
                           "interacts-with", "in-complex-with", "activates", "inhibits"}}) ||
         type.starts_with("controls-");
}

bool has_tab(std::string_view line) { return line.find('\t') != std::string_view::npos; }

bool is_tab_separated(std::string_view text) {
  if (!has_tab(text)) return false;
  while (!text.empty()) {
    if (has_tab(take_content_line(text, '#'))) return true;
  }
  return false;
}

/// The fields of one trimmed line.
class Fields {
 public:
  Fields(std::string_view line, bool by_tabs) : line_(line), by_tabs_(by_tabs) {}

  [[nodiscard]] bool empty() const { return line_.empty(); }
  std::string_view next() {
    skip_spaces(line_);
    return by_tabs_ ? trim(take(line_, line_.find('\t'))) : take_word(line_);
  }

 private:
  std::string_view line_;
  bool by_tabs_;
};

/// Whether a line with no tab, in a file that has them, is an edge rather than a name with spaces.
bool is_spaced_edge(std::string_view line, std::string_view last_type) {
  take_word(line);
  const std::string_view type = take_word(line);
  return !line.empty() && (type == last_type || is_usual_interaction(type));
}

bool is_header(Fields fields) {
  const auto ends = find_end_columns({{fields.next(), fields.next(), fields.next()}});
  return ends && ends->style == EndColumns::Style::words && ends->target == 2;
}

void read(const TextFile& file, GraphDraft& draft) {
  std::string_view text = file.text();
  const bool by_tabs = is_tab_separated(text);
  std::string_view rest = text;
  if (is_header({take_content_line(rest, '#'), by_tabs})) text = rest;

  std::string_view type;
  for (std::string_view line; !(line = take_content_line(text, '#')).empty();) {
    Fields fields(line, by_tabs && (has_tab(line) || !is_spaced_edge(line, type)));
    const std::string_view source = fields.next();
    if (fields.empty()) {
      draft.add_lone_node(source);
      continue;
    }
    type = fields.next();
    if (fields.empty()) {
      throw TextError(line.data(), "{} has an interaction but no target", excerpt(line));
    }
    const Key key = draft.names().key(source);
    while (!fields.empty()) draft.add_edge({key, draft.names().key(fields.next())}, line.data());
  }
}

/// Goes by the extension, unless the lines are pairs, or else by the usual types of interaction.
bool recognizes(const TextFile& file) {
  std::string_view text = file.text();
  std::size_t pairs = 0;
  std::size_t edges = 0;
  std::size_t usual_edges = 0;
  for (std::size_t count = 0; count < kLinesSampled; ++count) {
    const std::string_view line = take_content_line(text, '#');
    Fields fields(line, has_tab(line));
    fields.next();
    if (fields.empty()) continue;
    const std::string_view type = fields.next();
    ++(fields.empty() ? pairs : edges);
    usual_edges += !fields.empty() && is_usual_interaction(type);
  }
  if (file.extension() == "sif") return edges >= pairs;
  return usual_edges > 1 && usual_edges == edges + pairs;
}

}  // namespace

Format sif_format() { return {"sif", recognizes, read, TableOptions::overrule}; }

}  // namespace drbc::formats
