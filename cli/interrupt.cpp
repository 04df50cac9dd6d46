#include "cli/interrupt.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace drbc::cli {
namespace {

/// Jobs look at the flag at least every half second.
constexpr std::chrono::milliseconds kGrace{600};

std::atomic<int> status = 0;
std::mutex exit_mutex;

}  // namespace

void watch_for_interrupts() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals] {
    int signal = 0;
    sigwait(&signals, &signal);
    status = 128 + signal;
    std::this_thread::sleep_for(kGrace);
    const std::scoped_lock lock(exit_mutex);
    std::_Exit(status);
  }).detach();
}

int interrupt_status() { return status; }

std::unique_lock<std::mutex> defer_interrupts() { return std::unique_lock(exit_mutex); }

}  // namespace drbc::cli
