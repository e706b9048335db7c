#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "components/world/model.hpp"

namespace farshore::objects {

using Indices = std::vector<std::uint32_t>;

/// The parts of a model as one mesh, divided into patches. Any three vertices of a patch make a triangle of the right
/// colours: it lies in one part, and crosses no edge in an atlas or in the vertices' colours. Normals do not divide it.
class Patches {
public:
    using Corners = std::array<std::uint32_t, 3>;

    /// The parts must outlive this. Their vertices are numbered one after another.
    explicit Patches(const std::vector<const world::Part*>& parts);

    [[nodiscard]] const std::vector<osg::Vec3f>& positions() const { return positions_; }
    [[nodiscard]] const Indices& indices() const { return indices_; }
    [[nodiscard]] std::uint32_t patch(std::uint32_t vertex) const { return patch_[vertex]; }
    /// A number below the count of vertices, which all at one position share.
    [[nodiscard]] std::uint32_t place(std::uint32_t vertex) const { return place_[vertex]; }
    /// One vertex for all at its position that differ only in their normals, or too little to see.
    [[nodiscard]] std::uint32_t welded(std::uint32_t vertex) const { return welded_[vertex]; }

    /// Adds a triangle, unless it has no area. Of the vertices at each corner and in its patch, it takes the one that
    /// is coloured most like that corner of `model` and whose normal suits the triangle.
    void addTriangle(Indices& to, Corners corners, Corners model) const;

private:
    [[nodiscard]] bool alike(std::uint32_t a, std::uint32_t b) const;
    void joinAlike(const std::vector<std::uint64_t>& keys, Indices& sets) const;

    std::vector<world::Vertex> vertices_;
    std::vector<const world::Part*> parts_;  ///< Of each vertex.
    std::vector<osg::Vec3f> positions_;
    Indices indices_;
    Indices place_;
    Indices welded_;
    Indices patch_;
    Indices nextTwin_;  ///< Rings of the vertices at one position.
};

}  // namespace farshore::objects
