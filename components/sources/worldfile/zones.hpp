#pragma once

#include <optional>

#include "components/sources/heightfield.hpp"
#include "components/sources/worldfile/description.hpp"

namespace farshore::sources::worldfile {

/// Fits the heights of the default layers and forests, which are written for a coast, to one world.
class Zones {
public:
    Zones(const HeightField::Extent& extent, std::optional<double> seaLevel);

    [[nodiscard]] Range fitted(Range heights) const;

private:
    double shore_;
    double uplift_;  ///< Of the tree and snow lines over high country, which would otherwise be all snow.
};

}  // namespace farshore::sources::worldfile
