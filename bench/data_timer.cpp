// Times one call into data/, without the start of a process, for readers.py and generators.py.
// Prints the seconds of the fastest run and the process's peak memory, in bytes, after the first.

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

#include "bench/stopwatch.h"
#include "data/formats/edge_list_writer.h"
#include "data/formats/read_graph.h"
#include "data/formats/scores.h"
#include "data/generators/generate.h"
#include "data/output_file.h"
#include "graph/error.h"

namespace drbc {
namespace {

/// Unlike getrusage, this leaves out the process that started ours.
std::size_t peak_bytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  std::size_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes << 10;
}

void measure(const std::function<void()>& job, double most_runs = 20) {
  double fastest = seconds(job);
  const std::size_t peak = peak_bytes();
  const double runs = std::min(1 + 0.3 / fastest, most_runs);
  for (int run = 2; run <= runs; ++run) fastest = std::min(fastest, seconds(job));
  fmt::print("{} {}\n", fastest, peak);
}

void time_job(const std::vector<std::string>& words) {
  const Context context{.threads = std::stoi(words.at(1))};
  const std::string& job = words.at(2);
  const std::string& input = words.at(3);
  if (job == "generate") {
    Settings settings(std::string_view(input), "recipe");
    const GraphRecipe recipe = read_recipe(settings);
    return measure([&] { generate(recipe, kDefaultSeed, context); });
  }
  if (job == "read") {
    const ReadOptions options{.length = words.size() > 4 ? words[4] : ""};
    const auto read = [&] { read_graph(input, options, context); };
    return input == "-" ? measure(read, 1) : measure(read);
  }
  const NamedGraph read = read_graph(input, {}, context);
  if (job == "scores") return measure([&] { read_scores(words.at(4), read.names); });
  if (job != "write") throw UsageError("there is no job {}", job);
  measure([&] { write_file(words.at(4), format_edge_list(read.graph), Flush::with_folder); });
}

}  // namespace
}  // namespace drbc

int main(int count, char** words) try {
  drbc::time_job({words, words + count});
} catch (const std::exception& error) {
  std::fprintf(stderr,
               "%s\nusage: drbc_data_timer THREADS generate RECIPE | read GRAPH [LENGTH] | "
               "scores GRAPH SCORES | write GRAPH OUTPUT\n",
               error.what());
  return 1;
}
