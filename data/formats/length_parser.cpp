#include "data/formats/length_parser.h"

#include <cmath>

#include "data/formats/text.h"

namespace drbc::formats {
namespace {

/// Whether the comma at `comma` could as well group thousands, as in 1,250.
bool may_group_thousands(std::string_view weight, std::size_t comma) {
  return comma >= 1 && comma <= 3 && weight.size() == comma + 4 && weight.front() != '0';
}

}  // namespace

LengthParser::LengthParser(const ReadOptions& options)
    : column_(options.strength.empty() ? options.length : options.strength),
      is_strength_(!options.strength.empty()),
      commas_are_decimal_(options.decimal_comma) {}

double LengthParser::parse(std::string_view weight, const char* where) {
  const std::string_view kind = is_strength_ ? "strength" : "length";
  if (weight.empty()) throw TextError(where, "the edge has no {}", kind);
  const auto value = real_number(weight);
  if (!value) {
    throw TextError(where, "the {} {} is not a plain number, with no unit or thousands separator",
                    kind, excerpt(weight));
  }
  const double length = is_strength_ ? 1 / *value : *value;
  if (!std::isfinite(length) || length <= 0) {
    throw TextError(where, "the {0} is {1}, but {0}s must be positive and finite", kind,
                    excerpt(weight));
  }

  const auto mark = std::ranges::find_if(weight, [](char c) { return c == '.' || c == ','; });
  if (mark == weight.end()) return length;
  Sighting& first = *mark == '.' ? first_point_ : first_comma_;
  if (first.weight.empty()) first = {std::string(weight), where};
  if (*mark == ',' && !may_group_thousands(weight, mark - weight.begin())) trust_decimal_commas();
  return length;
}

void LengthParser::check_commas() const {
  if (first_comma_.weight.empty()) return;
  if (!first_point_.weight.empty()) {
    throw TextError(std::max(first_comma_.where, first_point_.where),
                    "the weights {} and {} mix commas and points; use one decimal mark and no "
                    "thousands separators",
                    excerpt(first_comma_.weight), excerpt(first_point_.weight));
  }
  if (!commas_are_decimal_) {
    throw TextError(first_comma_.where,
                    "the comma in {} may mark decimals or thousands; pass --decimal-comma, or "
                    "remove the thousands separators",
                    excerpt(first_comma_.weight));
  }
}

}  // namespace drbc::formats
