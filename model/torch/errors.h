#pragma once

#include <c10/util/Exception.h>

#include "graph/error.h"

namespace drbc {

/// Runs `action`, and turns LibTorch's exceptions into ours, without their stack traces.
template <class Action>
auto translate_errors(const Action& action) {
  try {
    return action();
  } catch (const c10::OutOfMemoryError&) {
    throw Error("the GPU is out of memory; use a smaller batch or graph, or --device cpu");
  } catch (const c10::Error& error) {
    throw Error("LibTorch failed: {}", error.what_without_backtrace());
  }
}

}  // namespace drbc
