#include "components/scene/debug.hpp"

#include <array>

namespace farshore {

std::span<const DebugViewInfo> debugViews() {
    using enum DebugView;
    static constexpr auto views = std::to_array<DebugViewInfo>({
        {None, "none", "The world as it is."},
        {Borders, "borders", "Yellow lines are the borders of chunks."},
        {Lod, "lod",
         "Ground runs from red to violet as its chunks grow. Whole meshes are red, simpler ones yellow to green, and "
         "impostors blue."},
        {Batches, "batches", "Each batch has a colour. Objects that are not batched keep their own."},
        {Composite, "composite",
         "Orange ground is painted from a composite map, and blue ground from its real layers."},
        {Wireframe, "wireframe", "The triangles of ground and meshes. Impostors have none, and are blue."},
        {Overdraw, "overdraw",
         "The ground, meshes and impostors that cover a pixel: blue for 1, green for 4, yellow for 8, red for 16 and "
         "white for 32."},
        {Shore, "shore", "Water runs from red at the shore to violet 750 m out, with a line every 25 m."},
        {Collision, "collision", "The solid triangles of nearby objects, and the lattice that the ground collides on."},
        {QuadTree, "quadtree",
         "A map of the chunks, north up and magnified round the eye. Those in view are bright, and those that are "
         "awaited white."},
    });
    return views;
}

}  // namespace farshore
