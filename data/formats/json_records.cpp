#include "data/formats/json_records.h"

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/src.hpp>
#include <limits>

#include "data/formats/text.h"

// Boost.JSON streams several times as fast as nlohmann's parser, and shows where it is in the text.

namespace drbc::formats {
namespace {

/// Gathers records from the events of a parser.
class RecordFinder {
 public:
  explicit RecordFinder(const std::function<void(const JsonRecord&)>& visit) : visit_(visit) {
    top_.is_top = true;
  }

  void set_key(std::string_view key, const char* where) {
    key_ = key;
    if (record_.where == nullptr) record_.where = where;
  }

  void add_value(std::string_view value, bool is_string, const char* where) {
    if (is_in(Scope::list)) start_record();
    if (record_.where == nullptr) record_.where = where;
    store(value, is_string);
    end_value();
  }

  void begin_object() {
    if (scopes_.empty()) return scopes_.push_back(Scope::top);
    if (is_in(Scope::list)) {
      start_record();
      return scopes_.push_back(Scope::record);
    }
    if (is_in(Scope::record) && key_ == "data") return scopes_.push_back(Scope::data);
    scopes_.push_back(is_in(Scope::top) && key_ == "elements" ? Scope::elements : Scope::ignored);
  }

  void begin_array() {
    if (scopes_.empty() || is_in(Scope::top) || is_in(Scope::elements)) {
      record_.list = key_;
      return scopes_.push_back(Scope::list);
    }
    if (is_in(Scope::ignored)) return scopes_.push_back(Scope::ignored);
    if (is_in(Scope::list)) start_record();
    store("[", /*is_string=*/true);
    scopes_.push_back(Scope::tuple);
  }

  /// Ends an object or an array.
  void end_scope() {
    if (is_in(Scope::top)) visit_(top_);
    if (is_in(Scope::tuple)) record_.fields.back().value += ']';
    scopes_.pop_back();
    end_value();
  }

 private:
  enum class Scope { top, elements, list, record, data, tuple, ignored };

  [[nodiscard]] bool is_in(Scope scope) const {
    return !scopes_.empty() && scopes_.back() == scope;
  }

  void start_record() {
    record_.fields.clear();
    record_.where = nullptr;
  }

  void store(std::string_view value, bool is_string) {
    if (is_in(Scope::tuple)) {
      std::string& tuple = record_.fields.back().value;
      tuple.append(tuple.ends_with('[') ? "" : ", ").append(value);
    } else if (is_in(Scope::list)) {
      record_.fields.push_back({"id", std::string(value), is_string});
    } else if (is_in(Scope::top) || is_in(Scope::record) || is_in(Scope::data)) {
      (is_in(Scope::top) ? top_ : record_).fields.push_back({key_, std::string(value), is_string});
    }
  }

  void end_value() {
    if (is_in(Scope::list)) visit_(record_);
  }

  const std::function<void(const JsonRecord&)>& visit_;
  std::vector<Scope> scopes_;
  std::string key_;
  JsonRecord top_;
  JsonRecord record_;
};

/// What Boost's parser asks of a handler. Tokens are views of the text, unless they have escapes.
class Handler {
 public:
  using Code = boost::system::error_code;
  using Token = boost::json::string_view;

  static constexpr std::size_t max_object_size = std::numeric_limits<std::size_t>::max();
  static constexpr std::size_t max_array_size = max_object_size;
  static constexpr std::size_t max_key_size = max_object_size;
  static constexpr std::size_t max_string_size = max_object_size;

  explicit Handler(const std::function<void(const JsonRecord&)>& visit) : finder_(visit) {}

  bool on_document_begin(Code&) { return true; }
  bool on_document_end(Code&) { return true; }
  bool on_comment_part(Token, Code&) { return true; }
  bool on_comment(Token, Code&) { return true; }
  bool on_null(Code&) { return true; }

  bool on_object_begin(Code&) {
    finder_.begin_object();
    return true;
  }
  bool on_array_begin(Code&) {
    finder_.begin_array();
    return true;
  }
  bool on_object_end(std::size_t, Code&) {
    finder_.end_scope();
    return true;
  }
  bool on_array_end(std::size_t, Code&) {
    finder_.end_scope();
    return true;
  }

  bool on_key_part(Token part, std::size_t, Code&) { return keep(part); }
  bool on_string_part(Token part, std::size_t, Code&) { return keep(part); }
  bool on_number_part(Token part, Code&) { return keep(part); }

  bool on_key(Token last, std::size_t, Code&) {
    finder_.set_key(whole(last), last.data());
    parts_.clear();
    return true;
  }
  bool on_string(Token last, std::size_t, Code&) { return add(last, /*is_string=*/true); }
  bool on_int64(std::int64_t, Token last, Code&) { return add(last); }
  bool on_uint64(std::uint64_t, Token last, Code&) { return add(last); }
  bool on_double(double, Token last, Code&) { return add(last); }
  bool on_bool(bool value, Code&) { return add(value ? "true" : "false"); }

 private:
  bool keep(std::string_view part) {
    parts_ += part;
    return true;
  }
  std::string_view whole(std::string_view last) {
    return parts_.empty() ? last : std::string_view(parts_.append(last));
  }
  bool add(std::string_view last, bool is_string = false) {
    finder_.add_value(whole(last), is_string, last.data());
    parts_.clear();
    return true;
  }

  RecordFinder finder_;
  std::string parts_;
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
  boost::json::parse_options options;
  options.max_depth = kMaxNesting;
  options.numbers = boost::json::number_precision::none;
  // People type the first two, and Python writes the third.
  options.allow_comments = options.allow_trailing_commas = options.allow_infinity_and_nan = true;
  boost::json::basic_parser<Handler> parser(options, visit);
  boost::system::error_code error;
  take(text, parser.write_some(/*more=*/false, text.data(), text.size(), error));
  if (error == boost::json::error::too_deep) {
    throw TextError(text.data(), "is nested deeper than the limit of {}", kMaxNesting);
  }
  if (error || !text.empty()) {
    const std::string_view rest = trim(take_line(text));
    throw TextError(rest.data(), "the JSON is damaged or cut off at {}",
                    rest.empty() ? "the end of the line" : excerpt(rest));
  }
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
