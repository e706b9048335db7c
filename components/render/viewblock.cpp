#include "components/render/viewblock.hpp"

#include <algorithm>

namespace farshore::render {

ViewBlock::ViewBlock(const osg::Matrixd& eyeRelativeToClip, const Frustum& frustum, double sharpness,
                     double unitsPerMetre)
    : toClip(eyeRelativeToClip),
      fromClip(osg::Matrixd::inverse(eyeRelativeToClip)),
      forward(forwardOf(eyeRelativeToClip)),
      eyeHeight(static_cast<float>(frustum.eye.z())),
      pixelsPerRadian(static_cast<float>(sharpness)),
      metresPerUnit(static_cast<float>(1 / unitsPerMetre)),
      sideCount(static_cast<std::int32_t>(std::min(frustum.sides.size(), sides.size()))) {
    std::copy_n(frustum.sides.begin(), sideCount, sides.begin());
}

ViewBlock::ViewBlock(const Viewpoint& viewpoint, double unitsPerMetre)
    : ViewBlock(viewpoint.toClip, viewpoint, viewpoint.pixelsPerRadian, unitsPerMetre) {
    if (viewpoint.mirror) mirrorPlane = viewpoint.sides.back();
}

}  // namespace farshore::render
