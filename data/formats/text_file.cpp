#include "data/formats/text_file.h"

#include <algorithm>
#include <atomic>
#include <boost/endian/arithmetic.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <functional>

#include "data/formats/gzip.h"
#include "data/formats/text.h"
#include "graph/error.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

using namespace formats;

constexpr std::size_t kBytesPerStep = std::size_t{1} << 20;

template <class Unit>
FileBytes from_utf16(std::string_view bytes) {
  const auto* units = reinterpret_cast<const Unit*>(bytes.data());
  return FileBytes::owning(boost::locale::conv::utf_to_utf<char>(units, units + bytes.size() / 2));
}

/// Nothing is guessed: text is UTF-8 unless its byte-order mark says UTF-16, as PowerShell's does.
FileBytes decoded(FileBytes bytes) {
  if (bytes.view.starts_with("\xff\xfe")) {
    bytes = from_utf16<boost::endian::little_uint16_t>(bytes.view);
  }
  if (bytes.view.starts_with("\xfe\xff"))
    bytes = from_utf16<boost::endian::big_uint16_t>(bytes.view);
  while (bytes.view.starts_with("\xef\xbb\xbf")) bytes.view.remove_prefix(3);
  return bytes;
}

Buffer<char> with_plain_line_ends(std::string_view text, const Context& context) {
  Buffer<char> plain(text.size());
  char* kept = plain.data();
  bool after_return = false;
  while (!text.empty()) {
    context.check_stop();
    for (const char c : take(text, kBytesPerStep)) {
      *kept = c == '\r' ? '\n' : c;
      kept += !(after_return & (c == '\n'));
      after_return = c == '\r';
    }
  }
  plain.resize(kept - plain.data());
  return plain;
}

/// Whether the text has no carriage return and no zero byte, as most have not.
bool is_plain(std::string_view text, const Context& context) {
  std::atomic<bool> plain = true;
  parallel_ranges(text.size(), kBytesPerStep, context, [&](std::size_t begin, std::size_t end) {
    const std::string_view part = text.substr(begin, end - begin);
    if (plain && (part.find('\r') != part.npos || part.find('\0') != part.npos)) plain = false;
  });
  return plain;
}

}  // namespace

TextFile::TextFile(const std::filesystem::path& path, const Context& context)
    : TextFile(path, load_file(path, context), context) {}

TextFile::TextFile(const std::filesystem::path& path, std::string_view bytes)
    : TextFile(path, unpacked(FileBytes::owning(std::string(bytes)), display_name(path), {}), {}) {}

TextFile::TextFile(const std::filesystem::path& path, const FileBytes& bytes,
                   const Context& context)
    : name_(display_name(path)), text_(decoded(bytes)) {
  if (is_plain(text(), context)) return;
  text_ = FileBytes::owning(with_plain_line_ends(text(), context));
  if (const std::size_t zero = text().find('\0'); zero != std::string_view::npos) {
    fail(&text()[zero],
         "holds a zero byte, so this is not UTF-8 text; unpack an archive first, and save a "
         "workbook as CSV");
  }
}

std::string TextFile::extension() const {
  std::filesystem::path path = name_;
  if (folded(path.extension().native()) == "gz") path.replace_extension();
  return folded(path.extension().native());
}

void TextFile::fail(const char* where, std::string_view cause) const {
  const std::less<> before;
  if (text().empty() || before(where, text().data()) ||
      before(text().data() + text().size(), where)) {
    throw Error("{}: {}", name_, cause);
  }
  // The end of the text counts as its last line.
  const char* end = std::min(where, &text().back());
  throw InputError(name_, 1 + std::count(text().data(), end, '\n'), cause);
}

}  // namespace drbc
