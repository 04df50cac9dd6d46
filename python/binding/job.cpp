#include "python/binding/job.h"

#include <atomic>
#include <chrono>
#include <thread>

#include "graph/error.h"
#include "graph/progress_bar.h"

namespace drbc::python {
namespace {

/// Lets Python run its signal handlers now and then, which it does only on the calling thread.
class SignalWatch {
 public:
  bool should_stop() {
    if (!stopped_ && std::this_thread::get_id() == caller_ && Clock::now() >= next_look_) {
      const nb::gil_scoped_acquire gil;
      if (PyErr_CheckSignals() != 0) raised_.emplace();
      stopped_ = raised_.has_value();
      next_look_ = Clock::now() + kInterval;
    }
    return stopped_;
  }

  void raise_if_stopped() const {
    if (raised_) throw nb::python_error(*raised_);
  }

 private:
  using Clock = std::chrono::steady_clock;
  /// Taking the GIL from a busy thread costs 5 ms.
  static constexpr std::chrono::milliseconds kInterval{100};

  std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point next_look_ = Clock::now() + kInterval;
  std::atomic<bool> stopped_ = false;
  std::optional<nb::python_error> raised_;
};

void call(const nb::object& function, std::string_view text) {
  const nb::gil_scoped_acquire gil;
  function(to_text(text));
}

}  // namespace

void Job::run(const std::function<void(const Context&)>& work) const {
  SignalWatch signals;
  ProgressBar bar([this](std::string_view text) { call(draw, text); });
  Context context{.threads = threads ? checked_threads(*threads) : available_cores(),
                  .device = parse_device(device),
                  .should_stop = [&] { return signals.should_stop(); }};
  if (!draw.is_none())
    context.on_progress = [&](const Progress& progress) { bar.update(progress); };
  if (!note.is_none()) {
    context.on_note = [&](std::string_view text) {
      bar.erase();
      call(note, text);
    };
  }
  try {
    const nb::gil_scoped_release without_gil;
    work(context);
  } catch (...) {
    bar.erase();
    signals.raise_if_stopped();
    throw;
  }
  bar.erase();
  signals.raise_if_stopped();
}

nb::object to_text(std::string_view bytes) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is passed.
  PyObject* text = PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "surrogateescape");
  if (text == nullptr) throw nb::python_error();
  return nb::steal(text);
}

}  // namespace drbc::python
