#include <malloc.h>

#include <new>

#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/parser.h"
#include "graph/error.h"
#include "model/device.h"

namespace drbc::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

/// glibc grows to these limits by itself, but a short run ends first, having paid for the same
/// pages many times over.
void keep_freed_memory() {
  constexpr int kLargestOnHeap = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargestOnHeap);
  mallopt(M_TRIM_THRESHOLD, 2 * kLargestOnHeap);
}

void run(std::span<char*> arguments, Console& console) {
  const std::vector<Command> commands = all_commands(console);
  const Request request = parse_command_line(commands, arguments);
  if (request.command == nullptr) return console.print(request.text);
  [[maybe_unused]] const std::future<void> warming = warm_up(console.context().device);
  request.command->run(console);
}

int fail(Console& console, std::string_view cause, int status) {
  // Ctrl-C also ends the other programs of a pipeline, so any error may come of it.
  const int interrupted = interrupt_status();
  console.tell(fmt::format("drbc: {}", interrupted != 0 ? "interrupted" : cause));
  return interrupted != 0 ? interrupted : status;
}

}  // namespace
}  // namespace drbc::cli

int main(int count, char** arguments) {
  using namespace drbc::cli;
  keep_freed_memory();
  watch_for_interrupts();
  Console console;
  try {
    run({arguments, arguments + count}, console);
    return 0;
  } catch (const drbc::UsageError& error) {
    return fail(console, error.what(), kBadUsage);
  } catch (const std::bad_alloc&) {
    return fail(console, "out of memory", kFailed);
  } catch (const std::exception& error) {
    return fail(console, error.what(), kFailed);
  }
}
