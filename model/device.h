#pragma once

#include <future>

#include "graph/context.h"

namespace drbc {

/// Throws an `Error` that says why, if graphs cannot be ranked on the device.
void require_device(Device device);

/// Checks the device, and readies it in the background while the caller reads its graph. Work on
/// the device need not wait for the result.
[[nodiscard]] std::future<void> warm_up(Device device);

}  // namespace drbc
