#pragma once

// Scanning eight bytes at a time. Cells are too short to repay wider vectors or a call to memchr.

#include <bit>
#include <boost/endian/conversion.hpp>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "data/formats/text.h"

namespace drbc::formats {

inline constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;
inline constexpr std::uint64_t kTopBits = 0x80 * kEachByte;

/// The first byte is the lowest.
inline std::uint64_t load_word(const char* bytes) {
  return boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(bytes));
}

/// Sets the top bit of the first byte that is below the ASCII `limit`, and of none before it.
constexpr std::uint64_t mark_below(std::uint64_t word, char limit) {
  return (word - limit * kEachByte) & ~word & kTopBits;
}

constexpr std::uint64_t mark_equal(std::uint64_t word, char c) {
  return mark_below(word ^ (static_cast<unsigned char>(c) * kEachByte), 1);
}

/// Where, from `at` on, the first byte that `mark` marks is, or else the text's size.
template <class Mark>
inline std::size_t find_marked(std::string_view text, std::size_t at, const Mark& mark) {
  for (; at + 8 <= text.size(); at += 8) {
    if (const std::uint64_t marks = mark(load_word(&text[at]))) {
      return at + std::countr_zero(marks) / 8;
    }
  }
  while (at < text.size() && (mark(static_cast<unsigned char>(text[at])) & 0x80) == 0) ++at;
  return at;
}

/// Reads up to nine digits with no leading zero from at least nine bytes. Returns how many there
/// are, which is 0 for anything else.
inline std::size_t scan_number(const char* text, std::uint32_t& value) {
  std::uint64_t digits = load_word(text) ^ ('0' * kEachByte);
  const std::uint64_t others = (digits | (digits + (0x80 - 10) * kEachByte)) & kTopBits;
  const std::size_t count = std::countr_zero(others) / 8;
  if (count == 0 || (count > 1 && text[0] == '0')) return 0;
  digits <<= 64 - 8 * count;
  digits = (digits * 10 + (digits >> 8)) & 0x00ff'00ff'00ff'00ff;
  digits = (digits * 100 + (digits >> 16)) & 0x0000'ffff'0000'ffff;
  value = static_cast<std::uint32_t>(digits * 10'000 + (digits >> 32));
  if (count < 8 || !is_digit(text[8])) return count;
  value = value * 10 + (text[8] - '0');
  return 9;
}

}  // namespace drbc::formats
