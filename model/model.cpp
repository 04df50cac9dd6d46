#include "model/model.h"

#include "model/cpu_operations.h"
#include "model/cuda/network.h"

namespace drbc {

Model::Model(Architecture architecture, std::vector<float> parameters, std::string config)
    : architecture_(std::move(architecture)),
      layout_(architecture_),
      parameters_(std::move(parameters)),
      config_(std::move(config)) {
  for (const Linear& layer : layout_.layers) packed_.emplace_back(layer, parameters_);
}

Matrix Model::run(const NetworkInput& input, Stage stage, const Context& context) const {
  if (context.device != Device::cpu) return cuda_network().run(*this, input, stage);
  CpuOperations operations(packed_, input.aggregation, context);
  return forward(operations, architecture_, layout_, input.features, stage);
}

}  // namespace drbc
