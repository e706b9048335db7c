#pragma once

#include <optional>
#include <vector>

#include "components/render/horizon.hpp"
#include "components/terrain/quadtree.hpp"
#include "components/water/grids.hpp"
#include "components/water/ribbons.hpp"

namespace farshore::water {

/// A block of the sea or of a lake, as water/sheet.vert reads it.
struct SheetBlock {
    GridBlock grid;
    osg::Vec2f origin;  ///< From the eye, like all below.
    float spacing;
    float level;
    osg::Vec4f cut;          ///< The south-west and north-east corners of the map, or of the lake's shape.
    std::int32_t lake = -1;  ///< Its number. The draw thread puts where its shape is in the store.
    std::int32_t side = 0;   ///< Of its shape, in points.
    float margin = 0;        ///< In the shape's steps.
};

/// All the water that one view can see. The sea has triangles only where its swell shows.
struct Sheets {
    std::optional<core::Rect> sea;  ///< What it is cut to.
    std::vector<SheetBlock> uncut;  ///< Wavy too.
    std::vector<SheetBlock> wavy;
    std::vector<SheetBlock> flat;
    std::vector<RibbonVertex> rivers;
    std::optional<double> largestLevel;  ///< Of the water that takes up most of the view.

    [[nodiscard]] bool hasTriangles() const {
        return !(uncut.empty() && wavy.empty() && flat.empty() && rivers.empty());
    }
};

/// One view's question. Lengths are in the world's units.
struct Lookout {
    const world::WorldInfo& world;
    const render::Viewpoint& viewpoint;
    const render::Horizon& horizon;
    std::span<const terrain::Leaf> leaves;
    bool leavesReachAllTheWay;
    bool isSeaInfinite;
    double crest;  ///< How far the swell rises and falls.
    Grids::Options grids;
};

[[nodiscard]] Sheets sheetsInView(const world::Waters& waters, std::span<const Ribbon> ribbons, const Lookout& lookout);

}  // namespace farshore::water
