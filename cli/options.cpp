#include "cli/options.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <ranges>

#include "graph/error.h"

namespace drbc::cli {
namespace {

template <class Number>
Number parse_within(const std::string& text, Number least, Number most, std::string_view kind) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error == std::errc{} && stop == end && value >= least && value <= most) return value;
  if (most == std::numeric_limits<Number>::max()) {
    throw UsageError("'{}' is not a {} of at least {}", text, kind, least);
  }
  throw UsageError("'{}' is not a {} from {} to {}", text, kind, least, most);
}

/// An empty value is most often a shell variable that was never set.
std::string non_empty(const std::string& value) {
  if (value.empty()) throw UsageError("the value is empty");
  return value;
}

}  // namespace

Option& OptionList::add(std::string_view syntax, std::string help, Target target) {
  const std::size_t space = syntax.find(' ');
  Option& option = options_.emplace_back();
  for (const auto name : std::views::split(syntax.substr(0, space), ',')) {
    option.names.emplace_back(name.begin(), name.end());
  }
  if (space != std::string_view::npos) option.placeholder = syntax.substr(space + 1);
  option.help = std::move(help);
  option.target = std::move(target);
  option.group = group_;
  option.required = option.is_argument();
  return option;
}

std::uint64_t parse_integer(const std::string& text, std::uint64_t least, std::uint64_t most) {
  return parse_within(text, least, most, "whole number");
}

double parse_number(const std::string& text, double least, double most) {
  return parse_within(text, least, most, "number");
}

Target into(bool& flag) {
  return {[&flag](const std::string& /*value*/) { flag = true; }};
}

Target into(std::string& text) {
  return {[&text](const std::string& value) { text = non_empty(value); }, text};
}

Target into(std::filesystem::path& path) {
  return {[&path](const std::string& value) { path = non_empty(value); }, path};
}

Target into(std::vector<std::filesystem::path>& paths) {
  return {.take = [&paths](const std::string& value) { paths.emplace_back(non_empty(value)); },
          .repeats = true};
}

Target into_choice(std::string& text, const std::vector<std::string_view>& choices) {
  const std::vector<std::string> names(choices.begin(), choices.end());
  const auto take = [&text, names](const std::string& value) {
    if (std::ranges::find(names, value) == names.end()) {
      throw UsageError("'{}' is not one of {}", value, fmt::join(names, ", "));
    }
    text = value;
  };
  return {take, text, names};
}

Target into_number(double& number, double least, double most) {
  return {[=, &number](const std::string& text) { number = parse_number(text, least, most); },
          fmt::to_string(number)};
}

}  // namespace drbc::cli
