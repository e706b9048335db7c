#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <osg/BoundingBox>

namespace farshore::objects {

/// Triangles, arranged to measure distances to them.
class Surface {
public:
    Surface(std::span<const osg::Vec3f> positions, std::span<const std::uint32_t> indices);

    /// To the nearest triangle, or to the first found within `nearEnough`. Infinite if there are none.
    [[nodiscard]] float distance(const osg::Vec3f& point, float nearEnough) const;
    /// Points spread over it, evenly by area. Always the same ones.
    [[nodiscard]] std::vector<osg::Vec3f> samples(int count) const;

private:
    using Triangle = std::array<osg::Vec3f, 3>;

    void build(std::size_t node, std::span<Triangle> triangles);
    void search(std::size_t node, std::span<const Triangle> triangles, const osg::Vec3f& point, float nearEnough,
                float& best) const;

    std::vector<Triangle> triangles_;
    std::vector<osg::BoundingBoxf> boxes_;  ///< Node n has the halves 2n and 2n + 1; node 1 is the whole.
};

}  // namespace farshore::objects
