#include "data/formats/gzip.h"

#include <libdeflate.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <memory>
#include <new>

#include "graph/buffer.h"
#include "graph/error.h"

namespace drbc::formats {
namespace {

constexpr std::size_t kMaxGrowth = 200;
constexpr std::size_t kAlwaysAllowed = std::size_t{256} << 20;

/// The trailer gives only the last member's size, modulo 4 GiB, and may lie.
std::size_t likely_size(std::string_view packed) {
  if (packed.size() < 4) return packed.size();
  const std::size_t stated = boost::endian::load_little_u32(
      reinterpret_cast<const unsigned char*>(packed.data() + packed.size() - 4));
  return std::clamp(stated, 6 * packed.size(), 32 * packed.size());
}

Buffer<char> gunzip(std::string_view packed, std::string_view file, const Context& context) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  const std::size_t limit = std::max(kAlwaysAllowed, kMaxGrowth * packed.size());
  Buffer<char> bytes(likely_size(packed));
  std::size_t size = 0;
  // Tape and block devices pad a file with zeros.
  while (packed.find_first_not_of('\0') != std::string_view::npos) {
    context.check_stop();
    std::size_t used = 0;
    std::size_t made = 0;
    const libdeflate_result result =
        libdeflate_gzip_decompress_ex(inflater.get(), packed.data(), packed.size(),
                                      bytes.data() + size, bytes.size() - size, &used, &made);
    if (result == LIBDEFLATE_SUCCESS) {
      packed.remove_prefix(used);
      size += made;
    } else if (result != LIBDEFLATE_INSUFFICIENT_SPACE) {
      throw Error("{}: the gzip data is cut off or damaged; get the file again", file);
    } else if (bytes.size() < limit) {
      const std::size_t larger = std::min(limit, 4 * bytes.size());
      bytes.resize(size);
      bytes.resize(larger);
    } else {
      throw Error("{}: unpacks to over {} times its size, which is the limit; gunzip it first",
                  file, kMaxGrowth);
    }
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

FileBytes unpacked(const FileBytes& bytes, std::string_view file, const Context& context) {
  if (!bytes.view.starts_with("\x1f\x8b")) return bytes;
  return FileBytes::owning(gunzip(bytes.view, file, context));
}

}  // namespace drbc::formats
