#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "cli/console.h"
#include "cli/options.h"

namespace drbc::cli {

struct Command {
  std::string name;
  std::string summary;
  /// A typical command line, shown in the help.
  std::string example;
  OptionList options = {};
  std::function<void(Console&)> run = {};
};

/// Completes `command` from a struct that holds its settings. `Job::declare(OptionList&)` ties
/// them to options, and `Job::run(Console&)` does the work.
template <class Job>
Command make_command(Command command) {
  const auto job = std::make_shared<Job>();
  job->declare(command.options);
  command.run = [job](Console& console) { job->run(console); };
  return command;
}

}  // namespace drbc::cli
