#include "data/exact_checkpoint.h"

#include <cstdint>
#include <cstring>

#include "data/fingerprint.h"
#include "data/formats/input_file.h"
#include "data/output_file.h"
#include "graph/error.h"

// The file is the header's lines, the number of batches done, each node's total, and a fingerprint
// of all that. Numbers are little-endian.

namespace drbc {
namespace {

constexpr std::string_view kSignature = "drbc exact checkpoint\n";
constexpr std::string_view kVersion = "version 1\n";
constexpr std::size_t kFingerprintSize = 16;

}  // namespace

ExactCheckpoint::ExactCheckpoint(std::filesystem::path path, const Graph& graph,
                                 const ExactJob& job, Device device)
    : path_(std::move(path)),
      header_{{std::string(kVersion), "is not of version 1, the only one that this drbc reads"},
              {fmt::format("graph {}\n", fingerprint(graph)),
               "was made from another graph, or with other options for reading it"},
              // The devices round differently, so a mix would match neither.
              {fmt::format("device {}\n", device == Device::cpu ? "cpu" : "cuda"),
               "was made with another --device"},
              {fmt::format("order {}\n", fingerprint(bytes_of(job.source_order()))),
               "was made by a drbc that orders the work differently"}} {}

std::size_t ExactCheckpoint::load(std::span<FixedSum> totals) const {
  if (!exists(path_)) return 0;
  const auto refusal = [&](std::string_view cause) {
    return Error("the checkpoint {} {}; remove it, or choose another path", path_.string(), cause);
  };
  const std::string file = read_file(path_);
  // `mktemp` and `touch` leave an empty file, which holds nothing to lose.
  if (file.empty()) return 0;
  if (!file.starts_with(kSignature)) throw refusal("is some other kind of file");
  std::string_view rest = std::string_view(file).substr(0, file.size() - kFingerprintSize);
  if (rest.size() < kSignature.size() || !file.ends_with(fingerprint(rest))) {
    throw refusal("is damaged");
  }
  rest.remove_prefix(kSignature.size());
  for (const auto& [text, mismatch] : header_) {
    if (!rest.starts_with(text)) throw refusal(mismatch);
    rest.remove_prefix(text.size());
  }
  std::uint64_t done = 0;
  if (rest.size() != sizeof(done) + totals.size_bytes()) throw refusal("is damaged");
  std::memcpy(&done, rest.data(), sizeof(done));
  std::memcpy(totals.data(), rest.data() + sizeof(done), totals.size_bytes());
  return done;
}

void ExactCheckpoint::save(std::size_t done, std::span<const FixedSum> totals) const {
  std::string file(kSignature);
  for (const Line& line : header_) file += line.text;
  const std::uint64_t count = done;
  file.append(bytes_of(std::span(&count, 1))).append(bytes_of(totals));
  write_file(path_, file += fingerprint(file));
}

}  // namespace drbc
