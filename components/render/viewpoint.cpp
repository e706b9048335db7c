#include "components/render/viewpoint.hpp"

#include <algorithm>
#include <cmath>

namespace farshore::render {

Viewpoint::Viewpoint(const osg::Matrixd& modelView, const osg::Matrixd& projection, int pixelsWide, int pixelsHigh,
                     double nearClip, double viewingDistance)
    : eye(osg::Matrixd::inverse(modelView).getTrans()), rotation(modelView), width(pixelsWide), height(pixelsHigh) {
    rotation.setTrans(0, 0, 0);
    const double scale = osg::Vec3d(rotation(0, 0), rotation(0, 1), rotation(0, 2)).length();
    const bool perspective = projection(2, 3) != 0;

    osg::Matrixd reversed = projection;
    reversed(0, 2) = reversed(1, 2) = 0;
    reversed(2, 2) = perspective ? 0 : 0.5 / (viewingDistance * scale);
    reversed(3, 2) = perspective ? nearClip * scale : 0.5;
    toClip = rotation * reversed;
    // An orthographic view gets the detail of a 60 degree one from the same place.
    pixelsPerRadian = height / 2.0 * (perspective ? std::abs(projection(1, 1)) : std::sqrt(3.0));

    const auto column = [this](int i) { return osg::Vec4d(toClip(0, i), toClip(1, i), toClip(2, i), toClip(3, i)); };
    sides = {column(3) + column(0), column(3) - column(0), column(3) + column(1), column(3) - column(1)};
    for (osg::Vec4d& side : sides) side /= std::hypot(side.x(), side.y(), side.z());
}

bool Viewpoint::sees(const osg::BoundingBoxd& box) const {
    const osg::Vec3d centre = box.center() - eye;
    const osg::Vec3d half = (box._max - box._min) / 2;
    return std::ranges::all_of(sides, [&](const osg::Vec4d& side) {
        const osg::Vec3d reach(std::abs(side.x()), std::abs(side.y()), std::abs(side.z()));
        return centre * side + half * reach >= 0;
    });
}

double distance(const osg::Vec3d& point, const osg::BoundingBoxd& box) {
    const auto gap = [&](int axis) { return std::clamp(point[axis], box._min[axis], box._max[axis]) - point[axis]; };
    return osg::Vec3d(gap(0), gap(1), gap(2)).length();
}

}  // namespace farshore::render
