#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace drbc::cli {

/// Where an option's value goes. Make one with the `into` functions below.
struct Target {
  /// Throws `UsageError` for a bad value. The parser adds the option's name.
  std::function<void(const std::string& value)> take;
  /// The default, as the help shows it.
  std::string fallback = {};
  std::vector<std::string> choices = {};
  bool repeats = false;
};

/// Parsing, help and shell completion all derive from this one declaration.
struct Option {
  /// Such as {"-o", "--output"}, or {"GRAPH"} for an argument.
  std::vector<std::string> names;
  /// Such as "FILE". A flag has none.
  std::string placeholder;
  std::string help;
  Target target;
  std::string group;
  bool required = false;
  /// An earlier option that cannot be given with this one.
  std::string excludes = {};

  [[nodiscard]] bool is_argument() const { return !names.front().starts_with('-'); }
  [[nodiscard]] bool is_flag() const { return !is_argument() && placeholder.empty(); }
};

class OptionList {
 public:
  /// `syntax` is "GRAPH" for a required argument, "--quiet" for a flag, or "-o,--output FILE".
  Option& add(std::string_view syntax, std::string help, Target target);
  /// Sets the heading of the options that follow.
  void group(std::string heading) { group_ = std::move(heading); }

  [[nodiscard]] auto begin() const { return options_.begin(); }
  [[nodiscard]] auto end() const { return options_.end(); }

 private:
  std::deque<Option> options_;
  std::string group_ = "Options";
};

std::uint64_t parse_integer(const std::string& text, std::uint64_t least, std::uint64_t most);
double parse_number(const std::string& text, double least, double most);

// The value that a variable holds when it is declared is its default.
Target into(bool& flag);
Target into(std::string& text);
Target into(std::filesystem::path& path);
Target into(std::vector<std::filesystem::path>& paths);
Target into_choice(std::string& text, const std::vector<std::string_view>& choices);

/// `Integer` is a whole-number type that holds `most`, or an optional one.
template <class Integer>
Target into_integer(Integer& number, std::uint64_t least = 0,
                    std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
  Target target{
      [=, &number](const std::string& text) { number = parse_integer(text, least, most); }};
  if constexpr (std::is_integral_v<Integer>) target.fallback = std::to_string(number);
  return target;
}

Target into_number(double& number, double least, double most);

/// Declares `--seed`, for a plain or an optional integer.
template <class Seed>
void declare_seed(OptionList& options, Seed& seed) {
  options.add("--seed N", "Fixes every random choice", into_integer(seed));
}

}  // namespace drbc::cli
