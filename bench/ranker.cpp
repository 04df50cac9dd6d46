// Prints the seconds that the C++ library takes to score a graph, for bench/survey.py:
// drbc_ranker EDGES METHOD MODEL THREADS, where EDGES holds pairs of 32-bit node numbers.
#include <drbc/drbc.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>

#include "bench/stopwatch.h"

int main(int count, char** arguments) {
  if (count != 5) return 2;
  const auto bytes = static_cast<std::streamsize>(std::filesystem::file_size(arguments[1]));
  std::vector<drbc::NodePair> edges(bytes / sizeof(drbc::NodePair));
  std::ifstream(arguments[1], std::ios::binary).read(reinterpret_cast<char*>(edges.data()), bytes);
  std::uint32_t last = 0;
  for (const auto& [source, target] : edges) last = std::max({last, source, target});

  const drbc::Ranker ranker({.method = arguments[2], .model = arguments[3]});
  const drbc::RunOptions run{.threads = std::stoi(arguments[4])};
  std::vector<double> times;
  // A quick call is repeated, as its first run is mostly warming up.
  while (times.empty() || (times.front() < 0.02 && times.size() < 5)) {
    times.push_back(
        drbc::seconds([&] { static_cast<void>(ranker.scores({last + 1, edges}, run)); }));
  }
  std::printf("%g\n", std::ranges::min(times));
}
