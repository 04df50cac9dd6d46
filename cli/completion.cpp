#include <fmt/ranges.h>

#include "cli/commands.h"

namespace drbc::cli {
namespace {

/// Where it has no words to offer, the shell completes file names.
constexpr std::string_view kBashScript = R"(_drbc() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} words= command=
  ((COMP_CWORD > 1)) && command=${{COMP_WORDS[1]}}
  case "$command $previous $word" in
{}    ' '*) words='{} --help --version' ;;
  esac
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _drbc drbc
)";

std::string bash_script(const std::vector<Command>& commands) {
  std::string cases;
  std::vector<std::string> names;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> options = {"--help"};
    for (const Option& option : command.options) {
      const std::string& name = option.is_argument() ? command.name : option.names.back();
      if (!option.is_argument()) options.push_back(name);
      if (option.target.choices.empty()) continue;
      cases += fmt::format("    '{0} {1} ' | '{0} {1} '[!-]*) words='{2}' ;;\n", command.name, name,
                           fmt::join(option.target.choices, " "));
    }
    cases += fmt::format("    '{} '*' -'*) words='{}' ;;\n", command.name, fmt::join(options, " "));
  }
  return fmt::format(kBashScript, cases, fmt::join(names, " "));
}

std::string fish_quoted(std::string_view text) {
  std::string quoted = "'";
  for (const char letter : text) {
    if (letter == '\'' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + "'";
}

std::string fish_script(const std::vector<Command>& commands) {
  std::string script;
  for (const Command& command : commands) {
    script += fmt::format("complete -c drbc -n __fish_use_subcommand -f -a {} -d {}\n",
                          command.name, fish_quoted(command.summary));
    for (const Option& option : command.options) {
      const auto& choices = option.target.choices;
      script += fmt::format("complete -c drbc -n '__fish_seen_subcommand_from {}'", command.name);
      for (const std::string& name : option.names) {
        if (option.is_argument()) break;
        script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      }
      if (!option.placeholder.empty()) script += " -r";
      if (!choices.empty()) script += fmt::format(" -f -a '{}'", fmt::join(choices, " "));
      script += fmt::format(" -d {}\n", fish_quoted(option.help));
    }
  }
  return script;
}

struct Completion {
  std::string shell;

  void declare(OptionList& options) {
    options.add("SHELL", "The shell", into_choice(shell, {"bash", "zsh", "fish"}));
  }

  void run(Console& console) const {
    const std::vector<Command> commands = all_commands(console);
    if (shell == "zsh") console.print("autoload -U +X bashcompinit && bashcompinit\n");
    console.print(shell == "fish" ? fish_script(commands) : bash_script(commands));
  }
};

}  // namespace

Command completion_command() {
  return make_command<Completion>({.name = "completion",
                                   .summary = "Print a script for tab completion",
                                   .example = "source <(drbc completion bash)"});
}

}  // namespace drbc::cli
