#include "data/formats/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <boost/scope/scope_exit.hpp>
#include <cerrno>
#include <functional>
#include <system_error>

#include "data/formats/gzip.h"
#include "data/formats/text.h"
#include "graph/error.h"

namespace drbc {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{64} << 30;
constexpr std::size_t kBytesPerRead = std::size_t{16} << 20;
constexpr int kPollMilliseconds = 100;

std::string_view view(const Buffer<char>& bytes) { return {bytes.data(), bytes.size()}; }

[[noreturn]] void fail_to_read(std::string_view name) {
  throw Error("cannot read {}: {}", name, std::generic_category().message(errno));
}

Buffer<char> read_to_end(int descriptor, std::string_view name, const Context& context) {
  struct stat status = {};
  if (fstat(descriptor, &status) != 0) fail_to_read(name);
  Buffer<char> bytes;
  std::size_t size = 0;
  while (true) {
    if (size == bytes.size()) {
      const auto expected = std::max<std::size_t>(size, status.st_size);
      if (expected >= kMaxFileBytes) {
        throw Error("{}: is larger than the limit of {} GiB", name, kMaxFileBytes >> 30);
      }
      bytes.resize(std::min(kMaxFileBytes, expected + size + 4096));
    }
    context.check_stop();
    // A pipe may stay silent for long, and the job must still be able to stop.
    pollfd input{.fd = descriptor, .events = POLLIN, .revents = 0};
    if (poll(&input, 1, kPollMilliseconds) <= 0) continue;
    const ssize_t count =
        read(descriptor, bytes.data() + size, std::min(bytes.size() - size, kBytesPerRead));
    if (count == 0) break;
    if (count > 0) size += count;
    if (count < 0 && errno != EINTR && errno != EAGAIN) fail_to_read(name);
  }
  bytes.resize(size);
  return bytes;
}

Buffer<char> read_raw(const std::filesystem::path& path, const Context& context) {
  const std::string name = display_name(path);
  if (path == "-") return read_to_end(STDIN_FILENO, name, context);
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_to_read(name);
  const boost::scope::scope_exit closer([descriptor] { close(descriptor); });
  return read_to_end(descriptor, name, context);
}

Buffer<char> unpacked(Buffer<char> bytes, std::string_view name, const Context& context) {
  if (is_gzip(view(bytes))) return gunzip(view(bytes), name, context);
  return bytes;
}

/// Spreadsheets and PowerShell write UTF-16, and say so with a byte-order mark.
Buffer<char> from_utf16(std::string_view bytes) {
  std::u16string units(bytes.size() / 2, u'\0');
  std::ranges::copy(bytes.substr(0, 2 * units.size()), reinterpret_cast<char*>(units.data()));
  if (units.front() != u'\ufeff') {
    for (char16_t& unit : units) boost::endian::endian_reverse_inplace(unit);
  }
  const std::string text = boost::locale::conv::utf_to_utf<char>(units);
  return {text.begin(), text.end()};
}

void unify_line_ends(Buffer<char>& bytes) {
  const std::size_t first = view(bytes).find('\r');
  if (first == std::string_view::npos) return;
  char* kept = bytes.data() + first;
  bool after_return = false;
  for (const char c : view(bytes).substr(first)) {
    *kept = c == '\r' ? '\n' : c;
    kept += !(after_return && c == '\n');
    after_return = c == '\r';
  }
  bytes.resize(kept - bytes.data());
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  return std::string(view(unpacked(read_raw(path, {}), display_name(path), {})));
}

std::string display_name(const std::filesystem::path& path) {
  return path == "-" ? "standard input" : path.string();
}

TextFile::TextFile(const std::filesystem::path& path, const Context& context)
    : name_(display_name(path)), bytes_(unpacked(read_raw(path, context), name_, context)) {
  decode();
}

TextFile::TextFile(const std::filesystem::path& path, std::string_view bytes)
    : name_(display_name(path)), bytes_(unpacked({bytes.begin(), bytes.end()}, name_, {})) {
  decode();
}

void TextFile::decode() {
  if (view(bytes_).starts_with("\xff\xfe") || view(bytes_).starts_with("\xfe\xff")) {
    bytes_ = from_utf16(view(bytes_));
  }
  unify_line_ends(bytes_);
  text_ = view(bytes_);
  while (text_.starts_with("\xef\xbb\xbf")) text_.remove_prefix(3);
  if (const std::size_t zero = text_.find('\0'); zero != std::string_view::npos) {
    fail(&text_[zero],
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
  if (text_.empty() || before(where, text_.data()) || before(text_.data() + text_.size(), where)) {
    throw Error("{}: {}", name_, cause);
  }
  // The end of the text counts as its last line.
  const char* end = std::min(where, &text_.back());
  throw InputError(name_, 1 + std::count(text_.data(), end, '\n'), cause);
}

}  // namespace drbc
