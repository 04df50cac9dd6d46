#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace drbc {

using Json = nlohmann::ordered_json;

/// A closed interval. In JSON it is `[low, high]`, or one number for both.
struct Range {
  double low = 0;
  double high = 0;
};

/// Parses JSON, with comments allowed. Errors name `file` and the line.
Json parse_json(std::string_view text, std::string_view file);

/// Reads one object of a JSON config. Each call declares a key with its default and its limits,
/// and records the value in force, so parsing also yields the resolved config. A bad value throws
/// an `Error` that names the file and the key. Copies and sections share one document.
class Settings {
 public:
  Settings(const Json& document, std::string file);
  Settings(std::string_view text, const std::string& file);

  [[nodiscard]] bool has(std::string_view key) const;

  bool flag(std::string_view key, bool fallback);
  std::int64_t integer(std::string_view key, std::int64_t fallback, Range limits);
  double number(std::string_view key, double fallback, Range limits);
  Range range(std::string_view key, Range fallback, Range limits);
  std::vector<int> integers(std::string_view key, const std::vector<int>& fallback, Range limits);
  std::string text(std::string_view key, std::string_view fallback);
  /// The position in `names` of the key's value. The first name is the default.
  std::size_t choice(std::string_view key, const std::vector<std::string_view>& names);
  /// As `choice`, for an enumeration whose values are in the order of `names`.
  template <class Enum>
  Enum choice(std::string_view key, const std::vector<std::string_view>& names) {
    return static_cast<Enum>(choice(key, names));
  }
  /// Any value, unchecked; null if the key is missing.
  Json raw(std::string_view key);
  /// Declares `"version"`, and refuses a document that a later release wrote.
  void version(int current);

  /// A nested object; a missing one counts as empty.
  Settings section(std::string_view key);
  /// A list of objects; a missing one counts as empty.
  std::vector<Settings> sections(std::string_view key);

  [[noreturn]] void fail(std::string_view key, std::string_view problem) const;

  /// Throws for a key of this object, at any depth, that no call declared.
  void reject_unknown_keys() const;
  /// This object with every default filled in, as indented JSON.
  [[nodiscard]] std::string resolved() const;

 private:
  struct Document;

  Settings(std::shared_ptr<Document> document, std::string pointer);
  [[nodiscard]] const Json* find(std::string_view key) const;
  /// Records and returns the key's value, or `fallback` if it has none.
  Json take(std::string_view key, const Json& fallback);
  void check_number(std::string_view key, const Json& value, Range limits) const;
  void check_integer(std::string_view key, const Json& value, Range limits) const;

  std::shared_ptr<Document> document_;
  std::string pointer_;
};

}  // namespace drbc
