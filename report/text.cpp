#include "report/text.h"

#include <fmt/format.h>

#include <cmath>

#include "infer/quoting.h"

namespace drbc {

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      escaped += letter;
    } else {
      escaped += fmt::format("&#{};", int{letter});
    }
  }
  return escaped;
}

std::string readable(double number, int digits) {
  const bool whole = number == std::round(number) || std::abs(number) >= std::pow(10, digits - 1);
  if (!whole || number < 0 || number > 1e18) return fmt::format("{:.{}g}", number, digits);
  return fmt::to_string(fmt::group_digits(std::llround(number)));
}

}  // namespace drbc
