#include "graph/progress_bar.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace drbc {
namespace {

constexpr std::chrono::milliseconds kFirstDelay{500};
constexpr std::chrono::milliseconds kRedrawDelay{100};
constexpr std::size_t kBarWidth = 20;

}  // namespace

ProgressBar::ProgressBar(std::function<void(std::string_view)> write, std::size_t columns)
    : write_(std::move(write)), columns_(columns), next_draw_(Clock::now() + kFirstDelay) {}

void ProgressBar::update(const Progress& progress, Clock::time_point now) {
  const auto [task, done, total, detail] = progress;
  if (task != task_ || done < done_at_last_) {
    task_ = task;
    task_began_ = now;
    done_at_first_ = done;
  }
  done_at_last_ = done;
  if (done >= total) return erase();
  if (now < next_draw_) return;
  next_draw_ = now + kRedrawDelay;

  std::string line =
      fmt::format("{} [{:<{}}] {:2}%", task, std::string(kBarWidth * done / total, '#'), kBarWidth,
                  100 * done / total);
  if (done > done_at_first_) {
    const double elapsed = std::chrono::duration<double>(now - task_began_).count();
    line += fmt::format(", {} left",
                        format_duration(elapsed * (total - done) / (done - done_at_first_)));
  }
  if (!detail.empty()) line += fmt::format(", {}", detail);
  // A line that reached the last column would wrap, and the next could not overwrite it.
  drawn_ = std::min(std::max(drawn_, line.size()), columns_ - 1);
  write_(fmt::format("\r{0:<{1}.{1}}", line, drawn_));
}

void ProgressBar::erase() {
  if (drawn_ > 0) write_(fmt::format("\r{:{}}\r", "", std::exchange(drawn_, 0)));
}

std::string format_duration(double seconds) {
  const long long whole = std::llround(std::ceil(seconds));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

}  // namespace drbc
