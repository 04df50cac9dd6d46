#pragma once

#include <mutex>

namespace drbc::cli {

/// Makes Ctrl-C and SIGTERM ask the job to stop, and end the process if it has not done so in
/// time, as when it waits for input. Call it before any thread starts.
void watch_for_interrupts();

/// The shell's status for the signal that came, such as 130, or 0 if none has.
int interrupt_status();

/// While the lock is held, an interrupt does not end the process.
[[nodiscard]] std::unique_lock<std::mutex> defer_interrupts();

}  // namespace drbc::cli
