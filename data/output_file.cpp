#include "data/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <system_error>

#include "graph/error.h"

namespace drbc {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, int code) {
  throw Error("cannot write {}: {}", path.string(), std::generic_category().message(code));
}

/// Writes, flushes and closes. Returns 0 or the first `errno`.
int drain(int file, std::string_view bytes) {
  int code = 0;
  while (!bytes.empty() && code == 0) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno != EINTR) {
      code = errno;
    }
  }
  // Pipes and devices cannot be synchronised, and say so with EINVAL.
  if (code == 0 && fdatasync(file) != 0 && errno != EINVAL) code = errno;
  if (close(file) != 0 && code == 0) code = errno;
  return code;
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

fs::path follow_links(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(path), error);
  if (error) fail(path, error.value());
  return target;
}

}  // namespace

void check_writable(const fs::path& path) {
  if (is_stream(path)) return;
  const fs::path target = follow_links(path);
  if (fs::is_directory(target)) fail(path, EISDIR);
  if (access(target.c_str(), W_OK) != 0 && errno != ENOENT) fail(path, errno);
  if (access(target.parent_path().c_str(), W_OK) != 0) fail(path, errno);
}

void write_file(const fs::path& path, std::string_view bytes) {
  if (is_stream(path)) {
    const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (const int code = file < 0 ? errno : drain(file, bytes)) fail(path, code);
    return;
  }
  check_writable(path);
  static std::atomic<unsigned> drafts = 0;
  const fs::path target = follow_links(path);
  const fs::path draft = target.parent_path() / fmt::format(".drbc-{}-{}.tmp", getpid(), drafts++);
  unlink(draft.c_str());  // Left by a killed process that had the same id.
  const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) fail(path, errno);
  if (struct stat old{}; stat(target.c_str(), &old) == 0) fchmod(file, old.st_mode);
  int code = drain(file, bytes);
  if (code == 0 && rename(draft.c_str(), target.c_str()) != 0) code = errno;
  if (code != 0) {
    unlink(draft.c_str());
    fail(path, code);
  }
}

}  // namespace drbc
