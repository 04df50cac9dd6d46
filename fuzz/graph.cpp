// Any bytes must give a graph or an `Error`. DRBC_FUZZ_FORMAT keeps a run to one format's reader;
// without it the format is told from the bytes.

#include <array>
#include <cstdint>
#include <cstdlib>

#include "data/formats/read_graph.h"
#include "graph/error.h"

namespace {

void check(const drbc::NamedGraph& read) {
  if (read.names.size() != read.graph.node_count()) std::abort();
  if (drbc::describe(read).find_first_of("\n\x1b") != std::string::npos) std::abort();
  for (drbc::Node node = 0; node < std::min<drbc::Node>(read.names.size(), 100); ++node) {
    if (read.names.find(read.names.name(node)) != node) std::abort();
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer sets the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::array<drbc::ReadOptions, 5> kOptions = {{
      {},
      {.length = "weight"},
      {.direction = drbc::Direction::directed, .strength = "3"},
      {.length = "1", .source = "target", .target = "3"},
      {.header = true, .separator = ";"},
  }};
  static constexpr std::array kFiles = {"in", "in.graph", "in.sif", "in.mtx"};

  // The size picks the options, so that sample files serve as seeds unchanged.
  const char* format = std::getenv("DRBC_FUZZ_FORMAT");
  const bool takes_all_options = format == nullptr || std::string_view(format) == "edgelist";
  drbc::ReadOptions options = kOptions[size % (takes_all_options ? kOptions.size() : 3)];
  if (format != nullptr) options.format = format;
  try {
    const drbc::TextFile file(kFiles[size % kFiles.size()],
                              {reinterpret_cast<const char*>(data), size});
    check(drbc::read_graph(file, options, {.threads = 1}));
  } catch (const drbc::Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer.
  }
  return 0;
}
