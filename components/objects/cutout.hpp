#pragma once

#include "components/core/image.hpp"

namespace farshore::objects {

/// The least alpha that passes `cutoff`, from 1 to 255.
[[nodiscard]] int passingAlpha(float cutoff);

/// Mipmaps for alpha testing: the same share of each passes `cutoff`, so foliage does not thin with distance,
/// and clear pixels take their neighbours' colour, so edges have no dark fringe.
[[nodiscard]] core::Mipmaps cutOutMipmaps(core::Image image, float cutoff);

/// The same for an image whose alpha is the part of each pixel that is covered: in every mipmap, the first too,
/// the share that passes `cutoff` is the image's mean alpha.
[[nodiscard]] core::Mipmaps coverageMipmaps(core::Image image, float cutoff);

}  // namespace farshore::objects
