#pragma once

#include <gtest/gtest.h>

#include <string>

#include "graph/context.h"
#include "graph/error.h"
#include "model/device.h"
#include "model/torch_module.h"

namespace drbc::testing {

/// A fixture whose tests run on each device, and skip on one that is missing.
class OnEachDevice : public ::testing::TestWithParam<Device> {
 protected:
  void SetUp() override {
    try {
      if (GetParam() != Device::cpu) check();
    } catch (const Error& error) {
      GTEST_SKIP() << error.what();
    }
  }

  virtual void check() const { require_device(GetParam()); }

  [[nodiscard]] static Context on_device() { return {.device = GetParam()}; }
};

/// For tests that also need LibTorch on the device.
class OnEachTrainingDevice : public OnEachDevice {
  void check() const override { torch_module().check_device(GetParam()); }
};

inline std::string device_name(const ::testing::TestParamInfo<Device>& info) {
  return info.param == Device::cpu ? "cpu" : "cuda";
}

}  // namespace drbc::testing

#define DRBC_TEST_ON_EACH_DEVICE(Suite) \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::Values(Device::cpu, Device::cuda), device_name)
