#include "graph/thread.h"

#include <system_error>
#include <utility>

namespace drbc {

Thread::Thread(std::function<void()> work) : work_(std::move(work)) {
  sched_getaffinity(0, sizeof(allowed_), &allowed_);
  cpu_set_t elsewhere = allowed_;
  CPU_CLR(sched_getcpu(), &elsewhere);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setaffinity_np(&attributes, sizeof(elsewhere), &elsewhere);
  // There may be no other core, or no permission to choose one.
  const bool is_placed =
      CPU_COUNT(&elsewhere) > 0 && pthread_create(&handle_, &attributes, start, this) == 0;
  pthread_attr_destroy(&attributes);
  if (const int error = is_placed ? 0 : pthread_create(&handle_, nullptr, start, this)) {
    throw std::system_error(error, std::generic_category(), "cannot start a thread");
  }
}

Thread::~Thread() { pthread_join(handle_, nullptr); }

void* Thread::start(void* self) {
  const auto& thread = *static_cast<Thread*>(self);
  sched_setaffinity(0, sizeof(thread.allowed_), &thread.allowed_);
  thread.work_();
  return nullptr;
}

}  // namespace drbc
