#include "centrality/baselines/skip_gram.h"

#include <array>
#include <cmath>

#include "centrality/baselines/node2vec.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "centrality/baselines/skip_gram.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace drbc::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> kTag;

HWY_INLINE float dot(const float* a, const float* b) {
  auto sum = hn::Zero(kTag);
  for (std::size_t at = 0; at < kNode2VecDimensions; at += hn::Lanes(kTag)) {
    sum = hn::MulAdd(hn::LoadU(kTag, a + at), hn::LoadU(kTag, b + at), sum);
  }
  return hn::ReduceSum(kTag, sum);
}

HWY_INLINE void add_scaled(float scale, const float* from, float* to) {
  for (std::size_t at = 0; at < kNode2VecDimensions; at += hn::Lanes(kTag)) {
    const auto sum =
        hn::MulAdd(hn::Set(kTag, scale), hn::LoadU(kTag, from + at), hn::LoadU(kTag, to + at));
    hn::StoreU(sum, kTag, to + at);
  }
}

void vector_step(float* embedding, std::span<const Example> examples) {
  for (const Example& example : examples) {
    for (std::size_t at = 0; at < kNode2VecDimensions; at += 16)
      hwy::Prefetch(example.context + at);
  }
  std::array<float, kNode2VecDimensions> change{};
  for (const auto [context, label, rate] : examples) {
    const float step = rate * (label - 1 / (1 + std::exp(-dot(embedding, context))));
    add_scaled(step, context, change.data());
    add_scaled(step, embedding, context);
  }
  add_scaled(1, change.data(), embedding);
}

}  // namespace
}  // namespace drbc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drbc {

HWY_EXPORT(vector_step);

void skip_gram_step(float* embedding, std::span<const Example> examples) {
  HWY_DYNAMIC_DISPATCH(vector_step)(embedding, examples);
}

}  // namespace drbc
#endif
