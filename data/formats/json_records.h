#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace drbc::formats {

struct JsonField {
  std::string name;
  /// A string's content, or any other value's text. A list reads as "[0, 1]".
  std::string value;
  bool is_string = false;
};

struct JsonRecord {
  /// The field with the first of `names` that the record has, or null.
  [[nodiscard]] const JsonField* find(std::initializer_list<std::string_view> names) const;

  /// The key of the list that the record is in. Empty for a list or an object at the top.
  std::string list;
  bool is_top = false;
  const char* where = nullptr;
  /// With those of any inner "data" object, as Cytoscape writes them, and without nulls.
  std::vector<JsonField> fields;
};

/// Streams over JSON without building it in memory. Visits each item of a list that is at the
/// top, in the top object or in its "elements", and last the top object. An item that is no object
/// is a record with only an "id". Throws `TextError`.
void for_each_json_record(std::string_view text,
                          const std::function<void(const JsonRecord&)>& visit);

/// Whether the text opens as a JSON object or a list of objects or lists does.
bool looks_like_json(std::string_view text);

}  // namespace drbc::formats
