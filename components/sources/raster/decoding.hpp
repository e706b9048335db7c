#pragma once

#include "components/sources/raster/dataset.hpp"
#include "components/sources/raster/plane.hpp"
#include "components/sources/raster/raster.hpp"

namespace farshore::sources::raster {

/// How a file's values become metres.
struct Decoding {
    Encoding encoding = Encoding::Plain;
    double scale = 1;
    double offset = 0;
    bool stretched = false;  ///< Over a height range: the file does not hold metres.
    std::string assumption;  ///< What was guessed, as the line of a world file that would say it; or empty.
};

/// As much of a raster as a guess about it is made from.
[[nodiscard]] Window middleOf(const Dataset& dataset);

/// Throws InputError for a colour picture that holds no heights.
[[nodiscard]] Decoding chooseDecoding(const Dataset& dataset, const RasterOptions& options);

/// Heights for a window as `Dataset::read` takes it.
[[nodiscard]] Plane decode(const Dataset& dataset, const Decoding& decoding, int level, const Window& window);

}  // namespace farshore::sources::raster
