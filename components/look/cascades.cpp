#include "components/look/cascades.hpp"

#include <cmath>

namespace farshore::look {
namespace {

constexpr double mostCells = 8;
constexpr double longestShadowMetres = 400;
/// A map's centre lies this many half widths ahead of the eye, so it holds a wide view out to `reachPerHalfWidth`.
constexpr double lead = 0.55;
constexpr double reachPerHalfWidth = 1.25;
/// Towards the sun and away from it, in half widths. look/cascades.glsl has the same number.
constexpr double depthReach = 2;

osg::Matrixd axesOf(const osg::Vec3d& towardsSun) {
    osg::Vec3d right = osg::Vec3d(1e-9, 0, 1) ^ towardsSun;
    right.normalize();
    const osg::Vec3d up = towardsSun ^ right;
    osg::Matrixd axes;
    for (int i = 0; i < 3; ++i) {
        axes(i, 0) = right[i];
        axes(i, 1) = up[i];
        axes(i, 2) = towardsSun[i];
    }
    return axes;
}

render::Frustum castersOf(const render::Viewpoint& viewpoint, const osg::Matrixd& axes, const osg::Vec3d& centre,
                          double halfWidth, double texel) {
    render::Frustum casters{viewpoint.eye};
    const auto axis = [&](int i) { return osg::Vec3d(axes(0, i), axes(1, i), axes(2, i)); };
    for (const int i : {0, 1}) {
        for (const double sign : {-1, 1}) casters.sides.emplace_back(axis(i) * sign, halfWidth - centre[i] * sign);
    }
    // A shadow that starts outside a side of the view and leads away from it never comes in.
    for (const osg::Vec4d& side : viewpoint.sides) {
        const osg::Vec3d inwards(side.x(), side.y(), side.z());
        if (inwards * axis(2) >= 0) casters.sides.emplace_back(inwards, side.w() + 12 * texel);
    }
    // Nor does one that starts behind the map.
    if (casters.sides.size() < 8) casters.sides.emplace_back(axis(2), depthReach * halfWidth - centre.z());
    return casters;
}

}  // namespace

Cascades fitCascades(const render::Viewpoint& viewpoint, const osg::Vec3d& towardsSun,
                     const settings::Shadows& settings, const world::WorldInfo& world) {
    const double most = mostCells * world.cellSize;
    const double reach =
        settings.maximumShadowMapDistance > 0 ? std::min(settings.maximumShadowMapDistance, most) : most;
    const int count = settings.numberOfShadowMaps;
    const double growth = std::pow(40.0, 1.0 / count) + 0.5;
    const osg::Matrixd axes = axesOf(towardsSun);

    Cascades result{{.toSunAxes = axes,
                     .fadeStart = static_cast<float>(reach * settings.shadowFadeStart),
                     .perFadeLength = static_cast<float>(1 / (reach * std::max(1 - settings.shadowFadeStart, 1e-3))),
                     .perTexel = 1.0F / static_cast<float>(settings.shadowMapResolution),
                     .count = count}};
    const osg::Vec3d eye = viewpoint.eye * axes;
    for (int i = 0; i < count; ++i) {
        const double halfWidth = reach / reachPerHalfWidth / std::pow(growth, count - 1 - i);
        const double texel = 2 * halfWidth / settings.shadowMapResolution;
        osg::Vec3d centre = eye + render::forwardOf(viewpoint.toClip) * axes * (lead * halfWidth);
        for (int axis = 0; axis < 3; ++axis) centre[axis] = std::round(centre[axis] / texel) * texel - eye[axis];
        result.block.cascades.at(i) = osg::Vec4d(centre, 1 / halfWidth);

        const osg::Matrixd toClip = axes * osg::Matrixd::translate(-centre) *
                                    osg::Matrixd::scale(1 / halfWidth, 1 / halfWidth, 0.5 / (depthReach * halfWidth)) *
                                    osg::Matrixd::translate(0, 0, 0.5);
        render::Frustum casters = castersOf(viewpoint, axes, centre, halfWidth, texel);
        render::ViewBlock view(toClip, casters, viewpoint.pixelsPerRadian, world.unitsPerMetre);
        view.shadowTexelsPerUnit = static_cast<float>(1 / texel);
        result.maps.push_back({view, std::move(casters), 2 * halfWidth + longestShadowMetres * world.unitsPerMetre});
    }
    return result;
}

}  // namespace farshore::look
