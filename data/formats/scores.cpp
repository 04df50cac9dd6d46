#include "data/formats/scores.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "data/formats/json_records.h"
#include "data/formats/table/column_titles.h"
#include "data/formats/table/dialect.h"
#include "data/formats/text.h"

namespace drbc {
namespace {

using namespace formats;

class ScoreSheet {
 public:
  explicit ScoreSheet(const NodeNames& names)
      : names_(names), scores_(names.size(), std::numeric_limits<double>::quiet_NaN()) {}

  void add(std::string_view name, std::string_view text, const char* where) {
    const auto score = real_number(text);
    if (!score || !std::isfinite(*score)) {
      throw TextError(where, "the score {} is not a finite number", excerpt(text));
    }
    auto node = names_.find(name);
    // A CSV for spreadsheets has an apostrophe before a name that would be run as a formula.
    if (!node && name.starts_with('\'')) node = names_.find(name.substr(1));
    // The paper's own download has lines of the form "node:<TAB>score".
    if (!node && name.ends_with(':')) node = names_.find(name.substr(0, name.size() - 1));
    if (!node) throw TextError(where, "the graph has no node {}", excerpt(name));
    if (!std::isnan(std::exchange(scores_[*node], *score))) {
      throw TextError(where, "the node {} has a score already", excerpt(name));
    }
  }

  std::vector<double> finish() && {
    const auto is_missing = [](double score) { return std::isnan(score); };
    if (const auto first = std::ranges::find_if(scores_, is_missing); first != scores_.end()) {
      throw TextError(nullptr, "has no score for {} of the graph, such as {}",
                      counted(std::ranges::count_if(scores_, is_missing), "node"),
                      excerpt(names_.name(first - scores_.begin())));
    }
    return std::move(scores_);
  }

 private:
  const NodeNames& names_;
  std::vector<double> scores_;
};

void read_records(std::string_view text, ScoreSheet& sheet) {
  for_each_json_record(text, [&](const JsonRecord& record) {
    const JsonField* node = record.find({"node"});
    const JsonField* score = record.find({"score"});
    if (node != nullptr && score != nullptr) sheet.add(node->value, score->value, record.where);
  });
}

void read_rows(std::string_view text, ScoreSheet& sheet) {
  Dialect dialect = take_dialect(text);
  dialect.hashtags = dialect.separator != kBlanks;
  std::size_t node = 0;
  std::size_t score = 1;
  bool is_at_top = true;
  for (Row row; !text.empty();) {
    take_row(text, dialect, row);
    if (row.cells.empty()) continue;
    // A score that is lost as a title or a header is missed in the end.
    is_at_top = is_at_top && std::ranges::none_of(row.cells, is_number);
    if (is_at_top) {
      node = find_column(row.cells, "node").value_or(node);
      score = find_column(row.cells, "score").value_or(node + 1);
    } else {
      sheet.add(row[node], row[score], row.text.data());
    }
  }
}

}  // namespace

std::vector<double> read_scores(const std::filesystem::path& path, const NodeNames& names) {
  return read_scores(TextFile(path), names);
}

std::vector<double> read_scores(const TextFile& file, const NodeNames& names) {
  try {
    ScoreSheet sheet(names);
    (looks_like_json(file.text()) ? read_records : read_rows)(file.text(), sheet);
    return std::move(sheet).finish();
  } catch (const TextError& error) {
    file.fail(error.where(), error.what());
  }
}

}  // namespace drbc
