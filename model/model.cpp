#include "model/model.h"

#include "model/cpu_operations.h"
#include "model/torch_module.h"

namespace drbc {

Model::Model(Architecture architecture, std::vector<float> parameters, std::string config)
    : architecture_(std::move(architecture)),
      layout_(architecture_),
      parameters_(std::move(parameters)),
      config_(std::move(config)) {
  for (const Linear& layer : layout_.layers) packed_.emplace_back(layer, parameters_);
}

Matrix Model::run(const NetworkInput& input, Stage stage, const Context& context) const {
  if (context.device != Device::cpu) return torch_module().run(*this, input, stage, context.device);
  CpuOperations operations(packed_, input.aggregation, context);
  return forward(operations, architecture_, layout_, input.features, stage);
}

}  // namespace drbc
