#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace drbc {

enum class Device { cpu, cuda };

/// Throws `UsageError` for a name that is neither "cpu" nor "cuda".
Device parse_device(std::string_view name);

struct Progress {
  std::string_view task;
  std::size_t done = 0;
  std::size_t total = 0;
  std::string_view detail = {};
};

/// The number of cores that this process may use.
int available_cores();

inline constexpr int kMaxThreads = 4096;
/// Returns a count that a user gave, or throws `UsageError` if it is out of range.
int checked_threads(int threads);

/// Where a job runs and how it talks to its caller. No result depends on `threads`.
struct Context {
  int threads = available_cores();
  Device device = Device::cpu;
  /// Polled many times a second, from any thread.
  std::function<bool()> should_stop = {};
  /// These two are called only from the thread that started the job.
  std::function<void(const Progress&)> on_progress = {};
  std::function<void(std::string_view)> on_note = {};

  /// Throws `Cancelled` if the caller asked to stop.
  void check_stop() const;
  void report(const Progress& progress) const;
  void note(std::string_view message) const;

  /// For an inner job whose progress is of no interest.
  [[nodiscard]] Context silent() const;
  /// For an inner job that runs on one worker of a parallel loop.
  [[nodiscard]] Context serial() const;
};

}  // namespace drbc
