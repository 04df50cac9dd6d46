#include "model/tensor_file.h"

#include <fmt/ranges.h>
#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "data/settings.h"
#include "graph/error.h"

// A safetensors file is the header's size in 8 bytes, the header as JSON, and the tensors' bytes.

namespace drbc {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors is little-endian");

constexpr std::size_t kSizeBytes = 8;
constexpr std::string_view kMetadataKey = "__metadata__";

std::string_view bytes_of(const std::vector<float>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)};
}

/// Of our own metadata and the tensors, each in order of name.
std::string checksum(const TensorFile& file) {
  std::uint32_t sum = 0;
  const auto add = [&](std::string_view bytes) {
    if (!bytes.empty()) sum = libdeflate_crc32(sum, bytes.data(), bytes.size());
  };
  for (const auto& [key, text] : file.metadata) {
    if (key != "crc32" && !key.starts_with("format")) add(text);
  }
  for (const auto& [key, tensor] : file.tensors) add(bytes_of(tensor.values));
  return fmt::format("{:08x}", sum);
}

[[noreturn]] void fail_damaged(std::string_view name, std::string_view cause) {
  throw Error("{}: the file is damaged: {}", name, cause);
}

/// Takes the tensor's size off `unclaimed`, so that overlapping tensors cannot multiply the data.
StoredTensor read_tensor(const Json& entry, std::string_view data, std::size_t& unclaimed,
                         std::string_view name) {
  const auto [begin, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
  if (entry.at("dtype") != "F32") throw Error("{}: tensors must be 32-bit floats", name);
  if (begin > end || end > data.size() || end - begin > unclaimed) {
    fail_damaged(name, "it is shorter than its header says");
  }
  unclaimed -= end - begin;
  StoredTensor tensor{entry.at("shape"), std::vector<float>((end - begin) / sizeof(float))};
  double count = 1;
  for (const std::size_t extent : tensor.shape) count *= static_cast<double>(extent);
  if (count * sizeof(float) != static_cast<double>(end - begin)) {
    fail_damaged(name, "a tensor's shape does not match its size");
  }
  std::copy_n(data.data() + begin, end - begin, reinterpret_cast<char*>(tensor.values.data()));
  if (!std::ranges::all_of(tensor.values, [](float value) { return std::isfinite(value); })) {
    fail_damaged(name, "it holds a number that is not finite");
  }
  return tensor;
}

void check_format(const TensorFile& file, TensorFormat format) {
  const auto found = file.metadata.find("format");
  if (found == file.metadata.end() || found->second != format.name) {
    throw Error("{}: this is not a {} file", file.name, format.name);
  }
  if (file.text("format_version") != std::to_string(format.version)) {
    throw Error("{}: the file has format version {:?}, but this release reads version {}",
                file.name, file.text("format_version"), format.version);
  }
}

}  // namespace

const std::string& TensorFile::text(const std::string& key) const {
  if (!metadata.contains(key)) fail_damaged(name, fmt::format("its metadata lacks {:?}", key));
  return metadata.at(key);
}

const std::vector<float>& TensorFile::tensor(const std::string& key,
                                             const std::vector<std::size_t>& shape) const {
  const auto found = tensors.find(key);
  if (found == tensors.end() || found->second.shape != shape) {
    fail_damaged(name, fmt::format("it lacks a tensor {:?} of shape {}", key, shape));
  }
  return found->second.values;
}

std::string encode_tensor_file(const TensorFile& file, TensorFormat format) {
  Json header{{kMetadataKey, file.metadata}};
  header[kMetadataKey].update({{"format", format.name},
                               {"format_version", std::to_string(format.version)},
                               {"crc32", checksum(file)}});
  std::string data;
  for (const auto& [key, tensor] : file.tensors) {
    const std::size_t begin = data.size();
    data += bytes_of(tensor.values);
    header[key] = {
        {"dtype", "F32"}, {"shape", tensor.shape}, {"data_offsets", {begin, data.size()}}};
  }
  std::string text = header.dump();
  text.resize((text.size() + kSizeBytes - 1) / kSizeBytes * kSizeBytes, ' ');
  const auto size = std::bit_cast<std::array<char, kSizeBytes>>(std::uint64_t{text.size()});
  return std::string(size.begin(), size.end()) + text + data;
}

TensorFile decode_tensor_file(std::string_view bytes, const std::string& name,
                              TensorFormat format) {
  std::uint64_t header_size = 0;
  if (bytes.size() > kSizeBytes) std::memcpy(&header_size, bytes.data(), kSizeBytes);
  if (header_size == 0 || header_size > bytes.size() - kSizeBytes || bytes[kSizeBytes] != '{') {
    throw Error("{}: this is not a safetensors file, or it is cut off", name);
  }
  const Json header = parse_json(bytes.substr(kSizeBytes, header_size), name + " (damaged header)");
  const std::string_view data = bytes.substr(kSizeBytes + header_size);
  TensorFile file{.metadata = {}, .tensors = {}, .name = name};
  try {
    file.metadata = header.value(kMetadataKey, file.metadata);
    check_format(file, format);
    std::size_t unclaimed = data.size();
    for (const auto& [key, entry] : header.items()) {
      if (key != kMetadataKey) file.tensors[key] = read_tensor(entry, data, unclaimed, name);
    }
  } catch (const Json::exception&) {
    fail_damaged(name, "its header does not describe tensors");
  }
  // Whoever edits the tensors in another program leaves the checksum out.
  if (file.metadata.contains("crc32") && file.text("crc32") != checksum(file)) {
    fail_damaged(name, "its checksum does not match");
  }
  return file;
}

}  // namespace drbc
