#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace drbc {

/// Each row's place along the first two principal components of a row-major matrix.
std::vector<std::array<double, 2>> project_to_plane(std::span<const float> values,
                                                    std::size_t columns);

}  // namespace drbc
