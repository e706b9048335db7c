#pragma once

#include <array>

#include <osg/Matrixf>

#include "components/render/viewpoint.hpp"

namespace farshore::render {

/// The uniform block of render/view.glsl.
struct ViewBlock {
    static constexpr int binding = 0;

    ViewBlock(const Viewpoint& viewpoint, double unitsPerMetre)
        : toClip(viewpoint.toClip),
          fromClip(osg::Matrixd::inverse(viewpoint.toClip)),
          sides{viewpoint.sides[0], viewpoint.sides[1], viewpoint.sides[2], viewpoint.sides[3]},
          eyeHeight(static_cast<float>(viewpoint.eye.z())),
          pixelsPerRadian(static_cast<float>(viewpoint.pixelsPerRadian)),
          metresPerUnit(static_cast<float>(1 / unitsPerMetre)) {}

    osg::Matrixf toClip;
    osg::Matrixf fromClip;
    std::array<osg::Vec4f, 4> sides;
    float eyeHeight;
    float pixelsPerRadian;
    float metresPerUnit;
    float padding = 0;
};

}  // namespace farshore::render
