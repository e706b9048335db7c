#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "components/objects/surface.hpp"
#include "components/world/model.hpp"

namespace farshore::objects {

/// The parts of a model as one mesh, divided into patches. Any three vertices of a patch make a triangle of the right
/// colours: it lies in one part, and crosses no edge in an atlas or in the vertices' colours. Normals do not divide it.
class Patches {
public:
    using Indices = std::vector<std::uint32_t>;

    /// The parts must outlive this. Their vertices are numbered one after another.
    explicit Patches(const std::vector<const world::Part*>& parts);

    [[nodiscard]] const std::vector<osg::Vec3f>& positions() const { return positions_; }
    [[nodiscard]] const Indices& indices() const { return indices_; }
    [[nodiscard]] const Surface& surface() const { return surface_; }

    /// The same triangles with one vertex for each position, or for each position in each patch.
    [[nodiscard]] Indices welded(Indices indices) const;
    [[nodiscard]] Indices weldedWithinPatches(Indices indices) const;
    /// Triangles over any vertices, each put into one patch and given the corners there whose normals suit it best.
    [[nodiscard]] Indices unwelded(const Indices& indices) const;

private:
    void findPatches(const std::vector<const world::Part*>& parts);
    [[nodiscard]] std::uint32_t patchFor(std::span<const std::uint32_t, 3> corners) const;
    [[nodiscard]] std::span<const std::uint32_t> twinsInPatch(std::uint32_t vertex, std::uint32_t patch) const;
    [[nodiscard]] std::span<const std::uint32_t> nearestInPatch(std::uint32_t vertex, std::uint32_t patch) const;

    std::vector<osg::Vec3f> positions_;
    std::vector<osg::Vec3f> normals_;
    Indices indices_;
    Surface surface_;
    Indices place_;   ///< For each vertex, a number that all at its position share.
    Indices patch_;   ///< For each vertex.
    Indices sorted_;  ///< Vertices by patch, and then by place.
};

}  // namespace farshore::objects
