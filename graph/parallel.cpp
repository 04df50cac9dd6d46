#include "graph/parallel.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>

#include "graph/thread.h"

namespace drbc {

void parallel_for(std::size_t count, const Context& context,
                  const std::function<void(std::size_t, int)>& body) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto work = [&](int worker) {
    try {
      while (!failed) {
        context.check_stop();
        const std::size_t item = next++;
        if (item >= count) return;
        body(item, worker);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  {
    const auto workers = static_cast<int>(std::min<std::size_t>(context.threads, count));
    std::deque<Thread> others;
    for (int worker = 1; worker < workers; ++worker)
      others.emplace_back([&, worker] { work(worker); });
    work(0);
  }
  if (failure) std::rethrow_exception(failure);
}

void parallel_for_ordered(std::size_t count, const Context& context,
                          const std::function<void(std::size_t, int)>& body,
                          const std::function<void(std::size_t, int)>& commit) {
  std::mutex mutex;
  std::condition_variable turn_changed;
  std::size_t turn = 0;
  bool abandoned = false;
  parallel_for(count, context, [&](std::size_t item, int worker) {
    try {
      body(item, worker);
      std::unique_lock lock(mutex);
      turn_changed.wait(lock, [&] { return turn == item || abandoned; });
      if (abandoned) return;
      commit(item, worker);
      ++turn;
    } catch (...) {
      const std::scoped_lock lock(mutex);
      abandoned = true;
      turn_changed.notify_all();
      throw;
    }
    turn_changed.notify_all();
  });
}

}  // namespace drbc
