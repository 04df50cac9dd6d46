// Walks the columns of a row a vector at a time. Highway includes this once for each target.

#if defined(DRBC_COLUMNS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DRBC_COLUMNS_INL_H
#undef DRBC_COLUMNS_INL_H
#else
#define DRBC_COLUMNS_INL_H
#endif

#include <hwy/highway.h>

#include "model/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, Panels::kColumns> kTag;
inline constexpr std::size_t kLanes = hn::MaxLanes(kTag);
using Vector = hn::Vec<decltype(kTag)>;

/// One vector's worth of columns, at the same place in any row. Only a row's last can be partial.
template <bool kPartial>
struct Columns {
  std::size_t first;
  std::size_t count;

  HWY_INLINE Vector load(const float* row) const {
    return kPartial ? hn::LoadN(kTag, row + first, count) : hn::LoadU(kTag, row + first);
  }
  HWY_INLINE void store(Vector values, float* row) const {
    kPartial ? hn::StoreN(values, kTag, row + first, count) : hn::StoreU(values, kTag, row + first);
  }
};

template <class Body>
HWY_INLINE void for_each_vector(std::size_t begin, std::size_t end, const Body& body) {
  for (; begin + kLanes <= end; begin += kLanes) body(Columns<false>{begin, kLanes});
  if (begin < end) body(Columns<true>{begin, end - begin});
}

}  // namespace drbc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
