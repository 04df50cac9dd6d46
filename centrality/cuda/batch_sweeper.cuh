#pragma once

#include <thrust/iterator/counting_iterator.h>

#include <algorithm>
#include <cub/device/device_select.cuh>
#include <optional>
#include <vector>

#include "centrality/cuda/engine.h"
#include "centrality/cuda/level_kernels.cuh"

namespace drbc::cuda {

/// A block on the GPU, as one direction of search sees it.
class DeviceBlock {
 public:
  DeviceBlock(const Block& block, const Adjacency& rows) : weights_(block.weights), along_(rows) {
    const Graph& graph = block.graph;
    if (graph.directed()) against_.emplace(&rows == &graph.out() ? graph.in() : graph.out());
  }

  [[nodiscard]] const double* weights() const { return weights_.data(); }
  [[nodiscard]] SplitRowsView successors() const { return along_.view(); }
  [[nodiscard]] SplitRowsView predecessors() const {
    return (against_ ? *against_ : along_).view();
  }

 private:
  Array<double> weights_;
  SplitRows along_;
  std::optional<SplitRows> against_;
};

struct IsDue {
  Forward step;
  unsigned level;

  __device__ bool operator()(Node node) const {
    return step.due[node] == level && !step.finished[node];
  }
};

/// Runs batches of up to `slices` slices, level by level. Throws `OutOfMemory` only before it has
/// tallied any of a batch.
template <class Real>
class BatchSweeper {
 public:
  BatchSweeper(const CudaSweeps& sweeps, const DeviceBlock& block, unsigned slices)
      : block_(block),
        depths_(sweeps.block.depths),
        node_count_(sweeps.rows.node_count()),
        row_count_(node_count_ + sweeps.rows.targets.size() / kWindow),
        memory_(sweeps.memory),
        values_(take<Real>(row_count_ * slices * kWarp)),
        masks_(take<Mask>(2 * row_count_ * kWarp)),
        seen_(take<Mask>(std::size_t{node_count_} * kWarp)),
        due_(take<unsigned>(node_count_)),
        finished_(take<bool>(node_count_)),
        lanes_(slices * kWarp) {
    std::size_t bytes = 0;
    select_due(nullptr, bytes, 0, nullptr);
    selection_scratch_ = Array<std::byte>(bytes);
  }

  /// Returns a bit for each slice that overflowed and was left out.
  template <class Tally>
  unsigned run(std::span<const Source> sources, const Tally& tally, const Context& context) {
    search(sources, context);
    const Backward<Tally> step{block_.weights(), overflowed_.front(), tally};
    masks_.zero();
    for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) {
      pull_level(*level, block_.successors(), step);
    }
    return step.overflowed;
  }

 private:
  /// Room for the nodes of some levels. How much a search needs shows only as it runs.
  struct Page {
    Array<Node> nodes;
    Array<Mask> arrivals;
  };
  static constexpr std::size_t kNodeCountsPerPage = 4;

  template <class T>
  Array<T> take(std::size_t size) {
    if (size * sizeof(T) > memory_) throw OutOfMemory();
    memory_ -= size * sizeof(T);
    return Array<T>(size);
  }

  [[nodiscard]] Forward forward() const {
    return {block_.successors(), seen_.data(), due_.data(), finished_.data(), overflowed_.data()};
  }

  void select_due(void* scratch, std::size_t& bytes, unsigned level, Node* nodes) const {
    check(cub::DeviceSelect::If(scratch, bytes, thrust::counting_iterator<Node>(0), nodes,
                                selected_.data(), node_count_, IsDue{forward(), level}));
  }

  /// Returns the level on which the last source starts.
  unsigned load_lanes(std::span<const Source> sources) {
    Node deepest = 0;
    for (const Source& source : sources) deepest = std::max(deepest, depths_[source.node]);
    std::vector<Lane> lanes;
    for (const Source& source : sources) {
      lanes.push_back(
          {source.node, 1 + deepest - depths_[source.node], source.uncertainty, source.weight});
    }
    copy(lanes.data(), lanes.size(), lanes_.data());
    return std::ranges::max(lanes, {}, &Lane::first_level).first_level;
  }

  Level<Real> form_level(unsigned number, unsigned lane_count) {
    const std::size_t capacity = kNodeCountsPerPage * node_count_;
    if (page_used_ + node_count_ > capacity) ++page_, page_used_ = 0;
    if (page_ == pages_.size())
      pages_.push_back({take<Node>(capacity), take<Mask>(capacity * kWarp)});
    Node* const nodes = pages_[page_].nodes.data() + page_used_;
    Mask* const arrivals = pages_[page_].arrivals.data() + page_used_ * kWarp;
    std::size_t bytes = selection_scratch_.size();
    select_due(selection_scratch_.data(), bytes, number, nodes);
    const Node size = selected_.front();
    page_used_ += size;
    return {number,          nodes,      arrivals,       size,
            lanes_.data(),   lane_count, values_.data(), masks_of(number + 1),
            masks_of(number)};
  }

  [[nodiscard]] Mask* masks_of(unsigned level) const {
    return masks_.data() + level % 2 * row_count_ * kWarp;
  }

  template <class Step>
  void pull_level(const Level<Real>& level, const SplitRowsView& rows, const Step& step) const {
    launch(pull_pieces<Real, Step>, std::size_t{rows.piece_count} * kWarp, kLevelBlock, level, rows,
           step, masks_of(level.number + 1));
    launch(pull_nodes<Real, Step>, std::size_t{level.size} * kWarp, kLevelBlock, level, rows, step);
  }

  void search(std::span<const Source> sources, const Context& context) {
    constexpr unsigned kSourceBlock = 256;
    const unsigned last_start = load_lanes(sources);
    masks_.zero();
    seen_.zero();
    due_.zero();
    finished_.zero();
    overflowed_.zero();
    levels_.clear();
    page_ = page_used_ = 0;
    const Forward step = forward();
    for (unsigned number = 1;; ++number) {
      context.check_stop();
      const Level<Real> level = form_level(number, sources.size());
      if (level.size > 0) {
        levels_.push_back(level);
        pull_level(level, block_.predecessors(), step);
        launch(wake_pieces<Real>, std::size_t{step.successors.piece_count} * kWarp, kLevelBlock,
               level, step);
      }
      if (number <= last_start) {
        launch(start_sources<Real>, sources.size() * kSourceBlock, kSourceBlock, level, step);
      } else if (level.size == 0) {
        return;
      }
    }
  }

  const DeviceBlock& block_;
  std::span<const Node> depths_;
  Node node_count_;
  /// Of nodes and windows.
  std::size_t row_count_;
  std::size_t memory_;

  Array<Real> values_;
  Array<Mask> masks_;
  Array<Mask> seen_;
  Array<unsigned> due_;
  Array<bool> finished_;
  Array<Lane> lanes_;
  Array<unsigned> overflowed_{1};
  Array<Node> selected_{1};
  Array<std::byte> selection_scratch_;

  std::vector<Level<Real>> levels_;
  std::vector<Page> pages_;
  std::size_t page_ = 0;
  std::size_t page_used_ = 0;
};

}  // namespace drbc::cuda
