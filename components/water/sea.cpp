#include "components/water/sea.hpp"

#include <cmath>

#include "components/look/noisemap.hpp"

namespace farshore::water {
namespace {

constexpr double opaqueMetres = 24;

struct Ripple {
    double tileMetres;
    double radians;
    double metresPerSecond;
};

// Sizes and turns share no factor, so the sum does not repeat.
constexpr std::array<Ripple, 3> layers{{{13.7, 0.4, 0.55}, {97, 2.3, 1.6}, {1130, 4.1, 4}}};

}  // namespace

double hiddenBelow(const world::WorldInfo& world, const osg::Vec3d& eye) {
    if (!world.seaLevel || eye.z() <= *world.seaLevel) return -HUGE_VAL;
    return *world.seaLevel - opaqueMetres * world.unitsPerMetre;
}

SeaBlock::SeaBlock(const world::WorldInfo& world, const osg::Vec3d& eye, double seconds) : opaqueDepth(opaqueMetres) {
    if (!world.seaLevel) return;
    level = static_cast<float>(*world.seaLevel - eye.z());
    exists = 1;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const Ripple& layer = layers[i];
        const osg::Vec2d drift = osg::Vec2d(std::cos(layer.radians), -std::sin(layer.radians)) *
                                 (seconds * layer.metresPerSecond * world.unitsPerMetre);
        ripples[i] = look::noiseMapping(layer.tileMetres * world.unitsPerMetre, layer.radians,
                                        osg::Vec2d(eye.x(), eye.y()) + drift);
    }
}

}  // namespace farshore::water
