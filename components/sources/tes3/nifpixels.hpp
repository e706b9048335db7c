#pragma once

#include <string>

#include "components/core/image.hpp"
#include "components/sources/tes3/nif.hpp"

namespace farshore::sources::tes3 {

/// A texture that a model holds. It points into the model's bytes.
struct NifPixels {
    nif::PixelData data;
    nif::Palette palette;
};

/// Throws InputError.
[[nodiscard]] core::Image decodeNifPixels(const NifPixels& pixels, const std::string& fileName);

}  // namespace farshore::sources::tes3
