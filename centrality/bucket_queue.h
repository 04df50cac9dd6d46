#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph/graph.h"

namespace drbc {

/// The priority queue of Dijkstra's search, for lengths whose mean is near 1. Offers wait unsorted
/// in a ring of narrow buckets, so the heap holds only the nearest few and those beyond the ring.
/// An offer must not be nearer than the last one popped, unless the queue was restarted.
class BucketQueue {
 public:
  struct Offer {
    double distance;
    Node node;
  };

  [[nodiscard]] bool empty() const { return heap_.empty() && waiting_ == 0; }

  /// The queue must be empty.
  void restart() {
    current_ = 0;
    entries_.resize(1);
    heads_.resize(kBuckets, 0);
  }

  void push(Offer offer) {
    const std::size_t bucket = bucket_of(offer);
    if (bucket == current_ || bucket - current_ >= kBuckets) {
      push_heap(offer);
      return;
    }
    const std::size_t slot = bucket % kBuckets;
    entries_.push_back({offer.distance, offer.node, heads_[slot]});
    heads_[slot] = static_cast<std::uint32_t>(entries_.size() - 1);
    filled_[slot / 64] |= std::uint64_t{1} << (slot % 64);
    ++waiting_;
  }

  Offer pop() {
    if (waiting_ > 0 && (heap_.empty() || bucket_of(heap_.front()) > current_)) {
      const std::size_t bucket = next_filled_bucket();
      if (heap_.empty() || bucket <= bucket_of(heap_.front())) spill(bucket % kBuckets);
    }
    const Offer nearest = pop_heap();
    current_ = bucket_of(nearest);
    return nearest;
  }

 private:
  static constexpr std::size_t kBuckets = 8192;
  static constexpr double kBucketsPerUnit = 512;

  /// A link in a bucket's list. Entry 0 ends every list.
  struct Entry {
    double distance;
    Node node;
    std::uint32_t next;
  };

  static std::size_t bucket_of(Offer offer) {
    return static_cast<std::int64_t>(offer.distance * kBucketsPerUnit);
  }

  [[nodiscard]] std::size_t next_filled_bucket() const {
    for (std::size_t bucket = current_;; bucket = (bucket | 63) + 1) {
      const std::uint64_t ahead = filled_[bucket % kBuckets / 64] >> (bucket % 64);
      if (ahead != 0) return bucket + std::countr_zero(ahead);
    }
  }

  void spill(std::size_t slot) {
    for (std::uint32_t at = heads_[slot]; at != 0; at = entries_[at].next, --waiting_) {
      push_heap({entries_[at].distance, entries_[at].node});
    }
    heads_[slot] = 0;
    filled_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
  }

  static constexpr auto kIsFarther = [](const Offer& left, const Offer& right) {
    return left.distance > right.distance;
  };

  void push_heap(Offer offer) {
    heap_.push_back(offer);
    std::ranges::push_heap(heap_, kIsFarther);
  }

  Offer pop_heap() {
    const Offer nearest = heap_.front();
    std::ranges::pop_heap(heap_, kIsFarther);
    heap_.pop_back();
    return nearest;
  }

  std::vector<Offer> heap_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> heads_;
  std::array<std::uint64_t, kBuckets / 64> filled_{};
  std::size_t current_ = 0;
  std::size_t waiting_ = 0;
};

}  // namespace drbc
