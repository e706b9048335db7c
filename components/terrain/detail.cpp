#include "components/terrain/detail.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "components/world/source.hpp"

namespace farshore::terrain {

Detail detailOf(int level, const settings::Terrain& settings, bool reference) {
    const double cells = std::ldexp(1.0, level);
    const double inData = world::cellIntervals * cells;
    const int vertexLodMod = reference ? 30 : std::clamp(settings.vertexLodMod, -30, 30);
    const double wanted = level < 0 ? inData : std::ldexp(world::cellIntervals, vertexLodMod);

    // Maps have four texels to an interval, and more under a larger composite map, whose weights they are.
    const auto forComposite =
        static_cast<int>(std::bit_ceil(static_cast<unsigned>(settings.compositeMapResolution)) / 2);
    const int largestMap = std::clamp(reference ? maxIntervals : forComposite, 4 * world::cellIntervals, 1024);

    const bool composite = !reference && level >= settings.compositeMapLevel;
    return {
        .intervals = static_cast<int>(std::clamp<double>(std::min(wanted, inData), 1, maxIntervals)),
        .mapSide = static_cast<int>(std::min<double>(4 * inData, largestMap)),
        .compositeSide = composite ? settings.compositeMapResolution : 0,
        .piecesAcross = std::bit_ceil(static_cast<std::size_t>(std::ceil(cells / settings.maxCompositeGeometrySize)))};
}

}  // namespace farshore::terrain
