#pragma once

#include <string>
#include <vector>

#include "components/render/gl.hpp"
#include "components/render/viewpoint.hpp"
#include "components/settings/settings.hpp"
#include "components/world/lamp.hpp"

namespace farshore::look {

/// The lamps that may reach each part of a view. A pixel is lit by its cluster's, so how objects are batched has no
/// say in their lighting. look/lamps.glsl reads it.
class Clusters {
public:
    static constexpr int columns = 24;
    static constexpr int rows = 14;
    static constexpr int slices = 40;                ///< By distance, which doubles over every four.
    static constexpr std::size_t mostLamps = 16384;  ///< In view; the nearest are kept.

    Clusters() = default;
    /// The order of `lamps` does not matter.
    Clusters(std::vector<world::Lamp> lamps, const render::Viewpoint& viewpoint, double unitsPerMetre,
             const settings::Settings& settings);

    [[nodiscard]] static std::string define();
    /// For the program in use.
    void bind(render::Gl& gl) const;

private:
    struct Row {
        osg::Vec3f position;
        float perRadius;
        osg::Vec3f color;
        std::uint32_t lot;  ///< Decides between lamps that are as near.
    };

    /// Leaves each cluster at most this many: the nearest, for their radii. If more than that are inside it, a sample
    /// of those shines for them all.
    void thin(int most, const osg::Matrixd& fromClip, double unitsPerMetre);

    std::vector<Row> lamps_;
    /// Where each cluster's list starts in this same array, and where the last one ends; then the lists. An entry
    /// is a lamp's row, and in its upper half how many sixteenths brighter the lamp is there.
    std::vector<std::uint32_t> lists_;
};

}  // namespace farshore::look
