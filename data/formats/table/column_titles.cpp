#include "data/formats/table/column_titles.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "data/formats/text.h"

namespace drbc::formats {
namespace {

using Style = EndColumns::Style;
using Words = std::initializer_list<std::string_view>;

constexpr std::size_t kLongestTitle = 64;
constexpr std::size_t kColumnsSearched = 256;

const Words kWeightWords = {"weight", "length", "distance", "strength", "cost", "value", "score"};
const Words kKeyWords = {"key", "index", "label", "name", "date", "year", "time", "timestamp"};
const Words kNodeWords = {
    "account", "actor",   "airport",  "alter",     "author", "character",  "city",     "code",
    "country", "disease", "drug",     "ego",       "entity", "followee",   "follower", "friend",
    "gene",    "hero",    "id",       "idx",       "index",  "interactor", "item",     "label",
    "member",  "name",    "neighbor", "neighbour", "node",   "numeric",    "object",   "official",
    "page",    "paper",   "partner",  "person",    "point",  "preferred",  "protein",  "species",
    "station", "stop",    "string",   "subject",   "symbol", "user",       "v",        "var",
    "vertex",  "word"};

/// Words that, alone or joined to words for a node, title the two ends of an edge.
struct Opposites {
  Words sources;
  Words targets;
  Style style;
  /// The columns at or past this are not titled by the word alone, as `start` may be a time.
  std::size_t alone_below;
};

const std::array<Opposites, 6> kOpposites = {{
    {{"source", "src", "from", "origin", "sender", "citing", "bait"},
     {"target", "tgt", "trg", "dst", "dest", "destination", "to", "receiver", "recipient", "cited",
      "prey"},
     Style::words,
     kColumnsSearched},
    {{"start", "init", "parent", "tail"}, {"end", "term", "child", "head"}, Style::words, 2},
    {{"1"}, {"2"}, Style::numbered, 0},
    {{"a"}, {"b"}, Style::numbered, 0},
    {{"u"}, {"v"}, Style::letters, kColumnsSearched},
    {{"i"}, {"j"}, Style::letters, kColumnsSearched},
}};

bool is_node_phrase(std::string_view text) {
  return text.empty() || std::ranges::any_of(kNodeWords, [&](std::string_view word) {
           return text.starts_with(word) && is_node_phrase(text.substr(word.size()));
         });
}

/// What is left of a folded title without one of `words`, if that is a phrase for a node.
std::optional<std::string_view> stem(std::string_view title, Words words, bool may_be_empty) {
  for (const std::string_view word : words) {
    if (title.size() < word.size() + !may_be_empty) continue;
    const std::string_view head = title.substr(0, title.size() - word.size());
    const std::string_view tail = title.substr(word.size());
    if (title.ends_with(word) && is_node_phrase(head)) return head;
    if (title.starts_with(word) && is_node_phrase(tail)) return tail;
  }
  return std::nullopt;
}

/// Each pair of columns that `opposites` title.
void add_pairs(std::span<const std::string> titles, const Opposites& opposites,
               std::vector<EndColumns>& pairs) {
  for (std::size_t source = 0; source < titles.size(); ++source) {
    const auto shared = stem(titles[source], opposites.sources, source < opposites.alone_below);
    for (std::size_t target = 0; shared && target < titles.size(); ++target) {
      if (stem(titles[target], opposites.targets, target < opposites.alone_below) == shared) {
        pairs.push_back({source, target, opposites.style});
        break;
      }
    }
  }
}

}  // namespace

std::optional<std::size_t> find_column(Titles titles, std::string_view choice) {
  const std::string loose = folded(choice);
  const std::uint64_t position = whole_number(choice);
  auto found = std::ranges::find(titles, choice);
  if (position >= 1 && position <= titles.size()) return position - 1;
  if (found == titles.end() && !loose.empty()) found = std::ranges::find(titles, loose, folded);
  if (found != titles.end()) return found - titles.begin();
  if (titles.size() > 2 && titles[2].empty() && is_one_of(loose, kWeightWords)) return 2;
  return std::nullopt;
}

std::size_t require_column(Titles titles, std::string_view choice, const char* where) {
  if (const auto column = find_column(titles, choice)) return *column;
  constexpr std::size_t kListed = 24;
  std::vector<std::string> known;
  for (const std::string_view title : titles.first(std::min(kListed, titles.size()))) {
    known.push_back(title.empty() ? std::to_string(known.size() + 1) : excerpt(title));
  }
  throw TextError(where, "there is no column {}; the columns are {}{}", excerpt(choice),
                  fmt::join(known, ", "), titles.size() > kListed ? ", ..." : "");
}

std::optional<EndColumns> find_end_columns(Titles titles) {
  std::vector<std::string> plain;
  for (const std::string_view title : titles.first(std::min(kColumnsSearched, titles.size()))) {
    plain.push_back(title.size() <= kLongestTitle ? folded(title) : "");
  }
  std::vector<EndColumns> pairs;
  for (const Opposites& opposites : kOpposites) add_pairs(plain, opposites, pairs);
  if (pairs.empty()) return std::nullopt;
  return std::ranges::min(pairs, {}, [&](const EndColumns& pair) {
    if (plain[pair.source] == "source" && plain[pair.target] == "target") return 0;
    return std::max(pair.source, pair.target) == 1 ? 1 : 2;
  });
}

bool titles_nodes(std::string_view title) {
  const std::string plain = folded(title);
  return plain.size() > 1 && plain.size() <= kLongestTitle && is_node_phrase(plain);
}

bool titles_weights(std::string_view title) {
  return std::ranges::any_of(kWeightWords, [plain = folded(title)](std::string_view word) {
    return plain.find(word) != std::string::npos;
  });
}

bool titles_keys(std::string_view title) {
  const std::string plain = folded(title);
  return plain.ends_with("id") || is_one_of(plain, kKeyWords);
}

}  // namespace drbc::formats
