#include "infer/ranking_writer.h"

#include <fmt/compile.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <vector>

#include "graph/error.h"
#include "graph/parallel.h"
#include "infer/quoting.h"

namespace drbc {
namespace {

constexpr int kJsonVersion = 1;
constexpr std::size_t kRowsPerTask = 8192;
/// A longer name pushes its own row to the right, and not the whole column.
constexpr std::size_t kWidestColumn = 48;

/// The text around the cells of a machine-readable row.
struct Layout {
  std::string_view rank, node, score, low, high, label, end;
  std::string (*quote)(std::string_view);
};

constexpr Layout kTsv = {"", "\t", "\t", "\t", "\t", "\t", "\n", tsv_cell};
constexpr Layout kCsv = {"", ",", ",", ",", ",", ",", "\n", csv_cell};
constexpr Layout kJson = {
    "\n  {\"rank\": ", ", \"node\": ", ", \"score\": ", ", \"low\": ", ", \"high\": ",
    ", \"label\": ",   "},",           json_string};

void append_row(fmt::memory_buffer& text, const Ranking& ranking, std::size_t place,
                const Layout& layout) {
  const Node node = ranking.nodes[place];
  const fmt::appender out(text);
  fmt::format_to(out, FMT_COMPILE("{}{}{}{}{}{}"), layout.rank, place + 1, layout.node,
                 layout.quote(ranking.names.name(node)), layout.score,
                 ranking.estimate.scores[node]);
  if (ranking.options.intervals) {
    const auto [low, high] = ranking.estimate.interval(node);
    fmt::format_to(out, FMT_COMPILE("{}{}{}{}"), layout.low, low, layout.high, high);
  }
  if (ranking.names.has_labels()) {
    fmt::format_to(out, FMT_COMPILE("{}{}"), layout.label, layout.quote(ranking.names.label(node)));
  }
  text.append(layout.end);
}

std::string with_rows(std::string text, const Ranking& ranking, const Layout& layout,
                      const Context& context) {
  const std::size_t rows = ranking.nodes.size();
  std::vector<fmt::memory_buffer> parts((rows + kRowsPerTask - 1) / kRowsPerTask);
  parallel_ranges(rows, kRowsPerTask, context, [&](std::size_t begin, std::size_t end) {
    fmt::memory_buffer& part = parts[begin / kRowsPerTask];
    for (std::size_t place = begin; place < end; ++place) append_row(part, ranking, place, layout);
  });
  std::size_t size = text.size();
  for (const fmt::memory_buffer& part : parts) size += part.capacity();
  text.reserve(size);
  for (const fmt::memory_buffer& part : parts) text.append(part.data(), part.size());
  return text;
}

std::vector<std::string> column_names(const Ranking& ranking) {
  std::vector<std::string> names = {"rank", "node", "score"};
  if (ranking.options.intervals) names.insert(names.end(), {"low", "high"});
  if (ranking.names.has_labels()) names.emplace_back("label");
  return names;
}

std::string as_delimited(const Ranking& ranking, const Layout& layout, const Context& context) {
  return with_rows(fmt::format("{}\n", fmt::join(column_names(ranking), layout.node)), ranking,
                   layout, context);
}

std::string as_json(const Ranking& ranking, const Context& context) {
  std::string text =
      with_rows(fmt::format(R"({{"version": {}, "method": "{}", "normalized": {}, "ranking": [)",
                            kJsonVersion, ranking.method, ranking.options.normalize),
                ranking, kJson, context);
  if (text.ends_with(',')) text.pop_back();
  text += "\n]}\n";
  return text;
}

/// In terminal cells, which fmt counts when it pads.
std::size_t width_of(std::string_view text) {
  return kWidestColumn + text.size() - fmt::formatted_size("{:{}}", text, kWidestColumn);
}

std::string as_table(const Ranking& ranking) {
  // Every number gets the decimals that give the best score six digits.
  const double best =
      ranking.nodes.empty() ? 0 : std::abs(ranking.estimate.scores[ranking.nodes[0]]);
  const int decimals = best > 0 ? std::clamp(5 - std::floor(std::log10(best)), 0.0, 15.0) : 0;
  const auto rounded = [&](double number) { return fmt::format("{:.{}f}", number, decimals); };

  std::vector<std::vector<std::string>> rows = {column_names(ranking)};
  for (const Node node : ranking.nodes) {
    std::vector row = {std::to_string(rows.size()), printable(ranking.names.name(node)),
                       rounded(ranking.estimate.scores[node])};
    if (ranking.options.intervals) {
      const auto [low, high] = ranking.estimate.interval(node);
      row.insert(row.end(), {rounded(low), rounded(high)});
    }
    if (ranking.names.has_labels()) row.push_back(printable(ranking.names.label(node)));
    rows.push_back(std::move(row));
  }

  const std::vector<std::string>& header = rows.front();
  std::vector<std::size_t> widths(header.size());
  for (const auto& row : rows) {
    for (std::size_t at = 0; at < row.size(); ++at)
      widths[at] = std::max(widths[at], width_of(row[at]));
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t at = 0; at < row.size(); ++at) {
      const bool is_text = header[at] == "node" || header[at] == "label";
      text += fmt::format(fmt::runtime(is_text ? "{:<{}}  " : "{:>{}}  "), row[at], widths[at]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace

RankingFormat ranking_format_of(const std::filesystem::path& path) {
  const std::string extension = boost::to_lower_copy(path.extension().string());
  if (extension == ".tsv" || extension == ".txt" || extension.empty()) return RankingFormat::tsv;
  if (extension == ".csv") return RankingFormat::csv;
  if (extension == ".json") return RankingFormat::json;
  throw UsageError("cannot tell the format of {}: end its name in .tsv, .csv or .json",
                   path.string());
}

std::string format_ranking(const Ranking& ranking, RankingFormat format, const Context& context) {
  if (format == RankingFormat::table) return as_table(ranking);
  if (format == RankingFormat::json) return as_json(ranking, context);
  return as_delimited(ranking, format == RankingFormat::csv ? kCsv : kTsv, context);
}

}  // namespace drbc
