#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "graph/error.h"

namespace drbc::testing {

/// Succeeds if `action` throws an `Error` whose message holds `words`.
template <class Action>
::testing::AssertionResult fails_with(std::string_view words, const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    if (std::string_view(error.what()).find(words) != std::string_view::npos) {
      return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << "the message was: " << error.what();
  }
  return ::testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace drbc::testing
