#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "data/formats/input_file.h"
#include "graph/context.h"

namespace drbc {

/// A whole text file in memory, with no byte-order mark and with every line ending as "\n".
class TextFile {
 public:
  /// Reads as `load_file` does, and also refuses a file that is not text.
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
  TextFile(const std::filesystem::path& path, const FileBytes& bytes, const Context& context);

  std::string name_;
  FileBytes text_;
};

}  // namespace drbc
