#include "data/formats/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <boost/scope/scope_exit.hpp>
#include <cerrno>
#include <system_error>

#include "data/formats/gzip.h"
#include "graph/buffer.h"
#include "graph/error.h"

namespace drbc {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{64} << 30;
constexpr std::size_t kBytesPerStep = std::size_t{16} << 20;
/// From this size on, mapping a file is quicker than copying it.
constexpr std::size_t kMappedBytes = std::size_t{1} << 20;
constexpr int kPollMilliseconds = 100;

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
  return FileBytes::owning(std::move(bytes));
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

}  // namespace

FileBytes load_file(const std::filesystem::path& path, const Context& context) {
  return formats::unpacked(read_raw(path, context), display_name(path), context);
}

std::string read_file(const std::filesystem::path& path) {
  return std::string(load_file(path, {}).view);
}

std::string display_name(const std::filesystem::path& path) {
  return path == "-" ? "standard input" : path.string();
}

}  // namespace drbc
