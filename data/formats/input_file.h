#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "graph/context.h"

namespace drbc {

/// A file's bytes, gunzipped if need be. "-" is standard input. Throws `Error`, naming the file,
/// if it cannot be read or its compression is damaged.
std::string read_file(const std::filesystem::path& path);

/// What messages call the file at `path`.
std::string display_name(const std::filesystem::path& path);

/// Bytes in a buffer or in a mapping of a file.
struct FileBytes {
  std::shared_ptr<const void> owner;
  std::string_view view;
};

/// A whole text file in memory, with no byte-order mark and with every line ending as "\n".
class TextFile {
 public:
  /// Reads as `read_file` does, and also refuses a file that is not text.
  explicit TextFile(const std::filesystem::path& path, const Context& context = {});
  /// Takes `bytes` for the content of the file at `path`.
  TextFile(const std::filesystem::path& path, std::string_view bytes);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// In lower case, without its dot, and looking past any ".gz".
  [[nodiscard]] std::string extension() const;
  [[nodiscard]] std::string_view text() const { return text_.view; }

  /// Throws an `Error` that names the file and, if `where` points into `text()`, that line.
  [[noreturn]] void fail(const char* where, std::string_view cause) const;

 private:
  TextFile(const std::filesystem::path& path, const FileBytes& raw, const Context& context);

  std::string name_;
  FileBytes text_;
};

}  // namespace drbc
