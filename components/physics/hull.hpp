#pragma once

#include <vector>

#include <osg/BoundingBox>

class btCollisionShape;

namespace farshore::physics {

/// A shape's volume, in its own space and units, cut into cells.
struct Hull {
    static constexpr int cellsAcross = 4;

    struct Cell {
        osg::Vec3d centre;  ///< Of what the shape fills of it.
        double volume = 0;
    };

    /// The shape counts as solid from its lowest surface to its highest, along z.
    explicit Hull(const btCollisionShape& shape);

    osg::BoundingBoxd box;
    osg::Vec3d cellSize;
    std::vector<Cell> cells;  ///< Those that are not empty.
};

}  // namespace farshore::physics
