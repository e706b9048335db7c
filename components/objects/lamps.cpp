#include "components/objects/lamps.hpp"

#include "components/objects/heuristics.hpp"

namespace farshore::objects {

std::vector<world::Lamp> lampsOf(std::span<const Shown> shown, const osg::Vec3d& eye, const settings::Terrain& settings,
                                 double cellSize, const world::ObjectEditTree& edits) {
    // Chunks of up to two cells hold every object, and reach to where those of four cells begin.
    const double allHeld = std::max(4 * settings.lodFactor, 1.0) * cellSize;
    const double rangePerRadius = 1 / leastMinSize(settings);
    std::vector<world::Lamp> lamps;
    for (const Shown& one : shown) {
        for (const auto& [lamp, objectRadius, id] : one.batches->lamps) {
            const double range = std::max(allHeld, objectRadius * rangePerRadius);
            const double share = core::smoothstep(range, 0.7 * range, (lamp.position - eye).length());
            if (share <= 0 || !one.includes(id, lamp.position, cellSize, edits)) continue;
            lamps.push_back(lamp);
            lamps.back().intensity *= static_cast<float>(share);
        }
    }
    return lamps;
}

}  // namespace farshore::objects
