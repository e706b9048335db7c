#pragma once

#include <osg/Vec2f>

#include "components/render/atlas.hpp"
#include "components/render/table.hpp"

namespace farshore::terrain {

/// A patch as files/shaders/terrain reads it.
struct PatchRow {
    // Its chunk's.
    osg::Vec4f surfaceMap;  ///< This and the next two are places in the atlas.
    osg::Vec4f colorMap;    ///< The composite map, or the tint over real layers.
    osg::Vec4f canopyMap;
    osg::Vec3f crowns;  ///< An offset and a scale into the noise map.
    float perCanopyReach;
    std::int32_t firstLayer;  ///< The palette, and after it the places of the layers' weights, four layers to a map.
    std::int32_t layerCount;
    std::int32_t weightMaps;  ///< 0 under a composite map.
    float rimGap;

    osg::Vec2f corner;  ///< The chunk's south-west one, from the eye.
    float size;
    float morph;

    std::int32_t firstColumn;
    std::int32_t firstRow;
    std::int32_t stride;
    std::int32_t intervals;

    std::int32_t firstHeight;
    std::int32_t side;
    std::int32_t firstRim;
    std::int32_t index;  ///< Its own, in this frame.
};

/// What all the chunks of one GL context share, so that one draw call draws them and one shader paints them.
/// For the draw thread.
struct Store {
    render::Atlas maps;
    render::Table<osg::Vec2f> heights;
    render::Table<osg::Vec4f> palettes;
    render::Table<std::uint32_t> holes;
};

}  // namespace farshore::terrain
