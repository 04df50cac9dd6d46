#include <fmt/ranges.h>

#include <ranges>

#include "data/formats/input_file.h"
#include "data/output_file.h"
#include "data/resource.h"
#include "graph/error.h"
#include "model/model.h"
#include "model/tensor_file.h"

namespace drbc {

std::span<const Resource> shipped_models();

namespace {

constexpr TensorFormat kModelFormat{"drbc-model", 1};

Model decode_model(std::string_view bytes, const std::string& name) {
  const TensorFile file = decode_tensor_file(bytes, name, kModelFormat);
  Architecture architecture =
      read_architecture(Settings(std::string_view(file.text("architecture")), name));
  const Layout layout(architecture);
  std::vector<float> parameters;
  for (const Linear& layer : layout.layers) {
    for (const auto* values : {&file.tensor(layer.name + ".weight", {layer.outputs, layer.inputs}),
                               &file.tensor(layer.name + ".bias", {layer.outputs})}) {
      parameters.insert(parameters.end(), values->begin(), values->end());
    }
  }
  return {std::move(architecture), std::move(parameters), file.text("config")};
}

}  // namespace

Model load_model(const std::string& name_or_path) {
  if (const auto shipped = find_resource(shipped_models(), name_or_path)) {
    return decode_model(*shipped, name_or_path);
  }
  if (!std::filesystem::exists(name_or_path)) {
    throw Error("{}: no such file, and the shipped models are {}", name_or_path,
                fmt::join(shipped_models() | std::views::transform(&Resource::name), ", "));
  }
  return decode_model(read_file(name_or_path), name_or_path);
}

void save_model(const Model& model, const std::filesystem::path& path) {
  TensorFile file{
      .metadata = {{"architecture", model.architecture().json}, {"config", model.config()}},
      .tensors = {}};
  const float* const values = model.parameters().data();
  for (const Linear& layer : model.layout().layers) {
    file.tensors[layer.name + ".weight"] = {{layer.outputs, layer.inputs},
                                            {values + layer.offset, values + layer.bias_offset()}};
    file.tensors[layer.name + ".bias"] = {{layer.outputs},
                                          {values + layer.bias_offset(), values + layer.end()}};
  }
  write_file(path, encode_tensor_file(file, kModelFormat));
}

}  // namespace drbc
