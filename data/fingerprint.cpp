#include "data/fingerprint.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstdint>

#include "graph/random.h"

namespace drbc {

std::string fingerprint(std::string_view bytes) {
  std::uint64_t hash = bytes.size();
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(hash)) {
    std::array<char, sizeof(hash)> word{};
    bytes.copy(word.data(), word.size(), at);
    hash = Random(hash ^ std::bit_cast<std::uint64_t>(word))();
  }
  return fmt::format("{:016x}", hash);
}

std::string fingerprint(const Graph& graph) {
  const Adjacency& rows = graph.out();
  return fingerprint(
      fmt::format("{} {} {} {}", graph.directed(), fingerprint(bytes_of(rows.offsets)),
                  fingerprint(bytes_of(rows.targets)), fingerprint(bytes_of(rows.lengths))));
}

}  // namespace drbc
