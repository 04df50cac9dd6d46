#include "data/exact_run.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>

#include "data/exact_checkpoint.h"
#include "data/fingerprint.h"
#include "graph/error.h"
#include "graph/progress_bar.h"

namespace drbc {
namespace {

using Clock = std::chrono::steady_clock;

/// A short stretch may have been unusually cheap.
constexpr double kFastestGrowth = 4;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Notes the expected time once, as soon as the job's own pace is known. The pace is taken from the
/// first report on, which leaves out the cost of starting.
class Forecast {
 public:
  Forecast(const ExactJob& job, const Context& context) : job_(job), context_(context) {}

  void observe(std::size_t done) {
    if (noted_) return;
    if (reports_++ == 0) {
      first_ = done;
      start_ = Clock::now();
    }
    const double elapsed = seconds_since(start_);
    if (elapsed < kLeastSeconds || reports_ < kFewestReports || done == first_) return;
    noted_ = true;
    const double left = elapsed * job_.work(done, job_.batch_count()) / job_.work(first_, done);
    if (left >= 1) context_.note("Expected time: about " + format_duration(elapsed + left));
  }

 private:
  static constexpr double kLeastSeconds = 0.5;
  static constexpr int kFewestReports = 3;

  const ExactJob& job_;
  const Context& context_;
  std::size_t first_ = 0;
  Clock::time_point start_;
  int reports_ = 0;
  bool noted_ = false;
};

void check_same_job(const Graph& graph, const Team& team, Device device) {
  if (team.share().count == 1) return;
  const std::size_t own = std::hash<std::string>{}(fingerprint(graph)) + static_cast<int>(device);
  std::size_t leaders = own;
  team.broadcast(leaders);
  if (own != leaders) {
    throw Error("rank {} has another graph or device than rank 0", team.share().index);
  }
}

}  // namespace

std::vector<double> exact_run(const Graph& graph, const ExactRunOptions& options,
                              const Context& context) {
  const Team& team = *options.team;
  check_same_job(graph, team, context.device);
  Decomposition parts = decompose(graph, context);
  const ExactJob job(parts.blocks, context);
  const std::size_t total = job.batch_count();
  Buffer<FixedSum> totals(graph.node_count());

  std::optional<ExactCheckpoint> checkpoint;
  if (team.leads() && !options.checkpoint.empty()) {
    checkpoint.emplace(options.checkpoint, graph, job, context.device);
  }
  std::size_t done = checkpoint ? std::min(checkpoint->load(totals), total) : 0;
  if (done > 0) {
    context.note(fmt::format("Going on from {}, {:.1f}% done", options.checkpoint.string(),
                             100 * job.work(0, done) / job.work(0, total)));
  }
  team.broadcast(done);

  Forecast forecast(job, context);
  Context watched = context;
  watched.on_progress = [&](const Progress& progress) {
    forecast.observe(progress.done);
    context.report(progress);
  };
  // With a checkpoint the job runs in stretches, each sized by the pace of the last. A whole number
  // of rounds keeps every thread of every rank busy to the end.
  const std::size_t round = team.share().count * ExactJob::batches_at_once(context);
  for (double rounds = 1; done < total;) {
    const Clock::time_point start = Clock::now();
    std::size_t end =
        checkpoint ? std::min(total, done + static_cast<std::size_t>(rounds) * round) : total;
    team.broadcast(end);
    job.run(done, end, totals, watched, team.share());
    team.collect(totals);
    done = end;
    const double growth = std::min(options.checkpoint_every / seconds_since(start), kFastestGrowth);
    rounds = std::max(1.0, rounds * growth);
    if (checkpoint) checkpoint->save(done, totals);
  }
  if (!team.leads()) return {};
  for (const Node node : graph.nodes()) parts.separated[node] += totals[node].value();
  return std::move(parts.separated);
}

}  // namespace drbc
