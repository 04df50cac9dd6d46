#include "data/output_file.h"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>

#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"

namespace drbc::testing {
namespace {

namespace fs = std::filesystem;

TEST(OutputFile, ReplacesALinksTargetAndKeepsItsMode) {
  const ScratchFolder folder;
  constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("scores", "old"), kPrivate);
  fs::create_symlink("scores", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(folder.read("scores"), "new");
  EXPECT_EQ(fs::status(folder / "scores").permissions(), kPrivate);
}

TEST(OutputFile, AFailedWriteLeavesTheOldFileAndNothingElse) {
  const ScratchFolder folder;
  const fs::path path = folder.write("scores", "old");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{100, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const auto failure = fails_with("cannot write", [&] { write_file(path, std::string(999, 'x')); });
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_TRUE(failure);
  EXPECT_EQ(folder.read("scores"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(OutputFile, RefusesAMissingFolderBeforeAnyWork) {
  const ScratchFolder folder;
  EXPECT_TRUE(fails_with("No such file", [&] { check_writable(folder / "missing/scores"); }));
  EXPECT_TRUE(fails_with("directory", [&] { check_writable(folder.path()); }));
}

}  // namespace
}  // namespace drbc::testing
