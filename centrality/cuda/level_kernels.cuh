#pragma once

#include <cstdint>

#include "centrality/credit.h"
#include "centrality/cuda/engine.h"
#include "centrality/cuda/split_rows.cuh"

// One level of Brandes' algorithm for a batch of sources, forward or backward.
//
// A slice is 32 sources, one for each thread of a warp, and a batch is up to eight slices. A warp
// takes one node and pulls from its neighbours, so there are no atomic sums and no bit depends on
// timing. Each node has a row of values, one for each source: its path count on the way out, which
// its share replaces on the way back. It also has a `Mask` for each thread, with a bit for each
// slice, that says which of the values belong to a level.

namespace drbc::cuda {

using Mask = std::uint8_t;
inline constexpr unsigned kMostSlices = kCudaBatches;
static_assert(kMostSlices == std::numeric_limits<Mask>::digits);
inline constexpr unsigned kLevelBlock = 2 * kWarp;

struct Lane {
  Node source;
  /// Sources start early by their depth, as on the CPU, so that their levels line up.
  unsigned first_level;
  float uncertainty;
  double weight;
};

template <class Real>
struct Level {
  unsigned number;
  /// In rising order: the nodes next to the level before, and the sources that reach each now.
  const Node* nodes;
  Mask* arrivals;
  Node size;

  const Lane* lanes;
  unsigned lane_count;
  Real* values;
  /// By node, for the level just done and for this one. They are never cleared between levels:
  /// an arc spans at most one level, so a neighbour never wants the bits of an older one.
  const Mask* last_masks;
  Mask* masks;

  __device__ Real* row(Node node) const {
    return values + node * divide_up(lane_count, kWarp) * kWarp + lane();
  }
};

inline __device__ std::size_t mask_place(std::size_t node) { return node * kWarp + lane(); }

template <class Body>
__device__ void for_each_slice(unsigned mask, const Body& body) {
#pragma unroll
  for (unsigned slice = 0; slice < kMostSlices; ++slice) {
    if ((mask >> slice & 1) != 0) body(slice);
  }
}

template <class Real>
struct Sums {
  Real of[kMostSlices] = {};
  /// The slices that had any term.
  unsigned found = 0;
};

/// Sums the `wanted` values that a row's nodes have on the level just done.
template <class Real>
__device__ Sums<Real> pull(const Level<Real>& level, const Row& row, unsigned wanted) {
  constexpr Arc kAtOnce = 4;
  Sums<Real> sums;
  if (!__any_sync(kWholeWarp, wanted)) return sums;
  for (Arc first = 0; first < row.size; first += kWarp) {
    const Arc count = min(kWarp, row.size - first);
    const Node held = row[first + min(lane(), count - 1)];
    for (Arc at = 0; at < count; at += kAtOnce) {
      unsigned masks = 0;
#pragma unroll
      for (Arc ahead = 0; ahead < kAtOnce; ++ahead) {
        const Mask mask = level.last_masks[mask_place(__shfl_sync(kWholeWarp, held, at + ahead))];
        masks |= (at + ahead < count ? mask & wanted : 0) << (ahead * kMostSlices);
      }
      for (Arc next = at; __any_sync(kWholeWarp, masks); ++next, masks >>= kMostSlices) {
        const Real* const values = level.row(__shfl_sync(kWholeWarp, held, next));
        // All loads are under way before the first is needed.
        Real terms[kMostSlices] = {};
        for_each_slice(masks, [&](unsigned slice) { terms[slice] = values[slice * kWarp]; });
        for_each_slice(~0U, [&](unsigned slice) { sums.of[slice] += terms[slice]; });
        sums.found |= static_cast<Mask>(masks);
      }
    }
  }
  return sums;
}

template <class Real>
__device__ void store(const Level<Real>& level, Node node, const Sums<Real>& sums) {
  Real* const values = level.row(node);
  for_each_slice(sums.found, [&](unsigned slice) { values[slice * kWarp] = sums.of[slice]; });
}

/// A node's place in the level, or `kNoNode`.
template <class Real>
__device__ Node find(const Level<Real>& level, Node node) {
  Node place = 0;
  for (Node size = level.size; size > 1; size -= size / 2) {
    if (level.nodes[place + size / 2] <= node) place += size / 2;
  }
  return level.nodes[place] == node ? place : kNoNode;
}

/// Counts paths, and finds the nodes of the next level.
struct Forward {
  SplitRowsView successors;
  Mask* seen;
  /// By node: the last level on which it must be looked at, and whether all sources have seen it.
  unsigned* due;
  bool* finished;
  /// A bit for each slice.
  unsigned* overflowed;

  template <class Real>
  __device__ unsigned wanted(const Level<Real>& level, Node /*place*/, Node node) const {
    const unsigned slices = (level.lane_count + kWarp - 1 - lane()) / kWarp;
    return ((1U << slices) - 1) & ~seen[mask_place(node)];
  }

