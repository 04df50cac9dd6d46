#include "data/settings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "graph/error.h"

namespace drbc {
namespace {

constexpr int kMaxDepth = 64;

/// Turns the JSON pointer `/model/width` into `model.width`.
std::string dotted(std::string pointer) {
  std::ranges::replace(pointer, '/', '.');
  return pointer.substr(1);
}

void reject_extra_keys(const Json& given, const Json& known, const std::string& pointer,
                       std::string_view file) {
  if (!given.is_structured() || given.type() != known.type()) return;
  for (const auto& [key, value] : given.items()) {
    const std::string inner = fmt::format("{}/{}", pointer, key);
    if (given.is_object() && !known.contains(key)) {
      std::vector<std::string> keys;
      for (const auto& item : known.items()) keys.push_back(item.key());
      throw Error("{}: unknown key {:?}; the keys here are {}", file, dotted(inner),
                  fmt::join(keys, ", "));
    }
    reject_extra_keys(value, given.is_object() ? known[key] : known[std::stoul(key)], inner, file);
  }
}

}  // namespace

Json parse_json(std::string_view text, std::string_view file) {
  const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > kMaxDepth) throw Error("{}: JSON is nested more than {} deep", file, kMaxDepth);
    return true;
  };
  try {
    return Json::parse(text, limit_depth, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::parse_error& error) {
    const std::string_view message = error.what();
    const auto line = 1 + std::ranges::count(text.substr(0, error.byte - 1), '\n');
    throw InputError(file, line, message.substr(message.find(": ") + 2));
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw Error("{}: {}", file, message.substr(message.find("] ") + 2));
  }
}

struct Settings::Document {
  std::string file;
  Json given;
  Json resolved = Json::object();
};

Settings::Settings(const Json& document, std::string file)
    : document_(std::make_shared<Document>(std::move(file), document)) {
  if (!document.is_object()) throw Error("{}: expected a JSON object", document_->file);
}

Settings::Settings(std::string_view text, const std::string& file)
    : Settings(parse_json(text, file), file) {}

Settings::Settings(std::shared_ptr<Document> document, std::string pointer)
    : document_(std::move(document)), pointer_(std::move(pointer)) {
  Json& resolved = document_->resolved[Json::json_pointer(pointer_)];
  if (resolved.is_null()) resolved = Json::object();
}

const Json* Settings::find(std::string_view key) const {
  const Json::json_pointer pointer = Json::json_pointer(pointer_) / std::string(key);
  return document_->given.contains(pointer) ? &document_->given[pointer] : nullptr;
}

bool Settings::has(std::string_view key) const { return find(key) != nullptr; }

Json Settings::take(std::string_view key, const Json& fallback) {
  const Json* given = find(key);
  return document_->resolved[Json::json_pointer(pointer_)][key] = given ? *given : fallback;
}

void Settings::fail(std::string_view key, std::string_view problem) const {
  throw Error("{}: {:?} {}", document_->file, dotted(fmt::format("{}/{}", pointer_, key)), problem);
}

void Settings::check_number(std::string_view key, const Json& value, Range limits) const {
  if (value.is_number() && value >= limits.low && value <= limits.high) return;
  fail(key, fmt::format("must be a number from {} to {}, not {}", limits.low, limits.high,
                        value.dump()));
}

void Settings::check_integer(std::string_view key, const Json& value, Range limits) const {
  check_number(key, value, limits);
  if (std::trunc(value.get<double>()) != value.get<double>()) {
    fail(key, fmt::format("must be a whole number, not {}", value.dump()));
  }
}

bool Settings::flag(std::string_view key, bool fallback) {
  const Json value = take(key, fallback);
  if (!value.is_boolean()) fail(key, fmt::format("must be true or false, not {}", value.dump()));
  return value;
}

std::int64_t Settings::integer(std::string_view key, std::int64_t fallback, Range limits) {
  const Json value = take(key, fallback);
  check_integer(key, value, limits);
  return value;
}

double Settings::number(std::string_view key, double fallback, Range limits) {
  const Json value = take(key, fallback);
  check_number(key, value, limits);
  return value;
}

Range Settings::range(std::string_view key, Range fallback, Range limits) {
  const Json value =
      take(key, fallback.low == fallback.high ? Json(fallback.low)
                                              : Json::array({fallback.low, fallback.high}));
  const Json ends = value.is_array() ? value : Json::array({value, value});
  for (const Json& end : ends) check_number(key, end, limits);
  if (ends.size() != 2 || ends[0] > ends[1]) {
    fail(key, fmt::format("must be a number or [low, high], not {}", value.dump()));
  }
  return {ends[0], ends[1]};
}

std::vector<int> Settings::integers(std::string_view key, const std::vector<int>& fallback,
                                    Range limits) {
  const Json value = take(key, fallback);
  if (!value.is_array()) fail(key, fmt::format("must be a list, not {}", value.dump()));
  for (const Json& item : value) check_integer(key, item, limits);
  return value;
}

std::string Settings::text(std::string_view key, std::string_view fallback) {
  const Json value = take(key, fallback);
  if (!value.is_string()) fail(key, fmt::format("must be a string, not {}", value.dump()));
  return value;
}

std::size_t Settings::choice(std::string_view key, const std::vector<std::string_view>& names) {
  const std::string name = text(key, names.front());
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    fail(key, fmt::format("must be one of {}, not {:?}", fmt::join(names, ", "), name));
  }
  return found - names.begin();
}

Json Settings::raw(std::string_view key) { return take(key, nullptr); }

void Settings::version(int current) {
  const std::int64_t given = integer("version", current, {1, 1e9});
  if (given > current) {
    fail("version", fmt::format("is {}, but this release reads up to {}", given, current));
  }
}

Settings Settings::section(std::string_view key) {
  if (const Json* given = find(key); given && !given->is_object()) fail(key, "must be an object");
  return {document_, fmt::format("{}/{}", pointer_, key)};
}

std::vector<Settings> Settings::sections(std::string_view key) {
  const Json* given = find(key);
  if (given && !(given->is_array() && std::ranges::all_of(*given, &Json::is_object))) {
    fail(key, "must be a list of objects");
  }
  document_->resolved[Json::json_pointer(pointer_)][key] = Json::array();
  std::vector<Settings> items;
  for (std::size_t item = 0; given && item < given->size(); ++item) {
    items.push_back({document_, fmt::format("{}/{}/{}", pointer_, key, item)});
  }
  return items;
}

void Settings::reject_unknown_keys() const {
  const Json::json_pointer pointer(pointer_);
  if (!document_->given.contains(pointer)) return;
  reject_extra_keys(document_->given[pointer], document_->resolved[pointer], pointer_,
                    document_->file);
}

std::string Settings::resolved() const {
  return document_->resolved[Json::json_pointer(pointer_)].dump(2);
}

}  // namespace drbc
