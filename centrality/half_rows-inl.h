// Rows of 64 numbers in 16 bits each. Highway compiles this file once for each target.
#if defined(DRBC_HALF_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DRBC_HALF_ROWS_INL_H
#undef DRBC_HALF_ROWS_INL_H
#else
#define DRBC_HALF_ROWS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace drbc::HWY_NAMESPACE::half {

namespace hn = hwy::HWY_NAMESPACE;

/// The upper half of a float. It keeps the range and the sign, and rounds by 0.4% at most, which
/// is far below the noise of sampling.
using Cell = std::int16_t;
inline constexpr hn::CappedTag<Cell, 16> kCells;
inline constexpr hn::Repartition<float, decltype(kCells)> kFloats;
inline constexpr hn::RebindToUnsigned<decltype(kFloats)> kPairs;
using Cells = hn::Vec<decltype(kCells)>;
using Floats = hn::Vec<decltype(kFloats)>;

inline constexpr std::size_t kLanes = 64;
inline constexpr std::size_t kCellWidth = hn::MaxLanes(kCells);
inline constexpr std::size_t kFloatWidth = kCellWidth / 2;
inline constexpr std::size_t kVectors = kLanes / kCellWidth;

struct Row {
  std::array<Cell, kLanes> cells;

  [[nodiscard]] HWY_INLINE Cells load(std::size_t vector) const {
    return hn::LoadU(kCells, &cells[vector * kCellWidth]);
  }
  HWY_INLINE void store(std::size_t vector, Cells values) {
    hn::StoreU(values, kCells, &cells[vector * kCellWidth]);
  }
  HWY_INLINE void prefetch() const {
    __builtin_prefetch(&cells.front());
    __builtin_prefetch(&cells.back());
  }
};

/// One vector of cells as numbers. Its first lanes lie in the even cells and the rest in the odd
/// ones, so that no shuffle is needed.
struct Unpacked {
  Floats first;
  Floats second;
};

HWY_INLINE Unpacked unpack(Cells cells) {
  const auto pairs = hn::BitCast(kPairs, cells);
  return {hn::BitCast(kFloats, hn::ShiftLeft<16>(pairs)),
          hn::BitCast(kFloats, hn::And(pairs, hn::Set(kPairs, 0xFFFF0000)))};
}

HWY_INLINE Cells pack(Unpacked numbers) {
  // Sums of cells often tie. Half of the lanes round those down, and half up.
  const auto even =
      hn::ShiftRight<16>(hn::Add(hn::BitCast(kPairs, numbers.first), hn::Set(kPairs, 0x7FFF)));
  const auto odd = hn::Add(hn::BitCast(kPairs, numbers.second), hn::Set(kPairs, 0x8000));
  return hn::OddEven(hn::BitCast(kCells, odd), hn::BitCast(kCells, even));
}

/// The cells of a row's `vector`-th vector whose lanes are in `lanes`.
HWY_INLINE auto choose(const std::uint64_t& lanes, std::size_t vector) {
  static_assert(std::endian::native == std::endian::little);
  static constexpr auto kBits = [] {
    std::array<Cell, kLanes> bits{};
    for (std::size_t cell = 0; cell < kLanes; ++cell) {
      const std::size_t place = cell % kCellWidth;
      const std::size_t lane = cell - place + place % 2 * kFloatWidth + place / 2;
      bits[cell] = static_cast<Cell>(1 << lane % 16);
    }
    return bits;
  }();
  const Cell word = std::bit_cast<std::array<Cell, 4>>(lanes)[vector * kCellWidth / 16];
  return hn::TestBit(hn::Set(kCells, word), hn::LoadU(kCells, &kBits[vector * kCellWidth]));
}

}  // namespace drbc::HWY_NAMESPACE::half
HWY_AFTER_NAMESPACE();

#endif
