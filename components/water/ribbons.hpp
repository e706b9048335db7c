#pragma once

#include <vector>

#include <osg/BoundingBox>
#include <osg/Vec2f>

#include "components/world/waters.hpp"

namespace farshore::water {

struct RibbonVertex {
    osg::Vec3f position;  ///< From the eye.
    osg::Vec2f flow;      ///< In units a second.
    float across;         ///< -1 and 1 are the waterlines.
    float width;
    float fall;  ///< From here to the mouth.
};

/// A stretch of a river's surface, which is culled as one.
class Ribbon {
public:
    /// `first` and `last` are points of its line.
    Ribbon(const world::River& river, std::size_t first, std::size_t last);

    /// Appends its triangles, with fewer bends where a pixel is wider.
    void lay(const osg::Vec3d& eye, double pixel, std::vector<RibbonVertex>& vertices) const;
    /// The height of its point that is nearest to an eye.
    [[nodiscard]] double levelNear(const osg::Vec3d& eye) const;

    osg::BoundingBoxd bounds;
    double area = 0;

private:
    struct Section {
        osg::Vec3d middle;
        osg::Vec3d toLeft;
        osg::Vec2f flow;
    };
    std::vector<Section> sections_;
    double interval_ = 0;
    double width_;
    double mouthLevel_;
};

[[nodiscard]] std::vector<Ribbon> ribbonsOf(std::span<const world::River> rivers);

}  // namespace farshore::water
