#include "centrality/baselines/skip_gram.h"

#include <algorithm>
#include <array>

#include "centrality/baselines/node2vec.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "centrality/baselines/skip_gram.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace drbc::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);
/// How far ahead rows are fetched, in steps and in their other nodes.
constexpr std::size_t kStepsAhead = 2;
constexpr std::size_t kOthersAhead = 24;

/// A row in registers.
using Row = std::array<hn::Vec<decltype(kTag)>, kNode2VecDimensions / kLanes>;

HWY_INLINE float* row_of(std::span<float> table, Node node) {
  return &table[node * kNode2VecDimensions];
}

HWY_INLINE void prefetch(const float* row) {
  for (std::size_t at = 0; at < kNode2VecDimensions; at += 16) hwy::Prefetch(row + at);
}

HWY_INLINE float dot(const Row& a, const float* b) {
  auto sum = hn::Zero(kTag);
  for (std::size_t at = 0; at < a.size(); ++at) {
    sum = hn::MulAdd(a[at], hn::LoadU(kTag, b + at * kLanes), sum);
  }
  return hn::ReduceSum(kTag, sum);
}

/// Turns each product into the step that its pair takes. The buffer is padded to whole vectors.
HWY_INLINE void to_strides(const SkipGramBatch::Step& step, std::size_t count, float* products) {
  const auto one = hn::Set(kTag, 1);
  for (std::size_t at = 0; at < count; at += kLanes) {
    const auto exponent = hn::Min(hn::Neg(hn::LoadU(kTag, products + at)), hn::Set(kTag, 80));
    const auto chance = hn::Div(one, hn::Add(one, hn::Exp(kTag, exponent)));
    // The whole window shares its negatives, which therefore count that many times.
    const auto error =
        hn::IfThenElse(hn::FirstN(kTag, step.near - std::min<std::size_t>(at, step.near)),
                       hn::Sub(one, chance), hn::Mul(chance, hn::Set(kTag, -1.0F * step.near)));
    hn::StoreU(hn::Mul(error, hn::Set(kTag, step.rate)), kTag, products + at);
  }
}

void train(const SkipGramBatch& batch, std::span<float> embeddings, std::span<float> contexts) {
  std::vector<float> strides;
  std::size_t first = 0;
  for (std::size_t index = 0; index < batch.steps.size(); ++index) {
    const SkipGramBatch::Step& step = batch.steps[index];
    const std::size_t count = step.near + batch.negatives;
    if (strides.size() < count + kLanes) strides.resize(count + kLanes);
    prefetch(row_of(embeddings,
                    batch.steps[std::min(index + kStepsAhead, batch.steps.size() - 1)].node));

    float* const embedding = row_of(embeddings, step.node);
    Row before;
    for (std::size_t at = 0; at < before.size(); ++at) {
      before[at] = hn::LoadU(kTag, embedding + at * kLanes);
    }
    for (std::size_t other = 0; other < count; ++other) {
      const std::size_t ahead = std::min(first + other + kOthersAhead, batch.others.size() - 1);
      prefetch(row_of(contexts, batch.others[ahead]));
      strides[other] = dot(before, row_of(contexts, batch.others[first + other]));
    }
    to_strides(step, count, strides.data());

    Row after = before;
    for (std::size_t other = 0; other < count; ++other) {
      float* const context = row_of(contexts, batch.others[first + other]);
      const auto stride = hn::Set(kTag, strides[other]);
      for (std::size_t at = 0; at < after.size(); ++at) {
        const auto part = hn::LoadU(kTag, context + at * kLanes);
        after[at] = hn::MulAdd(stride, part, after[at]);
        hn::StoreU(hn::MulAdd(stride, before[at], part), kTag, context + at * kLanes);
      }
    }
    for (std::size_t at = 0; at < after.size(); ++at) {
      hn::StoreU(after[at], kTag, embedding + at * kLanes);
    }
    first += count;
  }
}

}  // namespace
}  // namespace drbc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drbc {

HWY_EXPORT(train);

void train_skip_gram(const SkipGramBatch& batch, std::span<float> embeddings,
                     std::span<float> contexts) {
  HWY_DYNAMIC_DISPATCH(train)(batch, embeddings, contexts);
}

}  // namespace drbc
#endif
