#pragma once

#include "components/core/image.hpp"

namespace farshore::app {

/// How one picture differs from another.
struct Difference {
    double error = 0;  ///< 1 - SSIM: 0 for the same picture.
    core::Image map;   ///< The same round each pixel, from black through red to white.
};

/// By the structural similarity of Wang, Bovik, Sheikh and Simoncelli (2004), on luma and with their constants. The
/// pictures have one size.
[[nodiscard]] Difference compare(const core::Image& a, const core::Image& b);

}  // namespace farshore::app
