#include "centrality/probing.h"

#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "centrality/alignment.h"
#include "centrality/cuda/engine.h"
#include "centrality/sweeper.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

/// Adds up the moments of batches in their order, whichever ends first, so that the bits do not
/// depend on the threads and no thread waits for another.
class OrderedSum {
 public:
  explicit OrderedSum(Moments& total) : total_(total) {}

  Moments take_empty() {
    std::unique_lock lock(mutex_);
    if (spares_.empty()) {
      lock.unlock();
      return Moments(total_.node_count());
    }
    Moments empty = std::move(spares_.back());
    spares_.pop_back();
    return empty;
  }

  void add(std::size_t batch, Moments moments) {
    const std::scoped_lock lock(mutex_);
    early_.emplace(batch, std::move(moments));
    for (; early_.contains(added_); ++added_) {
      total_.absorb(spares_.emplace_back(std::move(early_.extract(added_).mapped())));
    }
  }

 private:
  Moments& total_;
  std::mutex mutex_;
  std::map<std::size_t, Moments> early_;
  std::vector<Moments> spares_;
  std::size_t added_ = 0;
};

void add_on_cpu(std::span<const Sweep> batches, Moments& total, const Context& context) {
  const Context team = fit_sweepers_in_memory(batches.front().block, context);
  std::vector<std::unique_ptr<Sweeper>> sweepers(team.threads);
  OrderedSum sum(total);
  parallel_for(batches.size(), team, [&](std::size_t batch, int worker) {
    if (worker == 0) context.report({"probes", batch, batches.size()});
    if (!sweepers[worker]) sweepers[worker] = make_sweeper();
    Moments moments = sum.take_empty();
    sweepers[worker]->add_moments(batches[batch], moments, context);
    sum.add(batch, std::move(moments));
  });
  context.report({"probes", batches.size(), batches.size()});
}

}  // namespace

Moments measure_probes(const Block& block, const Probes& probes, const Context& context) {
  Moments total(block.graph.node_count());
  const std::optional<Hierarchy> hierarchy = build_hierarchy(block, probes.size(), context);
  const bool uses_lanes = !hierarchy && probes_suit_lanes(block);
  Probes aligned = probes;
  std::vector<Sweep> batches;
  const auto plan = [&](Heading heading, std::span<Source> sources) {
    const Sweep sweep{block, hierarchy ? &*hierarchy : nullptr, heading, sources};
    if (!sources.empty() && uses_lanes && suits_cuda(block, context)) {
      for (const auto left_over :
           cuda_engine().add_moments({block, sweep.ways().out, sources}, total, context)) {
        batches.push_back({block, nullptr, heading, left_over});
      }
      return;
    }
    if (uses_lanes) align_sources(sweep.ways(), sources, context);
    for (std::size_t first = 0; first < sources.size(); first += kProbeBatch) {
      batches.push_back(sweep.part(first, kProbeBatch));
    }
  };
  plan(Heading::along_arcs, aligned.forward);
  plan(Heading::against_arcs, aligned.backward);
  if (!batches.empty()) add_on_cpu(batches, total, context);
  return total;
}

}  // namespace drbc
