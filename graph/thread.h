#pragma once

#include <pthread.h>
#include <sched.h>

#include <functional>

namespace drbc {

/// As `std::jthread`, but it starts on another core than its maker's. Linux may otherwise queue it
/// behind its maker for milliseconds, which is longer than many loops take.
class Thread {
 public:
  /// `work` must not throw.
  explicit Thread(std::function<void()> work);
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread();

 private:
  static void* start(void* self);

  std::function<void()> work_;
  cpu_set_t allowed_{};
  pthread_t handle_{};
};

}  // namespace drbc
