#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "components/objects/rasteriser.hpp"
#include "components/objects/surface.hpp"

namespace farshore::objects {

/// Measures how far a simplified mesh is from the whole one. A simplifier's own figure is a mean, and far too low.
class ErrorGauge {
public:
    /// `positions` and `whole` are the parts', one after another. The parts and the positions must outlive this.
    ErrorGauge(const std::vector<const world::Part*>& parts, const osg::BoundingSpheref& bound,
               const std::vector<osg::Vec3f>& positions, const std::vector<std::uint32_t>& whole);

    /// The furthest that either surface is from the other or, if more, the width of the widest blot in which pictures
    /// of them differ: a missing wall can be close to another surface and still be a large hole.
    /// Nothing, and sooner, if that is not below the limit.
    [[nodiscard]] std::optional<float> errorBelow(float limit, const std::vector<std::uint32_t>& indices);

private:
    [[nodiscard]] float blot(const std::vector<std::uint32_t>& indices, float limit);

    std::vector<const world::Part*> parts_;
    const std::vector<osg::Vec3f>& positions_;
    osg::BoundingSpheref bound_;
    Surface whole_;
    std::vector<osg::Vec3f> samples_;
    std::optional<Rasteriser> rasteriser_;  ///< Most meshes fail before it comes to pictures.
    std::vector<core::Image> wholePictures_;
};

}  // namespace farshore::objects
