#pragma once

#include <array>

#include <osg/Matrixf>

#include "components/render/gl.hpp"
#include "components/render/viewpoint.hpp"

namespace farshore::render {

/// The uniform block of render/view.glsl.
struct ViewBlock {
    static constexpr int binding = 0;

    ViewBlock(const osg::Matrixd& eyeRelativeToClip, const Frustum& frustum, double sharpness, double unitsPerMetre);
    ViewBlock(const Viewpoint& viewpoint, double unitsPerMetre);

    osg::Matrixf toClip;
    osg::Matrixf fromClip;
    std::array<osg::Vec4f, 8> sides{};
    osg::Vec3f forward;
    float shadowTexelsPerUnit = 0;  ///< Above 0 for a shadow map's view.
    float eyeHeight;
    float pixelsPerRadian;
    float metresPerUnit;
    std::int32_t sideCount;
    osg::Vec4f mirrorPlane{0, 0, 0, 1};  ///< Facing up, for a view in a mirror.
};

/// Hands a struct with a `binding` to the shaders, for this frame.
template <class Block>
void bindBlock(Gl& gl, const Block& block) {
    gl.streamUniformBlock(Block::binding, bytesOf(block));
}

}  // namespace farshore::render
