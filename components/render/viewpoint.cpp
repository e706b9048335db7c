#include "components/render/viewpoint.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace farshore::render {
namespace {

/// Whether, for each side, the innermost corner of a box is inside it; or with `half` negative, the outermost.
bool isInside(std::span<const osg::Vec4d> sides, const osg::Vec3d& centre, const osg::Vec3d& half) {
    return std::ranges::all_of(sides, [&](const osg::Vec4d& side) {
        const osg::Vec3d reach(std::abs(side.x()), std::abs(side.y()), std::abs(side.z()));
        return centre * side + half * reach >= 0;
    });
}

std::vector<osg::Vec4d> sidesOf(const osg::Matrixd& toClip) {
    const auto column = [&](int i) { return osg::Vec4d(toClip(0, i), toClip(1, i), toClip(2, i), toClip(3, i)); };
    std::vector sides{column(3) + column(0), column(3) - column(0), column(3) + column(1), column(3) - column(1)};
    for (osg::Vec4d& side : sides) side /= std::hypot(side.x(), side.y(), side.z());
    return sides;
}

}  // namespace

bool Frustum::sees(const osg::BoundingBoxd& box) const {
    return isInside(sides, box.center() - eye, (box._max - box._min) / 2);
}

bool Frustum::seesAllOf(const osg::BoundingBoxd& box) const {
    return isInside(sides, box.center() - eye, (box._min - box._max) / 2);
}

bool Frustum::sees(const osg::Vec3d& centre, double radius) const {
    return std::ranges::all_of(sides, [&](const osg::Vec4d& side) { return centre * side >= -radius; });
}

Viewpoint::Viewpoint(const osg::Matrixd& modelView, const osg::Matrixd& projection, int pixelsWide, int pixelsHigh,
                     double nearClip, double viewingDistance)
    : Frustum{osg::Matrixd::inverse(modelView).getTrans()},
      rotation(modelView),
      isPerspective(projection(2, 3) != 0),
      width(pixelsWide),
      height(pixelsHigh) {
    rotation.setTrans(0, 0, 0);
    const double scale = osg::Vec3d(rotation(0, 0), rotation(0, 1), rotation(0, 2)).length();

    osg::Matrixd reversed = projection;
    reversed(0, 2) = reversed(1, 2) = 0;
    reversed(2, 2) = isPerspective ? 0 : 0.5 / (viewingDistance * scale);
    reversed(3, 2) = isPerspective ? nearClip * scale : 0.5;
    const auto row = [this](int i) { return osg::Vec3d(rotation(i, 0), rotation(i, 1), rotation(i, 2)); };
    isMirrored =
        (row(0) ^ row(1)) * row(2) * (projection(0, 0) * projection(1, 1) - projection(0, 1) * projection(1, 0)) < 0;
    toClip = rotation * reversed * osg::Matrixd::scale(isMirrored ? -1 : 1, 1, 1);
    // An orthographic view gets the detail of a 60 degree one from the same place.
    pixelsPerRadian = height / 2.0 * (isPerspective ? std::abs(projection(1, 1)) : std::sqrt(3.0));

    sides = sidesOf(toClip);
}

Viewpoint Viewpoint::inMirror(double level, int pixelsWide, int pixelsHigh) const {
    const double above = level - eye.z();
    Viewpoint seen = *this;
    seen.toClip = osg::Matrixd::scale(1, 1, -1) * osg::Matrixd::translate(0, 0, 2 * above) * toClip *
                  osg::Matrixd::scale(-1, 1, 1);
    seen.sides = sidesOf(seen.toClip);
    seen.sides.emplace_back(0, 0, 1, -above);
    seen.width = pixelsWide;
    seen.height = pixelsHigh;
    seen.pixelsPerRadian *= static_cast<double>(pixelsHigh) / height;
    seen.mirror = level;
    return seen;
}

Viewpoint Viewpoint::shownFrom(const Viewpoint& other) const {
    Viewpoint shown = other;
    shown.eye = eye;
    shown.sides = sides;
    shown.pixelsPerRadian = pixelsPerRadian;
    shown.rotation.preMultTranslate(eye - other.eye);
    shown.toClip.preMultTranslate(eye - other.eye);
    return shown;
}

osg::Vec3d forwardOf(const osg::Matrixd& toClip) {
    // In perspective w grows that way. Otherwise w is constant, and depth falls.
    const auto gradient = [&](int i) { return osg::Vec3d(toClip(0, i), toClip(1, i), toClip(2, i)); };
    const osg::Vec3d forward = gradient(3) - gradient(2);
    return forward / forward.length();
}

double distance(const osg::Vec3d& point, const osg::BoundingBoxd& box) {
    const auto gap = [&](int axis) { return std::clamp(point[axis], box._min[axis], box._max[axis]) - point[axis]; };
    return osg::Vec3d(gap(0), gap(1), gap(2)).length();
}

}  // namespace farshore::render
