#include "components/water/sea.hpp"

#include <cmath>

#include <osg/Vec4d>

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
        const double c = std::cos(layer.radians) / (layer.tileMetres * world.unitsPerMetre);
        const double s = std::sin(layer.radians) / (layer.tileMetres * world.unitsPerMetre);
        const double drift = seconds * layer.metresPerSecond / layer.tileMetres;
        // Whole repeats are dropped in doubles, so ripples stay sharp far from the origin and late on the clock.
        ripples[i] =
            osg::Vec4d(c, s, std::fmod(c * eye.x() - s * eye.y() + drift, 1), std::fmod(s * eye.x() + c * eye.y(), 1));
    }
}

}  // namespace farshore::water
