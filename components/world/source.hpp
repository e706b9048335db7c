#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <osg/Quat>
#include <osg/Vec3d>

#include "components/core/geometry.hpp"
#include "components/core/image.hpp"
#include "components/world/model.hpp"

namespace farshore::world {

using LayerId = std::uint16_t;
using ModelId = std::uint32_t;
using ObjectId = std::uint64_t;

/// Height intervals along a cell's edge. Cell (0, 0) has its south-west corner at the origin.
inline constexpr int cellIntervals = 64;
inline constexpr int maxLayers = 1024;

struct GroundLayer {
    std::string name;
    double tileSize = 4;  ///< How wide one repeat of its texture is. A repeat starts at the origin, top to the north.
};

struct Lake {
    std::string name;
    double level = 0;
    /// Closed rings, in either direction. A point is in the lake if it is in an odd number of them.
    std::vector<std::vector<osg::Vec2d>> outline;
};

struct River {
    std::string name;
    std::vector<osg::Vec3d> line;  ///< The middle of its surface, downstream: at least two points, and never rising.
    double width = 0;
    double speed = 0;  ///< In units a second.
};

/// What is known of a world without reading it. Lengths are in the world's units.
struct WorldInfo {
    double unitsPerMetre = 1;
    double cellSize = 128;
    core::Rect area;  ///< Where the data is. The ground goes on outside it, as a flat sea floor.
    double lowest = 0;
    double highest = 0;
    std::optional<double> seaLevel;
    std::vector<Lake> lakes;
    std::vector<River> rivers;
    std::vector<GroundLayer> layers;  ///< From 1 to `maxLayers`.
    int layerTextureSize = 512;       ///< The power of two that every layer's texture is scaled to.
    bool hasGroundcover = false;
    bool hasContactFoam = false;  ///< Whether any of its objects asks for it.
    /// A view to open with. Without one, the viewer finds an overview.
    struct Start {
        osg::Vec3d eye;
        osg::Vec3d target;
    };
    std::optional<Start> start;
    std::size_t modelCount = 0;  ///< If it is known. With very many, each gets a smaller impostor.
};

struct LayerWeights {
    LayerId layer = 0;
    std::vector<std::uint8_t> weights;
};

/// The ground at each point of a grid. Only `heights` and one layer are needed.
struct Ground {
    std::vector<float> heights;
    std::vector<LayerWeights> layers;  ///< Those in use, in order of id. At each point they add up to about 255.
    std::vector<osg::Vec3f> normals;   ///< Replace those of the heights.
    std::vector<core::Rgba> tint;      ///< Multiplies the layers' colour.
    /// Objects as seen from too far to draw them: their mean colour, and in alpha how much ground they hide.
    std::vector<core::Rgba> canopy;
    float canopyRadius = 0;  ///< The radius of a typical object in the canopy.
};

struct LayerImages {
    core::Image color;      ///< Its alpha means nothing. One pixel is a plain colour.
    core::Image normalMap;  ///< May be empty.
};

struct Object {
    ObjectId id = 0;  ///< The same in every query and every run.
    ModelId model = 0;
    osg::Vec3d position;
    osg::Quat rotation;
    float scale = 1;
    core::Rgba teamColor;
    float sway = 0;            ///< How freely it bends in the wind, from 0 to 1: grass is 1, and a tree about 0.2.
    bool contactFoam = false;  ///< Foam and shallows gather where it stands in water.
};

struct ObjectQuery {
    core::Rect area;      ///< Objects whose position is in it.
    float minRadius = 0;  ///< Objects whose `Model::radius` x scale is at least this.
    std::size_t limit = std::numeric_limits<std::size_t>::max();
    bool onlyContactFoam = false;  ///< The caller wants only those that ask for it. A source may give others too.
};

/// Hears of an area whose ground or objects have changed, on the thread that changed them, once reads give the new.
/// It must not throw, or wait for another thread that uses the source.
using ChangeListener = std::function<void(const core::Rect& area)>;
/// Keeps a listener. Letting go of it waits for a call on another thread to end, and none follows.
using Subscription = std::shared_ptr<const void>;

/// A world's data. Worker threads call every function, at the same time; the frame thread calls only `info` and
/// `subscribe`. Between changes an answer depends on the question alone. Its cost follows its size, however large
/// the area.
/// A function that throws costs the chunk that asked, and one warning.
class WorldSource {
public:
    virtual ~WorldSource() = default;

    [[nodiscard]] virtual const WorldInfo& info() const = 0;

    /// A height for each point, anywhere. A grid much coarser than the data may get smoothed heights.
    [[nodiscard]] virtual std::vector<float> readHeights(const core::Grid& grid) const = 0;
    [[nodiscard]] virtual Ground readGround(const core::Grid& grid) const = 0;
    [[nodiscard]] virtual LayerImages readLayer(LayerId layer) const = 0;
    /// For each point, 1 if its quad of the finest lattice is a hole, and otherwise 0. It may be empty if none is.
    /// Ask at the middles of quads. A hole still has heights.
    [[nodiscard]] virtual std::vector<std::uint8_t> readHoles(const core::Grid&) const { return {}; }

    /// In a fixed order. Nothing, and quickly, if there may be more than the limit: the caller then asks for less.
    [[nodiscard]] virtual std::optional<std::vector<Object>> readObjects(const ObjectQuery& query) const = 0;
    /// Grass and the like, whose position is in an area at most a cell wide. It is drawn only near the eye, cannot be
    /// picked, and is not among the objects. Asked only if `hasGroundcover`.
    [[nodiscard]] virtual std::vector<Object> readGroundcover(const core::Rect&) const { return {}; }
    /// Never null. Asking again is cheap, and gives the same pointer.
    [[nodiscard]] virtual std::shared_ptr<const Model> readModel(ModelId model) const = 0;

    /// A source that changes gives its `Announcer`'s. The result may outlive the source.
    [[nodiscard]] virtual Subscription subscribe(const ChangeListener&) const { return nullptr; }

    /// The exact height at one point.
    [[nodiscard]] float heightAt(const osg::Vec2d& point) const { return readHeights({point, 0, 1}).front(); }
};

}  // namespace farshore::world
