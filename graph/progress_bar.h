#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "graph/context.h"

namespace drbc {

/// One line of a terminal that shows a job's progress and the time left. Quick jobs never draw it.
class ProgressBar {
 public:
  using Clock = std::chrono::steady_clock;

  explicit ProgressBar(std::function<void(std::string_view)> write, std::size_t columns = 80);

  void update(const Progress& progress, Clock::time_point now = Clock::now());
  /// Leaves the line empty for other output.
  void erase();

 private:
  std::function<void(std::string_view)> write_;
  std::size_t columns_;
  std::size_t drawn_ = 0;
  Clock::time_point next_draw_;
  /// The rate is measured from a task's first report, as a resumed task does not begin at zero.
  std::string task_;
  Clock::time_point task_began_;
  std::size_t done_at_first_ = 0;
  std::size_t done_at_last_ = 0;
};

/// Such as "42 s", "7 min 05 s" or "3 h 20 min".
std::string format_duration(double seconds);

}  // namespace drbc
