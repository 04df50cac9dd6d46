#include "model/device.h"

#include "centrality/cuda/engine.h"

namespace drbc {

void require_device(Device device) {
  if (device == Device::cuda) cuda_engine().check();
}

std::future<void> warm_up(Device device) {
  require_device(device);
  if (device == Device::cpu) return {};
  return std::async(std::launch::async, cuda_engine().warm_up);
}

}  // namespace drbc
