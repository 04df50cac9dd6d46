#include <libdeflate.h>
#include <sys/stat.h>

#include <thread>
#include <vector>

#include "data/formats/scores.h"
#include "data/formats/text_file.h"
#include "tests/formats/reading.h"
#include "tests/support/scratch_folder.h"

namespace drbc::testing {
namespace {

using namespace std::string_literals;

std::string gzipped(std::string_view bytes) {
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
  std::string packed(libdeflate_gzip_compress_bound(compressor, bytes.size()), '\0');
  packed.resize(libdeflate_gzip_compress(compressor, bytes.data(), bytes.size(), packed.data(),
                                         packed.size()));
  libdeflate_free_compressor(compressor);
  return packed;
}

TEST(InputFile, GivesBytesUnchangedAndGunzipsByContent) {
  const ScratchFolder folder;
  const std::string bytes = "\xef\xbb\xbf one\r\n\0two"s;
  const std::string large = repeated("1 2\n", 100'000);
  EXPECT_EQ(read_file(folder.write("plain.gz", bytes)), bytes);
  EXPECT_EQ(read_file(folder.write("packed.txt", gzipped(bytes))), bytes);
  EXPECT_TRUE(read_file(folder.write("two", gzipped(bytes) + gzipped(large) + "\0\0"s)) ==
              bytes + large);
}

TEST(InputFile, ReadsALargeFileToItsLastByte) {
  const ScratchFolder folder;
  for (const std::string_view row : {"1 2\n", "a b\r"}) {
    const auto path = folder.write("large", repeated(row, (1 << 19) - 1) + "3 44");
    EXPECT_TRUE(spell(read_graph(path)).find("3-44") != std::string::npos);
  }
}

TEST(InputFile, ReadsAPipe) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const std::jthread writer([&] { folder.write("pipe", repeated("a b\n", 50'000)); });
  EXPECT_EQ(read_graph(folder / "pipe").summary.duplicates_merged, 49'999);
}

TEST(InputFile, RefusesGzipThatIsCutOffOrDamagedAnywhere) {
  const std::string packed = gzipped(repeated("1 2\n2 3\n", 100) + "3 4\n");
  for (std::size_t size = 2; size < packed.size(); ++size) {
    expect_errors({{{packed.substr(0, size)}, "in: the gzip data is cut off or damaged"},
                   {{packed + packed.substr(0, size)}, "cut off or damaged"}});
  }
  std::string wrong_checksum = packed;
  wrong_checksum[packed.size() - 6] ^= 1;
  expect_errors({{{wrong_checksum}, "cut off or damaged"}});
}

TEST(InputFile, RefusesGzipThatGrowsWithoutBound) {
  const std::string member = gzipped(std::string(std::size_t{1} << 20, '\n'));
  expect_errors({{{repeated(member, 300)}, "over 200 times its size"}});
}

TEST(InputFile, FollowsAByteOrderMark) {
  expect_graphs({{{"\xff\xfe\xfc\0\t\0z\0\r\0\n\0"s}, "z-ü"},
                 {{"\xfe\xff\0\xfc\0\t\0z"s}, "z-ü"},
                 {{"\xff\xfez\0 \0\x3d\xd8\0\xde"s}, "z-😀"}});
}

TEST(InputFile, SaysWhyAFileHoldsNoGraph) {
  const ScratchFolder folder;
  EXPECT_TRUE(fails_with("absent: No such file", [&] { read_graph(folder / "absent"); }));
  EXPECT_TRUE(fails_with("Is a directory", [&] { read_graph(folder.path()); }));
  expect_errors({{{""}, "in: is empty"},
                 {{" \r\n"}, "in: is empty"},
                 {{gzipped("")}, "in: is empty"},
                 {{"# Only a note\n"}, "in: holds no nodes or edges"},
                 {{"source,target\n"}, "in: holds no nodes or edges"},
                 {{"PK\3\4\0\0"s}, "not UTF-8 text"},
                 {{"<!DOCTYPE html>\n<p>Not found</p>\n"}, "is a web page"},
                 {{"a b\n", {.format = "dot"}}, "the formats are dimacs, edgelist"}});
}

std::vector<double> scores_in(std::string_view text) {
  return read_scores(TextFile("truth", text), parse({"7,007\n007,=x y\n"}).names);
}

TEST(Scores, AreMatchedToNodesByName) {
  for (
      const std::string_view text : {
          "007 2\n\"=x y\" 0.5\n7 1\n",
          "# Exact\r\nid;betweenness\r\n7;1\r\n007;2\r\n=x y;0,5\r\n",
          "Exact scores,\n\nscore,node\n1,7\n2,007\n0.5,=x y\n",
          "rank\tnode\tlabel\tscore\n1\t007\tBond\t2\n2\t7\t\t1\n3\t=x y\tz\t0.5\n",
          "rank,node,score,low,high\n1,007,2,0,9\n2,7,1,0,9\n3,\"'=x y\",0.5,0,9\n",
          R"([{"node": "007", "score": 2}, {"node": 7, "score": 1}, {"node": "=x y", "score": 5e-1}])",
          R"({"version": 1, "ranking": [{"node": "007", "score": 2}, {"node": "7", "score": 1},
                                         {"node": "=x y", "score": 0.5}]})",
      }) {
    EXPECT_EQ(scores_in(text), (std::vector<double>{1, 2, 0.5})) << text;
  }
}

TEST(Scores, MustCoverTheGraphExactly) {
  EXPECT_TRUE(fails_with("truth: has no score for 2 nodes", [] { scores_in("7 1\n"); }));
  EXPECT_TRUE(fails_with("truth:2: the graph has no node \"8\"", [] { scores_in("7 1\n8 1\n"); }));
  EXPECT_TRUE(fails_with("truth:2: the node \"7\" has a score", [] { scores_in("7 1\n7 1\n"); }));
  EXPECT_TRUE(fails_with("truth:2: the score \"nan\"", [] { scores_in("7 1\n007 nan\n"); }));
}

}  // namespace
}  // namespace drbc::testing
