#pragma once

#include <gtest/gtest.h>
#include <hwy/highway.h>

namespace drbc::testing {

/// Runs `check` once with each vector target that this processor has.
template <class Check>
void on_each_vector_target(const Check& check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace drbc::testing
