#pragma once

#include <vector>

#include "cli/command.h"

namespace drbc::cli {

Command rank_command();
Command evaluate_command();
Command train_command();
Command stats_command();
Command generate_command();
Command reproduce_command();
Command completion_command();

/// In the order of the help, each with the options that `console` adds.
inline std::vector<Command> all_commands(Console& console) {
  std::vector<Command> commands = {
      rank_command(),     evaluate_command(),  train_command(),      stats_command(),
      generate_command(), reproduce_command(), completion_command(),
  };
  for (Command& command : commands) console.declare(command.options);
  return commands;
}

}  // namespace drbc::cli
