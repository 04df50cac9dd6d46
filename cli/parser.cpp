// The only file that includes CLI11, which is slow to compile.
#include "cli/parser.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <sstream>

#include "graph/error.h"

namespace drbc::cli {
namespace {

constexpr const char* kVersion = "drbc " DRBC_VERSION;

/// Puts only the placeholder after an option's names.
class PlainFormatter : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_expected_min() == 0 ? "" : " " + option->get_type_name();
  }
};

std::string help_of(const Option& option) {
  std::string help = option.help;
  const Target& target = option.target;
  if (!target.choices.empty()) help += fmt::format(": {}", fmt::join(target.choices, ", "));
  if (!target.fallback.empty()) help += fmt::format(" (default {})", target.fallback);
  return option.required && !option.is_argument() ? help + " (required)" : help;
}

CLI::Option* add_option(CLI::App& app, const Option& option) {
  const std::string names = fmt::to_string(fmt::join(option.names, ","));
  if (option.is_flag()) {
    return app.add_flag_callback(names, [&option] { option.target.take(""); }, help_of(option));
  }
  const auto take = [&option](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) option.target.take(value);
    } catch (const UsageError& error) {
      throw CLI::ValidationError(option.names.back(), error.what());
    }
    return true;
  };
  CLI::Option* added = app.add_option(names, take, help_of(option))->type_name(option.placeholder);
  if (!option.target.repeats) return added->take_last();
  return added->expected(1, -1)->take_all()->allow_extra_args(option.is_argument());
}

void add_command(CLI::App& app, const Command& command) {
  CLI::App& added = *app.add_subcommand(command.name, command.summary)->group("Commands");
  added.footer(fmt::format("Example: {}", command.example));
  added.set_help_flag();
  for (const Option& option : command.options) {
    CLI::Option* parsed = add_option(added, option)->required(option.required)->group(option.group);
    if (!option.excludes.empty()) parsed->excludes(option.excludes);
    added.option_defaults()->group(option.group);
  }
  added.set_help_flag("-h,--help", "Show this help");
  added.set_version_flag("--version", kVersion, "Show the version");
}

}  // namespace

Request parse_command_line(std::span<const Command> commands, std::span<char*> arguments) {
  CLI::App app("Finds the nodes of a graph that the most shortest paths run through.", "drbc");
  app.option_defaults()->group("Options");
  app.set_help_flag("-h,--help", "Show this help, or a command's");
  app.set_version_flag("--version", kVersion, "Show the version");
  app.require_subcommand(0, 1);
  app.formatter(std::make_shared<PlainFormatter>());
  app.get_formatter()->label("POSITIONALS", "Arguments");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  for (const Command& command : commands) add_command(app, command);
  app.allow_extras();  // Set last, so that the commands do not inherit it.

  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    return {.text = text.str()};
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw UsageError("{}\nTry 'drbc {}--help'.", error.what(),
                     chosen.empty() ? "" : chosen.front()->get_name() + " ");
  }
  if (app.remaining_size() > 0) {
    throw UsageError("'{}' is not a command; options follow the command\nTry 'drbc --help'.",
                     app.remaining().front());
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return {.command = &command};
  }
  throw UsageError("a command is needed\n{}", app.help());
}

}  // namespace drbc::cli
