#pragma once

#include <string>
#include <string_view>

#include "data/formats/read_graph.h"

namespace drbc::formats {

/// Turns a file's weights into edge lengths, as `--length` or `--strength` asks.
class LengthParser {
 public:
  explicit LengthParser(const ReadOptions& options);

  /// Empty if every edge counts as one hop.
  [[nodiscard]] const std::string& column() const { return column_; }

  /// Throws an error at `where` unless the result is positive and finite.
  double parse(std::string_view weight, const char* where);
  /// For a file in which a comma cannot be there to group thousands.
  void trust_decimal_commas() { commas_are_decimal_ = true; }
  /// Throws if the weights, taken together, leave in doubt what their commas mean.
  void check_commas() const;

 private:
  struct Sighting {
    std::string weight;
    const char* where = nullptr;
  };

  std::string column_;
  bool is_strength_;
  bool commas_are_decimal_;
  Sighting first_point_;
  Sighting first_comma_;
};

}  // namespace drbc::formats
