#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <osg/BoundingBox>

namespace farshore::objects {

/// Triangles, arranged to find the one nearest to a point.
class Surface {
public:
    struct Nearest {
        float distance;          ///< Infinite if there are no triangles.
        std::uint32_t triangle;  ///< Its place in the indices, over three.
    };

    Surface(std::span<const osg::Vec3f> positions, std::span<const std::uint32_t> indices);

    /// The search ends at the first triangle within `nearEnough`.
    [[nodiscard]] Nearest nearest(const osg::Vec3f& point, float nearEnough = 0) const;
    /// Points spread over it, evenly by area. Always the same ones.
    [[nodiscard]] std::vector<osg::Vec3f> samples(int count) const;

private:
    struct Triangle {
        std::array<osg::Vec3f, 3> corners;
        std::uint32_t number;
    };

    void build(std::size_t node, std::span<Triangle> triangles);
    void search(std::size_t node, std::span<const Triangle> triangles, const osg::Vec3f& point, float nearEnough,
                Nearest& best) const;

    std::vector<Triangle> triangles_;
    std::vector<osg::BoundingBoxf> boxes_;  ///< Node n has the halves 2n and 2n + 1; node 1 is the whole.
};

}  // namespace farshore::objects
