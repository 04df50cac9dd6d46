#include "data/data_set.h"

#include <gtest/gtest.h>

#include "centrality/exact.h"
#include "data/fingerprint.h"
#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"

namespace drbc::testing {
namespace {

using Scores = std::vector<double>;

GraphRecipe recipe(std::string_view text) {
  Settings settings(text, "recipe");
  return read_recipe(settings);
}

TEST(DataSet, GraphsDependOnNeitherCountNorThreads) {
  const std::vector few{recipe(R"({"nodes": [40, 60], "count": 2})"), recipe(R"({"nodes": 50})")};
  const std::vector many{recipe(R"({"nodes": [40, 60], "count": 5})"), recipe(R"({"nodes": 50})")};
  const auto first = generate_labelled(few, 7, {}, {.threads = 1});
  const auto second = generate_labelled(many, 7, {}, {.threads = 3});
  ASSERT_EQ(second.size(), 6);
  EXPECT_EQ(first[1].betweenness, second[1].betweenness);
  EXPECT_EQ(first[2].betweenness, exact_betweenness(second[5].graph));
  EXPECT_NE(fingerprint(first[0].graph), fingerprint(first[1].graph));
}

TEST(DataSet, UsesTheCacheAndReplacesADamagedEntry) {
  const ScratchFolder cache;
  const std::vector recipes{recipe(R"({"nodes": 30})")};
  const LabelledGraph fresh = std::move(generate_labelled(recipes, 1, cache.path())[0]);
  const std::string entry = fingerprint(fresh.graph) + ".labels";
  const std::string bytes = cache.read(entry);
  const std::size_t size = 30 * sizeof(double);
  cache.write(entry, bytes.substr(0, bytes.size() - size) + std::string(size, '\0'));
  EXPECT_EQ(generate_labelled(recipes, 1, cache.path())[0].betweenness, Scores(30, 0));
  cache.write(entry, bytes.substr(0, 40));
  EXPECT_EQ(generate_labelled(recipes, 1, cache.path())[0].betweenness, fresh.betweenness);
  EXPECT_EQ(cache.read(entry), bytes);
}

TEST(DataSet, ReadsBackWhatItWrote) {
  const ScratchFolder folder;
  const std::vector recipes{recipe(R"({"family": "kronecker", "nodes": 40, "degree": 3, "count": 11,
                                       "direction": "random", "lengths": "uniform"})")};
  write_data_set(folder.path(), recipes[0], 3, Labels::exact);
  const auto read = read_data_set(folder.path());
  const auto drawn = generate_labelled(recipes, 3, {});
  ASSERT_EQ(read.size(), 11);
  for (std::size_t item = 0; item < read.size(); ++item) {
    EXPECT_EQ(fingerprint(read[item].graph), fingerprint(drawn[item].graph));
    EXPECT_EQ(read[item].betweenness, drawn[item].betweenness);
  }

  write_data_set(folder.path(), recipe(R"({"nodes": 20, "count": 2})"), 3, Labels::none);
  EXPECT_EQ(read_data_set(folder.path()).size(), 2);
  EXPECT_FALSE(exists(folder / "0_score.txt"));
  remove(folder / "1.txt");
  EXPECT_TRUE(fails_with("1 of its 2", [&] { read_data_set(folder.path()); }));
  folder.write("data_set.json", R"({"version": 2})");
  EXPECT_TRUE(fails_with("reads up to 1", [&] { read_data_set(folder.path()); }));
}

TEST(DataSet, GivesRawScoresFromAnyLayout) {
  const ScratchFolder folder;
  folder.write("README", "Three stars and a ring");
  folder.write("a.txt", "0 1\n0 2\n0 3\n");
  folder.write("a_score.txt", "  0:\t1\n  1:\t0\n  2:\t0\n  3:\t0\n");
  folder.write("b.txt", "0 1\n0 2\n0 3\n");
  folder.write("b.bc", "0 3\n1 0\n2 0\n3 0\n");
  folder.write("c.csv", "source,target\nx,y\nx,z\nx,zz\n");
  folder.write("ring.txt", "0 1\n1 2\n2 3\n3 0\n");
  folder.write("ring.bc", "0 0.5\n1 0.5\n2 0.5\n3 0.5\n");
  const auto graphs = read_data_set(folder.path());
  ASSERT_EQ(graphs.size(), 4);
  for (int star = 0; star < 3; ++star) EXPECT_EQ(graphs[star].betweenness, Scores({3, 0, 0, 0}));
  EXPECT_EQ(graphs[3].name, "ring");
  EXPECT_EQ(graphs[3].betweenness, Scores(4, 0.5));
}

TEST(DataSet, RefusesFoldersThatAreNotOne) {
  const ScratchFolder folder;
  EXPECT_TRUE(fails_with("not a folder", [&] { read_data_set(folder / "absent"); }));
  EXPECT_TRUE(fails_with("no graphs", [&] { read_data_set(folder.path()); }));
  folder.write("a_score.txt", "0 0\n");
  EXPECT_TRUE(fails_with("no graph beside", [&] { read_data_set(folder.path()); }));
  EXPECT_TRUE(fails_with("other files",
                         [&] { write_data_set(folder.path(), recipe("{}"), 1, Labels::none); }));
}

}  // namespace
}  // namespace drbc::testing
