#include "data/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/scope/scope_exit.hpp>
#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>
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
int drain(int file, std::string_view bytes, Flush flush) {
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
  if (code == 0 && flush == Flush::now && fdatasync(file) != 0 && errno != EINVAL) code = errno;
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

void write_file(const fs::path& path, std::string_view bytes, Flush flush) {
  if (is_stream(path)) {
    const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (const int code = file < 0 ? errno : drain(file, bytes, flush)) fail(path, code);
    return;
  }
  check_writable(path);
  const fs::path target = follow_links(path);
  // Unlike mkstemp, this leaves the file's mode to the umask.
  const std::string unique = to_string(boost::uuids::random_generator_pure()());
  const fs::path draft = target.parent_path() / fmt::format(".drbc-{}.tmp", unique);
  const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) fail(path, errno);
  if (struct stat old{}; stat(target.c_str(), &old) == 0) fchmod(file, old.st_mode);
  int code = drain(file, bytes, flush);
  if (code == 0 && rename(draft.c_str(), target.c_str()) != 0) code = errno;
  if (code != 0) {
    unlink(draft.c_str());
    fail(path, code);
  }
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  create_directories(folder, error);
  if (error) throw Error("cannot make {}: {}", folder.string(), error.message());
}

void flush_folder(const fs::path& folder) {
  const int file = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) fail(folder, errno);
  const boost::scope::scope_exit closer([file] { close(file); });
  if (syncfs(file) != 0) fail(folder, errno);
}

}  // namespace drbc
