#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace drbc {

struct StoredTensor {
  std::vector<std::size_t> shape;
  std::vector<float> values;
};

/// One of our kinds of safetensors file, and the newest version of it.
struct TensorFormat {
  std::string_view name;
  int version;
};

/// The contents of a safetensors file of 32-bit floats.
struct TensorFile {
  std::map<std::string, std::string> metadata;
  std::map<std::string, StoredTensor> tensors;
  /// What errors call the file.
  std::string name = {};

  /// These throw an `Error` for an entry that is missing or of another shape.
  [[nodiscard]] const std::string& text(const std::string& key) const;
  [[nodiscard]] const std::vector<float>& tensor(const std::string& key,
                                                 const std::vector<std::size_t>& shape) const;
};

/// Adds the format, its version and a checksum to the metadata.
std::string encode_tensor_file(const TensorFile& file, TensorFormat format);

/// Throws an `Error` for damage, another format or a later version.
TensorFile decode_tensor_file(std::string_view bytes, const std::string& name, TensorFormat format);

}  // namespace drbc
