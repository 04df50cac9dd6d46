#include "cli/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ranges>
#include <system_error>

#include "cli/interrupt.h"
#include "data/output_file.h"
#include "graph/error.h"
#include "infer/quoting.h"

namespace drbc::cli {
namespace {

bool write_to(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Console::Console()
    : bar_([](std::string_view text) { write_to(stderr, text); }, terminal_columns()),
      // mpirun gives each rank a terminal, wherever its own output goes.
      shows_results_(isatty(STDOUT_FILENO) != 0 && std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr) {
  // A closed pipe or a file size limit then fails the write, and does not kill the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  context_.should_stop = [] { return interrupt_status() != 0; };
  context_.on_note = [this](std::string_view message) {
    if (!quiet_) tell(message);
  };
  if (isatty(STDERR_FILENO) == 0) return;
  context_.on_progress = [this](const Progress& progress) {
    if (!quiet_) bar_.update(progress);
  };
}

void Console::declare(OptionList& options) {
  const auto set_device = [this](const std::string& name) { context_.device = parse_device(name); };
  options.group("General");
  options.add("--threads N", "Cores to use; no result depends on it",
              into_integer(context_.threads, 1, kMaxThreads));
  options.add("--device NAME", "Where to compute", {set_device, "cpu", {"cpu", "cuda"}});
  options.add("-q,--quiet", "Show no notes and no progress", into(quiet_));
}

std::unique_ptr<Team> Console::join_team() {
  std::unique_ptr<Team> team = drbc::join_team();
  quiet_ = quiet_ || !team->leads();
  return team;
}

void Console::print(std::string_view text) {
  context_.check_stop();
  bar_.erase();
  if (!write_to(stdout, text) && errno != EPIPE) {
    throw Error("cannot write to standard output: {}", std::generic_category().message(errno));
  }
}

void Console::save(const std::filesystem::path& path, std::string_view bytes) {
  if (path == "-") return print(bytes);
  // A pipe may block for ever, and there is no draft of it to leave behind.
  std::error_code ignored;
  const auto lock = is_other(path, ignored) ? std::unique_lock<std::mutex>() : defer_interrupts();
  context_.check_stop();
  write_file(path, bytes);
}

void Console::tell(std::string_view message) {
  bar_.erase();
  // Messages quote the user's files.
  for (const auto line : std::views::split(message, '\n')) {
    write_to(stderr, printable({line.begin(), line.end()}) + '\n');
  }
}

}  // namespace drbc::cli
