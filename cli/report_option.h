#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "cli/options.h"
#include "graph/error.h"

namespace drbc::cli {

/// Declares `--report`. Insisting on the extension keeps a slip from overwriting a graph.
inline void declare_report(OptionList& options, std::filesystem::path& report, std::string help) {
  const auto take = [&report](const std::string& value) {
    report = value;
    if (report.extension() != ".html" && report.extension() != ".htm") {
      throw UsageError("'{}' does not end in .html", value);
    }
  };
  options.add("--report FILE.html", std::move(help), {take});
}

}  // namespace drbc::cli
