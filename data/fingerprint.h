#pragma once

#include <string>
#include <string_view>

#include "graph/graph.h"

// A fingerprint is equal for equal content, and otherwise all but certainly not. It can serve as a
// file name, but would not stand up to forgery. Checkpoints and caches store it, so it must not
// change.
namespace drbc {

std::string fingerprint(std::string_view bytes);
std::string fingerprint(const Graph& graph);

template <class Numbers>
std::string_view bytes_of(const Numbers& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(numbers[0])};
}

}  // namespace drbc
