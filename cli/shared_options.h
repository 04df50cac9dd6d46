#pragma once

#include <filesystem>
#include <string>

#include "cli/options.h"
#include "data/formats/read_graph.h"
#include "infer/scorer.h"

// The options that several commands share.
namespace drbc::cli {

/// Which method scores the nodes, and with how much effort.
void declare_method(OptionList& options, ScoreOptions& scoring);

/// How to read a graph's file.
void declare_input(OptionList& options, ReadOptions& reading);

/// Declares `--report`.
void declare_report(OptionList& options, std::filesystem::path& report, std::string help);

}  // namespace drbc::cli
