#include "components/physics/holedshape.hpp"

#include <utility>

namespace farshore::physics {

void HoledShape::setHoles(std::vector<std::uint8_t> holes) {
    holes_ = std::move(holes);
    // A ray at a terrain shape does not go through `processAllTriangles`. Bullet has no class of this type, and takes
    // its custom concave type for a distance field.
    m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE;
}

bool HoledShape::isInHole(const btVector3* triangle) const {
    const btVector3 middle = (triangle[0] + triangle[1] + triangle[2]) / 3 / m_localScaling + m_localOrigin;
    const int quad = static_cast<int>(middle.y()) * (m_heightStickWidth - 1) + static_cast<int>(middle.x());
    return holes_[quad] != 0;
}

void HoledShape::processAllTriangles(btTriangleCallback* callback, const btVector3& low, const btVector3& high) const {
    struct Filter : btTriangleCallback {
        Filter(const HoledShape& holed, btTriangleCallback& wanted) : shape(holed), next(wanted) {}
        void processTriangle(btVector3* triangle, int part, int index) override {
            if (!shape.isInHole(triangle)) next.processTriangle(triangle, part, index);
        }
        const HoledShape& shape;
        btTriangleCallback& next;
    } filter(*this, *callback);
    btHeightfieldTerrainShape::processAllTriangles(holes_.empty() ? callback : &filter, low, high);
}

}  // namespace farshore::physics
