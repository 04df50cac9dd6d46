// Any bytes must give a finite score for each node, or an `Error`.

#include "data/formats/scores.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "graph/error.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer sets the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const drbc::TextFile file("in", {reinterpret_cast<const char*>(data), size});
    const std::vector<double> scores = drbc::read_scores(file, drbc::NodeNames::numbered(2));
    if (!std::ranges::all_of(scores, [](double score) { return std::isfinite(score); })) {
      std::abort();
    }
  } catch (const drbc::Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer.
  }
  return 0;
}
