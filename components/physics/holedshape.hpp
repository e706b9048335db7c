#pragma once

#include <cstdint>
#include <vector>

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

namespace farshore::physics {

/// A square heightfield with z up, less some of its quads.
class HoledShape final : public btHeightfieldTerrainShape {
public:
    using btHeightfieldTerrainShape::btHeightfieldTerrainShape;

    /// One for each quad, row by row: it is left out unless that is 0.
    void setHoles(std::vector<std::uint8_t> holes);
    void processAllTriangles(btTriangleCallback* callback, const btVector3& low, const btVector3& high) const override;

private:
    [[nodiscard]] bool isInHole(const btVector3* triangle) const;

    std::vector<std::uint8_t> holes_;
};

}  // namespace farshore::physics
