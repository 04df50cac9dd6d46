#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace drbc {

/// Bad input or a failed job. The message is written for the user.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// A fault at a 1-based line of a file.
class InputError : public Error {
 public:
  InputError(std::string_view file, std::size_t line, std::string_view cause)
      : Error("{}:{}: {}", file, line, cause) {}
};

/// Options that are out of range or that contradict each other.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// The caller asked a job to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("interrupted") {}
};

}  // namespace drbc
