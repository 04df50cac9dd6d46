#include "data/formats/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <boost/scope/scope_exit.hpp>
#include <cerrno>
#include <functional>
#include <system_error>

#include "data/formats/gzip.h"
#include "data/formats/text.h"
#include "graph/error.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

using namespace formats;

constexpr std::size_t kMaxFileBytes = std::size_t{64} << 30;
constexpr std::size_t kBytesPerStep = std::size_t{16} << 20;
/// From this size on, mapping a file is quicker than copying it.
constexpr std::size_t kMappedBytes = std::size_t{1} << 20;
constexpr int kPollMilliseconds = 100;

template <class Container>
FileBytes own(Container bytes) {
  const auto owner = std::make_shared<const Container>(std::move(bytes));
  return {owner, {owner->data(), owner->size()}};
}

[[noreturn]] void fail_to_read(std::string_view name) {
  throw Error("cannot read {}: {}", name, std::generic_category().message(errno));
}

void check_size(std::size_t size, std::string_view name) {
  if (size >= kMaxFileBytes) {
    throw Error("{}: is larger than the limit of {} GiB", name, kMaxFileBytes >> 30);
  }
}

FileBytes read_to_end(int descriptor, std::string_view name, const Context& context) {
  Buffer<char> bytes(kMappedBytes / 4);
  std::size_t size = 0;
  while (true) {
    check_size(size, name);
    if (size == bytes.size()) bytes.resize(2 * size);
    context.check_stop();
    // A pipe may stay silent for long, and the job must still be able to stop.
    pollfd input{.fd = descriptor, .events = POLLIN, .revents = 0};
    if (poll(&input, 1, kPollMilliseconds) <= 0) continue;
    const ssize_t count =
        read(descriptor, bytes.data() + size, std::min(bytes.size() - size, kBytesPerStep));
    if (count == 0) break;
    if (count > 0) size += count;
    if (count < 0 && errno != EINTR && errno != EAGAIN) fail_to_read(name);
  }
  bytes.resize(size);
  return own(std::move(bytes));
}

FileBytes read_raw(const std::filesystem::path& path, const Context& context) {
  const std::string name = display_name(path);
  if (path == "-") return read_to_end(STDIN_FILENO, name, context);
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_to_read(name);
  const boost::scope::scope_exit closer([descriptor] { close(descriptor); });
  struct stat status = {};
  if (fstat(descriptor, &status) != 0) fail_to_read(name);
  const std::size_t size = status.st_size;
  check_size(size, name);
  void* mapping =
      size < kMappedBytes ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (mapping == MAP_FAILED) return read_to_end(descriptor, name, context);
  return {{mapping, [size](void* memory) { munmap(memory, size); }},
          {static_cast<const char*>(mapping), size}};
}

FileBytes unpacked(const FileBytes& bytes, std::string_view name, const Context& context) {
  return is_gzip(bytes.view) ? own(gunzip(bytes.view, name, context)) : bytes;
}

/// Spreadsheets and PowerShell write UTF-16, and say so with a byte-order mark.
std::string from_utf16(std::string_view bytes) {
  std::u16string units(bytes.size() / 2, u'\0');
  std::ranges::copy(bytes.substr(0, 2 * units.size()), reinterpret_cast<char*>(units.data()));
  if (units.front() != u'\ufeff') {
    for (char16_t& unit : units) boost::endian::endian_reverse_inplace(unit);
  }
  return boost::locale::conv::utf_to_utf<char>(units);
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
  parallel_ranges(text.size(), kMappedBytes, context, [&](std::size_t begin, std::size_t end) {
    const std::string_view part = text.substr(begin, end - begin);
    if (plain && (part.find('\r') != part.npos || part.find('\0') != part.npos)) plain = false;
  });
  return plain;
}

FileBytes without_byte_order_mark(FileBytes bytes) {
  if (bytes.view.starts_with("\xff\xfe") || bytes.view.starts_with("\xfe\xff")) {
    bytes = own(from_utf16(bytes.view));
  }
  while (bytes.view.starts_with("\xef\xbb\xbf")) bytes.view.remove_prefix(3);
  return bytes;
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  return std::string(unpacked(read_raw(path, {}), display_name(path), {}).view);
}

std::string display_name(const std::filesystem::path& path) {
  return path == "-" ? "standard input" : path.string();
}

TextFile::TextFile(const std::filesystem::path& path, const Context& context)
    : TextFile(path, read_raw(path, context), context) {}

TextFile::TextFile(const std::filesystem::path& path, std::string_view bytes)
    : TextFile(path, own(std::string(bytes)), {}) {}

TextFile::TextFile(const std::filesystem::path& path, const FileBytes& raw, const Context& context)
    : name_(display_name(path)), text_(without_byte_order_mark(unpacked(raw, name_, context))) {
  if (is_plain(text(), context)) return;
  text_ = own(with_plain_line_ends(text(), context));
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
