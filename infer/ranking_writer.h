#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "centrality/estimate.h"
#include "data/formats/node_names.h"
#include "graph/context.h"
#include "infer/scorer.h"

namespace drbc {

/// A table is for people, and rounds. The others print scores that read back to the same bits.
enum class RankingFormat { table, tsv, csv, json };

/// By extension; a path with none, such as /dev/stdout, is TSV. Throws `UsageError` for others.
RankingFormat ranking_format_of(const std::filesystem::path& path);

struct Ranking {
  /// Best first.
  std::span<const Node> nodes;
  const Estimate& estimate;
  const NodeNames& names;
  std::string_view method;
  const ScoreOptions& options;
};

/// The columns are rank, node and score, then low and high if the options ask for intervals, then
/// label if the nodes have labels.
std::string format_ranking(const Ranking& ranking, RankingFormat format,
                           const Context& context = {});

}  // namespace drbc
