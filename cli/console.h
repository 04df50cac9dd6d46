#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "cli/options.h"
#include "data/team.h"
#include "graph/context.h"
#include "graph/progress_bar.h"

namespace drbc::cli {

/// A command's way to the user: results go to standard output, and all else to standard error.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { bar_.erase(); }

  /// Declares the options that every command shares.
  void declare(OptionList& options);

  /// Follows those options and Ctrl-C, and shows notes and progress.
  [[nodiscard]] const Context& context() const { return context_; }
  /// Whether a person reads the results, and not a program.
  [[nodiscard]] bool shows_results() const { return shows_results_; }

  /// For a command that several MPI ranks can share. From then on only the leader shows notes.
  std::unique_ptr<Team> join_team();

  /// Writes results. A reader that has left, as `head` does, is no error.
  void print(std::string_view text);
  /// Writes a file whole or not at all, even on Ctrl-C. The path "-" means standard output.
  void save(const std::filesystem::path& path, std::string_view bytes);
  /// Shows a message even with `--quiet`.
  void tell(std::string_view message);

 private:
  Context context_;
  ProgressBar bar_;
  bool shows_results_;
  bool quiet_ = false;
};

}  // namespace drbc::cli
