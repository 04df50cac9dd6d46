#pragma once

#include <vector>

#include "centrality/cuda/runtime.cuh"
#include "graph/graph.h"

// One warp walks one row, so a hub would hold up its whole level. The arcs are therefore cut into
// windows of a fixed size. A window that lies wholly in one row is a piece: it gets a warp of its
// own, and its node then sees it as a single neighbour, numbered after the real nodes.

namespace drbc::cuda {

inline constexpr Arc kWindow = 128;

struct Piece {
  Node owner;
  Arc window;
};

/// Some arcs, with the pieces among them standing in for their own.
struct Row {
  const Node* targets;
  Arc size;
  Arc pieces = 0;
  /// The arcs before the pieces.
  Arc head = 0;
  Node first_piece = 0;

  __device__ Node operator[](Arc at) const {
    if (at - head < pieces) return first_piece + (at - head);
    return targets[at < head ? at : at + pieces * (kWindow - 1)];
  }
};

/// The windows that lie wholly in the arcs [begin, end).
struct Windows {
  constexpr Windows(Arc begin, Arc end)
      : first(divide_up(begin, kWindow)),
        count(end / kWindow > first ? end / kWindow - first : 0) {}

  Arc first;
  Arc count;
};

struct SplitRowsView {
  const Arc* offsets;
  const Node* targets;
  const Piece* pieces;
  Node node_count;
  Arc piece_count;

  __device__ Row of(Node node) const {
    const Arc begin = offsets[node];
    const Arc end = offsets[node + 1];
    const Windows windows(begin, end);
    return {targets + begin, end - begin - windows.count * (kWindow - 1), windows.count,
            windows.first * kWindow - begin, node_count + windows.first};
  }
  __device__ Row of(Piece piece) const { return {targets + piece.window * kWindow, kWindow}; }
  __device__ Node number(Piece piece) const { return node_count + piece.window; }
};

class SplitRows {
 public:
  explicit SplitRows(const Adjacency& rows)
      : offsets_(rows.offsets), targets_(rows.targets), pieces_(list_pieces(rows)) {}

  [[nodiscard]] SplitRowsView view() const {
    return {offsets_.data(), targets_.data(), pieces_.data(),
            static_cast<Node>(offsets_.size() - 1), static_cast<Arc>(pieces_.size())};
  }

 private:
  static std::vector<Piece> list_pieces(const Adjacency& rows) {
    std::vector<Piece> pieces;
    for (Node node = 0; node < rows.node_count(); ++node) {
      const Windows windows(rows.offsets[node], rows.offsets[node + 1]);
      for (Arc at = 0; at < windows.count; ++at) pieces.push_back({node, windows.first + at});
    }
    return pieces;
  }

  Array<Arc> offsets_;
  Array<Node> targets_;
  Array<Piece> pieces_;
};

}  // namespace drbc::cuda