  __device__ void wake(const Row& row, unsigned level) const {
    for (Arc at = lane(); at < row.size; at += kWarp) {
      if (row[at] < successors.node_count) due[row[at]] = level;
    }
  }

  template <class Real>
  __device__ void finish(const Level<Real>& level, Node place, Node node, unsigned wanted,
                         const Sums<Real>& counts) const {
    level.arrivals[mask_place(place)] = counts.found;
    if (__all_sync(kWholeWarp, counts.found == wanted)) finished[node] = true;
    if (!__any_sync(kWholeWarp, counts.found)) return;
    level.masks[mask_place(node)] = counts.found;
    seen[mask_place(node)] |= counts.found;
    store(level, node, counts);
    for_each_slice(~0U, [&](unsigned slice) {
      if (is_too_many_paths(counts.of[slice])) atomicOr(overflowed, 1U << slice);
    });
    wake(successors.of(node), level.number + 1);
  }
};

/// Turns path counts into shares, and gives the dependencies to a `Tally`.
template <class Tally>
struct Backward {
  using Real = Tally::Real;

  const double* weights;
  unsigned overflowed;
  Tally tally;

  __device__ unsigned wanted(const Level<Real>& level, Node place, Node /*node*/) const {
    return level.arrivals[mask_place(place)] & ~overflowed;
  }

  __device__ void finish(const Level<Real>& level, Node /*place*/, Node node, unsigned wanted,
                         const Sums<Real>& shares) const {
    if (!__any_sync(kWholeWarp, wanted)) return;
    level.masks[mask_place(node)] = wanted;
    Real* const values = level.row(node);
    Real counts[kMostSlices] = {};
    for_each_slice(wanted, [&](unsigned slice) { counts[slice] = values[slice * kWarp]; });
    const auto weight = static_cast<Real>(weights[node]);
    typename Tally::Sum sum{};
    for_each_slice(wanted, [&](unsigned slice) {
      const Lane& source = level.lanes[slice * kWarp + lane()];
      const auto hops = static_cast<Real>(level.number - source.first_level);
      const auto [whole, behind] =
          Tally::kCredit == Credit::linear ? trimmed_lengths(hops) : CreditLengths<Real>{};
      values[slice * kWarp] = weight / (counts[slice] * whole) + shares.of[slice];
      Tally::add(sum, source, counts[slice] * shares.of[slice] * behind, hops);
    });
    tally.commit(node, sum);
  }
};

/// A warp for each piece. It poses as a node of the level just done.
template <class Real, class Step>
__global__ void pull_pieces(Level<Real> level, SplitRowsView rows, Step step, Mask* last_masks) {
  if (warp_index() >= rows.piece_count) return;
  const Piece piece = rows.pieces[warp_index()];
  const Node place = find(level, piece.owner);
  if (place == kNoNode) return;
  const Sums<Real> sums = pull(level, rows.of(piece), step.wanted(level, place, piece.owner));
  store(level, rows.number(piece), sums);
  last_masks[mask_place(rows.number(piece))] = sums.found;
}

/// A warp for each node of the level.
template <class Real, class Step>
__global__ void __launch_bounds__(kLevelBlock, 12)
    pull_nodes(Level<Real> level, SplitRowsView rows, Step step) {
  if (warp_index() >= level.size) return;
  const Node place = warp_index();
  const Node node = level.nodes[place];
  const unsigned wanted = step.wanted(level, place, node);
  step.finish(level, place, node, wanted, pull(level, rows.of(node), wanted));
}

/// A warp for each piece of the successors.
template <class Real>
__global__ void wake_pieces(Level<Real> level, Forward step) {
  if (warp_index() >= step.successors.piece_count) return;
  const Piece piece = step.successors.pieces[warp_index()];
  const Node place = find(level, piece.owner);
  if (place == kNoNode || !__any_sync(kWholeWarp, level.arrivals[mask_place(place)])) return;
  step.wake(step.successors.of(piece), level.number + 1);
}

/// A block for each source. A source is no part of any level, as it has no dependency.
template <class Real>
__global__ void start_sources(Level<Real> level, Forward step) {
  const Lane source = level.lanes[blockIdx.x];
  if (source.first_level != level.number) return;
  const SplitRowsView& rows = step.successors;
  for (std::size_t arc = rows.offsets[source.source] + threadIdx.x;
       arc < rows.offsets[source.source + 1]; arc += blockDim.x) {
    step.due[rows.targets[arc]] = level.number + 1;
  }
  if (threadIdx.x != blockIdx.x % kWarp) return;
  const unsigned slice = blockIdx.x / kWarp;
  level.row(source.source)[slice * kWarp] = 1;
  // A node may be drawn as a source more than once, and atomics come in whole words.
  const std::size_t place = mask_place(source.source);
  for (Mask* const masks : {level.masks, step.seen}) {
    atomicOr(reinterpret_cast<unsigned*>(masks) + place / 4, 1U << (place % 4 * 8 + slice));
  }
}

}  // namespace drbc::cuda
