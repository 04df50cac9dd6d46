#pragma once

#include <array>

#include "model/architecture.h"
#include "model/layout.h"

// The one forward pass, for training and inference on every device. It is written against a set of
// operations: `CpuOperations` streams cache-sized tiles of rows through tuned kernels, and
// `TorchOperations` takes all rows as one tile and records gradients.
//
// A `Table` has a row for each node. `for_each_tile` hands out tiles, which read, transform and
// write their own rows of tables; only `aggregate` looks at other rows.

namespace drbc {

inline constexpr float kLeakySlope = 0.01F;

inline float negative_slope(const Architecture& architecture) {
  return architecture.activation == Activation::leaky_relu ? kLeakySlope : 0;
}

/// A tile's states after a round of message passing.
template <class Tile, class Table>
auto pass_messages(Tile& tile, const Architecture& architecture, const Layout::Round& round,
                   const Table& states) {
  auto message = tile.aggregate(states);
  if (round.message) message = tile.linear(message, *round.message);
  const auto own = tile.read(states);
  if (architecture.combine == Combiner::gru) return tile.gru(message, own, round);
  const auto from_message = tile.linear(message, round.from_message);
  return tile.activate(tile.add(from_message, tile.linear(own, round.from_state)),
                       negative_slope(architecture));
}

/// The states of the nodes at each step, and their pool. Two tables take turns, and states move to
/// a third only when theirs is needed again, so a network of two rounds never touches the third.
template <class Table>
class History {
 public:
  template <class Operations>
  History(Operations& operations, const Architecture& architecture)
      : pooling_(architecture.pooling),
        last_(architecture.rounds),
        first_pooled_(pooling_ == Pooling::last || last_ == 0 ? last_
                      : architecture.pool_input               ? 0
                                                              : 1),
        recent_{operations.table(architecture.width), operations.table(architecture.width)},
        older_(operations.table(architecture.width)) {}

  [[nodiscard]] const Table& at(std::size_t step) const { return recent_[step % 2]; }

  void record(auto& tile, std::size_t step, const auto& states) {
    if (step >= first_pooled_ + 2) {
      auto displaced = tile.read(at(step - 2));
      if (step > first_pooled_ + 2) displaced = merge(tile, older_, displaced);
      tile.write(older_, displaced);
    }
    tile.write(recent_[step % 2], states);
  }

  /// Pools the last step's states with those that were recorded.
  auto pool(auto& tile, auto states) const {
    const std::size_t recorded = last_ - first_pooled_;
    if (recorded > 0) states = merge(tile, at(last_ - 1), states);
    if (recorded > 1) states = merge(tile, at(last_ - 2), states);
    if (recorded > 2) states = merge(tile, older_, states);
    if (pooling_ != Pooling::mean) return states;
    return tile.scale(states, 1.0F / static_cast<float>(recorded + 1));
  }

 private:
  auto merge(auto& tile, const Table& earlier, const auto& later) const {
    return pooling_ == Pooling::mean ? tile.add(tile.read(earlier), later)
                                     : tile.maximum(tile.read(earlier), later);
  }

  Pooling pooling_;
  std::size_t last_;
  std::size_t first_pooled_;
  std::array<Table, 2> recent_;
  Table older_;
};

/// A tile's outputs: an MLP on its embeddings.
template <class Tile, class Rows>
Rows decode(Tile& tile, const Architecture& architecture, const Layout& layout,
            const Rows& features, const Rows& embeddings) {
  Rows rows = tile.linear(embeddings, layout.decoder.front());
  if (layout.shortcut) rows = tile.add(rows, tile.linear(features, *layout.shortcut));
  for (std::size_t layer = 1; layer < layout.decoder.size(); ++layer) {
    rows = tile.linear(tile.activate(rows, negative_slope(architecture)), layout.decoder[layer]);
  }
  return rows;
}

enum class Stage { embeddings, outputs };

/// A node's embedding is its states before and after each round, pooled.
template <class Operations, class Table = Operations::Table>
Table forward(Operations& operations, const Architecture& architecture, const Layout& layout,
              const Table& features, Stage stage = Stage::outputs) {
  History<Table> history(operations, architecture);
  const auto states_at = [&](auto& tile, std::size_t step) {
    const auto states = step == 0 ? tile.activate(tile.linear(tile.read(features), layout.input),
                                                  negative_slope(architecture))
                                  : pass_messages(tile, architecture, layout.rounds[step - 1],
                                                  history.at(step - 1));
    return architecture.unit_length ? tile.normalize(states) : states;
  };
  for (std::size_t step = 0; step < architecture.rounds; ++step) {
    operations.for_each_tile(
        [&](auto& tile) { history.record(tile, step, states_at(tile, step)); });
  }
  Table result = operations.table(
      stage == Stage::outputs ? layout.layers[layout.decoder.back()].outputs : architecture.width);
  operations.for_each_tile([&](auto& tile) {
    auto rows = history.pool(tile, states_at(tile, architecture.rounds));
    if (stage == Stage::outputs)
      rows = decode(tile, architecture, layout, tile.read(features), rows);
    tile.write(result, rows);
  });
  return result;
}

}  // namespace drbc
