#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "centrality/exact.h"

namespace drbc {

/// The progress of one exact job, on disk: how many of its batches are done, and their totals.
class ExactCheckpoint {
 public:
  ExactCheckpoint(std::filesystem::path path, const Graph& graph, const ExactJob& job,
                  Device device);

  /// Fills `totals` and returns the number of batches done, which is 0 if there is no file. Throws
  /// an `Error` for a file that is damaged, or that any other job wrote.
  std::size_t load(std::span<FixedSum> totals) const;
  void save(std::size_t done, std::span<const FixedSum> totals) const;

 private:
  /// A line that the file must start with, and what it means if it does not.
  struct Line {
    std::string text;
    std::string_view mismatch;
  };

  std::filesystem::path path_;
  std::vector<Line> header_;
};

}  // namespace drbc
