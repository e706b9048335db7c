#pragma once

#include <array>
#include <vector>

#include "components/render/viewblock.hpp"
#include "components/settings/settings.hpp"
#include "components/world/source.hpp"

namespace farshore::look {

/// The uniform block of look/cascades.glsl.
struct CascadeBlock {
    static constexpr int binding = 5;

    osg::Matrixf toSunAxes;
    std::array<osg::Vec4f, 8> cascades;  ///< Each map's centre on those axes, and 1 / its half width.
    float fadeStart = 0;
    float perFadeLength = 0;
    float perTexel = 0;
    std::int32_t count = 0;
};

/// One shadow map's view of the objects.
struct Cascade {
    render::ViewBlock view;
    render::Frustum casters;  ///< What is outside it can shade nothing that the eye sees in this map.
    double castersWithin;     ///< Of the eye. Under a low sun, the frustum runs on for miles.
};

struct Cascades {
    CascadeBlock block;
    std::vector<Cascade> maps;  ///< The smallest first.
};

/// A map's size never changes and it moves by whole texels, so shadows stay still as the eye moves and turns.
[[nodiscard]] Cascades fitCascades(const render::Viewpoint& viewpoint, const osg::Vec3d& towardsSun,
                                   const settings::Shadows& settings, const world::WorldInfo& world);

}  // namespace farshore::look
