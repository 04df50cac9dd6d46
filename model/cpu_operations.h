#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "graph/parallel.h"
#include "model/kernels.h"
#include "model/matrix.h"

namespace drbc {

/// The operations of `network.h` without gradients. Rows go through a whole round a few dozen at a
/// time, so gate activations stay in the cache and never exist for the whole graph.
class CpuOperations {
 public:
  using Table = Matrix;
  using Rows = kernels::Rows;

  class Tile {
   public:
    explicit Tile(const CpuOperations& operations) : operations_(operations) {}

    /// Moves on to other rows. All `Rows` of the earlier ones become invalid.
    void move_to(Node begin, Node end) {
      begin_ = begin;
      count_ = end - begin;
      scratch_used_ = 0;
    }

    [[nodiscard]] Rows read(const Table& table) const {
      return {table.row(begin_).data(), count_, table.columns};
    }
    void write(Table& table, Rows rows) const {
      std::copy_n(rows.data, rows.size(), table.row(begin_).data());
    }

    Rows aggregate(const Table& table) {
      return produce(table.columns, [&](float* out) {
        kernels::aggregate(operations_.aggregation_,
                           {table.values.data(), table.rows, table.columns}, begin_,
                           begin_ + count_, out);
      });
    }
    Rows linear(Rows rows, LayerId id) {
      const kernels::PackedLinear& layer = operations_.layers_[id];
      return produce(layer.biases.size(), [&](float* out) { kernels::linear(rows, layer, out); });
    }
    Rows gru(Rows message, Rows state, const Layout::Round& round) {
      float* const gates = take_scratch(3 * state.width);
      kernels::linear(message, operations_.layers_[round.from_message], gates);
      const Rows from_state = linear(state, round.from_state);
      return produce(state.width,
                     [&](float* out) { kernels::gru({gates, from_state.data, state}, out); });
    }
    Rows normalize(Rows rows) {
      return produce(rows.width, [&](float* out) { kernels::normalize(rows, out); });
    }
    Rows activate(Rows rows, float slope) {
      return produce(rows.width,
                     [&](float* out) { kernels::maximum(slope, rows, rows.data, out); });
    }
    Rows maximum(Rows left, Rows right) {
      return produce(left.width, [&](float* out) { kernels::maximum(1, left, right.data, out); });
    }
    Rows add(Rows left, Rows right) {
      return produce(left.width, [&](float* out) { kernels::add(1, left, right.data, out); });
    }
    Rows scale(Rows rows, float factor) {
      return produce(rows.width,
                     [&](float* out) { kernels::add(factor - 1, rows, rows.data, out); });
    }

   private:
    float* take_scratch(std::size_t width) {
      if (scratch_used_ == scratch_.size()) scratch_.emplace_back();
      Buffer<float>& numbers = scratch_[scratch_used_++];
      numbers.resize(count_ * width);
      return numbers.data();
    }

    template <class Fill>
    Rows produce(std::size_t width, const Fill& fill) {
      float* const result = take_scratch(width);
      fill(result);
      return {result, count_, width};
    }

    const CpuOperations& operations_;
    Node begin_ = 0;
    Node count_ = 0;
    std::vector<Buffer<float>> scratch_;
    std::size_t scratch_used_ = 0;
  };

  CpuOperations(std::span<const kernels::PackedLinear> layers, const Aggregation& aggregation,
                const Context& context)
      : layers_(layers),
        aggregation_(aggregation.view()),
        node_count_(aggregation.node_count()),
        context_(context) {}

  [[nodiscard]] Table table(std::size_t width) const { return {node_count_, width}; }

  template <class Body>
  void for_each_tile(const Body& body) const {
    // Long runs keep threads on pages of their own, and short ones share a small graph evenly.
    const Node tiles_per_run =
        std::clamp<Node>(node_count_ / kTileRows / 16 / context_.threads, 8, 256);
    parallel_ranges(node_count_, tiles_per_run * kTileRows, context_, [&](Node begin, Node end) {
      Tile tile(*this);
      for (; begin < end; begin += kTileRows) {
        tile.move_to(begin, std::min(begin + kTileRows, end));
        body(tile);
      }
    });
  }

 private:
  static constexpr Node kTileRows = 48;

  std::span<const kernels::PackedLinear> layers_;
  AggregationView aggregation_;
  Node node_count_;
  const Context& context_;
};

}  // namespace drbc
