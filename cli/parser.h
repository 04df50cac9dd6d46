#pragma once

#include <span>
#include <string>

#include "cli/command.h"

namespace drbc::cli {

/// What the user asked for: a command to run, or else a text such as the help.
struct Request {
  const Command* command = nullptr;
  std::string text = {};
};

/// Hands each value to its option's target. Throws `UsageError`.
Request parse_command_line(std::span<const Command> commands, std::span<char*> arguments);

}  // namespace drbc::cli
