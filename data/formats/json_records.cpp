#include "data/formats/json_records.h"

#include <iterator>
#include <nlohmann/json.hpp>

#include "data/formats/text.h"

namespace drbc::formats {
namespace {

using Json = nlohmann::json;

/// An iterator that shows how far the parser has read, which the parser itself does not tell.
struct TrackedCursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *at; }
  TrackedCursor& operator++() {
    *last_read = at++;
    return *this;
  }
  bool operator==(const TrackedCursor&) const = default;

  const char* at;
  const char** last_read;
};

class RecordFinder final : public nlohmann::json_sax<Json> {
 public:
  explicit RecordFinder(const std::function<void(const JsonRecord&)>& visit) : visit_(visit) {}

  void parse(std::string_view text) {
    top_.is_top = true;
    position_ = text.data();
    end_ = text.data() + text.size();
    Json::sax_parse(TrackedCursor{text.data(), &position_}, TrackedCursor{end_, &position_}, this,
                    Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  }

  bool null() override { return true; }
  bool boolean(bool value) override { return add(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return add(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) override { return add(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) override { return add(text); }
  bool binary(binary_t& /*value*/) override { return true; }
  bool string(std::string& value) override { return add(value, /*is_string=*/true); }
  bool key(std::string& name) override {
    key_ = name;
    return true;
  }

  bool start_object(std::size_t /*size*/) override {
    if (scopes_.empty()) return enter(Scope::top);
    if (scopes_.back() == Scope::list) {
      start_record();
      return enter(Scope::record);
    }
    if (scopes_.back() == Scope::record && key_ == "data") return enter(Scope::data);
    return enter(scopes_.back() == Scope::top && key_ == "elements" ? Scope::elements
                                                                    : Scope::ignored);
  }
  bool end_object() override {
    if (scopes_.back() == Scope::top) visit_(top_);
    scopes_.pop_back();
    return end_value();
  }

  bool start_array(std::size_t /*size*/) override {
    if (scopes_.empty() || scopes_.back() == Scope::top || scopes_.back() == Scope::elements) {
      record_.list = key_;
      return enter(Scope::list);
    }
    if (scopes_.back() == Scope::ignored) return enter(Scope::ignored);
    store("[", /*is_string=*/true);
    return enter(Scope::tuple);
  }
  bool end_array() override {
    if (scopes_.back() == Scope::tuple) record_.fields.back().value += ']';
    scopes_.pop_back();
    return end_value();
  }

  bool parse_error(std::size_t /*position*/, const std::string& token,
                   const Json::exception& /*error*/) override {
    // Python writes these unless told not to.
    const std::string_view rest(position_, end_);
    if (rest.starts_with("NaN") || rest.starts_with("Infinity")) {
      throw TextError(position_, "JSON has no NaN or Infinity; write null instead");
    }
    constexpr std::size_t kShown = 24;
    throw TextError(position_, "the JSON is damaged or cut off at {}",
                    excerpt(token.substr(token.size() - std::min(token.size(), kShown))));
  }

 private:
  enum class Scope { top, elements, list, record, data, tuple, ignored };

  bool enter(Scope scope) {
    if (scopes_.size() == kMaxNesting) {
      throw TextError(position_, "is nested deeper than the limit of {}", kMaxNesting);
    }
    scopes_.push_back(scope);
    return true;
  }

  [[nodiscard]] bool is_in(Scope scope) const {
    return !scopes_.empty() && scopes_.back() == scope;
  }

  void start_record() {
    record_.fields.clear();
    record_.where = position_;
  }

  void store(std::string_view value, bool is_string) {
    if (is_in(Scope::tuple)) {
      std::string& tuple = record_.fields.back().value;
      tuple.append(tuple.ends_with('[') ? "" : ", ").append(value);
    } else if (is_in(Scope::list)) {
      start_record();
      record_.fields.push_back({"id", std::string(value), is_string});
    } else if (is_in(Scope::top) || is_in(Scope::record) || is_in(Scope::data)) {
      (is_in(Scope::top) ? top_ : record_).fields.push_back({key_, std::string(value), is_string});
    }
  }

  bool end_value() {
    if (is_in(Scope::list)) visit_(record_);
    return true;
  }

  bool add(std::string_view value, bool is_string = false) {
    store(value, is_string);
    return end_value();
  }

  const std::function<void(const JsonRecord&)>& visit_;
  const char* position_ = nullptr;
  const char* end_ = nullptr;
  std::vector<Scope> scopes_;
  std::string key_;
  JsonRecord top_;
  JsonRecord record_;
};

}  // namespace

const JsonField* JsonRecord::find(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(fields, name, &JsonField::name);
    if (found != fields.end()) return &*found;
  }
  return nullptr;
}

void for_each_json_record(std::string_view text,
                          const std::function<void(const JsonRecord&)>& visit) {
  RecordFinder(visit).parse(text);
}

bool looks_like_json(std::string_view text) {
  for (skip_spaces(text); text.starts_with("//"); skip_spaces(text)) take_line(text);
  const auto take_mark = [&](char mark) {
    skip_spaces(text);
    return text.starts_with(mark) && !take(text, 1).empty();
  };
  if (take_mark('[') && take_mark('[')) {
    return trim(text).ends_with(']') && text.find(',') != text.npos;
  }
  return take_mark('{') && (take_mark('"') || take_mark('}'));
}

}  // namespace drbc::formats
