#pragma once

#include <nanobind/nanobind.h>

#include <functional>
#include <optional>
#include <string>

#include "graph/context.h"

namespace drbc::python {

namespace nb = nanobind;

/// How one call from Python runs.
struct Job {
  std::optional<int> threads;
  std::string device;
  /// Each is None or takes a string: the text of the progress bar, and a note.
  nb::object draw;
  nb::object note;

  /// Runs `work` without the GIL. An exception from a signal handler, such as KeyboardInterrupt,
  /// stops it and is raised here.
  void run(const std::function<void(const Context&)>& work) const;
};

/// A Python string that keeps bytes that are not UTF-8, as file names do.
nb::object to_text(std::string_view bytes);

}  // namespace drbc::python
