#pragma once

#include <utility>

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

/// Each node's embedding: its states before and after each round of message passing, pooled.
template <class Operations, class Table = Operations::Table>
Table encode(Operations& operations, const Architecture& architecture, const Layout& layout,
             const Table& features) {
  const float slope = negative_slope(architecture);
  const std::size_t rounds = layout.rounds.size();
  const std::size_t first_pooled = architecture.pool_input || rounds == 0 ? 0 : 1;
  Table state = operations.table(architecture.width);
  Table next = operations.table(architecture.width);
  Table pooled = operations.table(architecture.width);

  const auto store = [&](auto& tile, auto rows, std::size_t step) {
    if (architecture.unit_length) rows = tile.normalize(rows);
    if (step < rounds) tile.write(next, rows);
    if (step < first_pooled) return;
    if (architecture.pooling == Pooling::mean) {
      rows = tile.scale(rows, 1.0F / static_cast<float>(rounds + 1 - first_pooled));
      if (step > first_pooled) rows = tile.add(tile.read(pooled), rows);
    } else if (architecture.pooling == Pooling::max && step > first_pooled) {
      rows = tile.maximum(tile.read(pooled), rows);
    }
    tile.write(pooled, rows);
  };

  operations.for_each_tile([&](auto& tile) {
    store(tile, tile.activate(tile.linear(tile.read(features), layout.input), slope), 0);
  });
  for (std::size_t step = 1; step <= rounds; ++step) {
    std::swap(state, next);
    const Layout::Round& round = layout.rounds[step - 1];
    operations.for_each_tile([&](auto& tile) {
      auto message = tile.aggregate(state);
      if (round.message) message = tile.linear(message, *round.message);
      const auto own = tile.read(state);
      const auto from_message = tile.linear(message, round.from_message);
      const auto from_state = tile.linear(own, round.from_state);
      store(tile,
            architecture.combine == Combiner::gru
                ? tile.gru(from_message, from_state, own)
                : tile.activate(tile.add(from_message, from_state), slope),
            step);
    });
  }
  return pooled;
}

/// Each node's outputs: an MLP on its embedding.
template <class Operations, class Table = Operations::Table>
Table decode(Operations& operations, const Architecture& architecture, const Layout& layout,
             const Table& features, const Table& embeddings) {
  Table outputs = operations.table(layout.layers[layout.decoder.back()].outputs);
  operations.for_each_tile([&](auto& tile) {
    auto rows = tile.linear(tile.read(embeddings), layout.decoder.front());
    if (layout.shortcut) rows = tile.add(rows, tile.linear(tile.read(features), *layout.shortcut));
    for (std::size_t layer = 1; layer < layout.decoder.size(); ++layer) {
      rows = tile.linear(tile.activate(rows, negative_slope(architecture)), layout.decoder[layer]);
    }
    tile.write(outputs, rows);
  });
  return outputs;
}

enum class Stage { embeddings, outputs };

template <class Operations, class Table = Operations::Table>
Table forward(Operations& operations, const Architecture& architecture, const Layout& layout,
              const Table& features, Stage stage = Stage::outputs) {
  Table embeddings = encode(operations, architecture, layout, features);
  if (stage == Stage::embeddings) return embeddings;
  return decode(operations, architecture, layout, features, embeddings);
}

}  // namespace drbc
