#include "graph/context.h"

#include <sched.h>

#include <algorithm>
#include <thread>

#include "graph/error.h"

namespace drbc {

Device parse_device(std::string_view name) {
  if (name == "cpu") return Device::cpu;
  if (name == "cuda") return Device::cuda;
  throw UsageError("the device '{}' is not one of cpu, cuda", name);
}

int available_cores() {
  // Unlike the hardware's count, the affinity mask follows taskset, Slurm and mpirun.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

int checked_threads(int threads) {
  if (threads >= 1 && threads <= kMaxThreads) return threads;
  throw UsageError("the thread count must be from 1 to {}, not {}", kMaxThreads, threads);
}

void Context::check_stop() const {
  if (should_stop && should_stop()) throw Cancelled();
}

void Context::report(const Progress& progress) const {
  if (on_progress) on_progress(progress);
}

void Context::note(std::string_view message) const {
  if (on_note) on_note(message);
}

Context Context::silent() const {
  return {.threads = threads, .device = device, .should_stop = should_stop};
}

Context Context::serial() const {
  return {.threads = 1, .device = device, .should_stop = should_stop};
}

}  // namespace drbc
