#pragma once

#include <future>
#include <memory>
#include <mutex>
#include <optional>

#include "components/look/cascades.hpp"
#include "components/look/clusters.hpp"
#include "components/look/light.hpp"
#include "components/look/sky.hpp"
#include "components/look/wind.hpp"
#include "components/nodes/piece.hpp"
#include "components/objects/drawlist.hpp"
#include "components/objects/solids.hpp"
#include "components/scene/counters.hpp"
#include "components/scene/style.hpp"
#include "components/terrain/patches.hpp"
#include "components/terrain/shadowplan.hpp"
#include "components/water/state.hpp"

namespace farshore::scene {

struct Choice;
struct Director;
struct View;

/// What the draw thread reports of one view.
struct DrawCounts {
    render::TriangleCount query;
    render::PassClock clock;
    std::mutex mutex;  ///< Over `latest`.
    Drawn latest;
};

/// The ground and the objects that show from a viewpoint.
struct Sight {
    render::Viewpoint viewpoint;
    render::ViewBlock view;
    terrain::Patches ground;
    objects::DrawList objects;
};

/// A chunk on the map of the quad tree, as scene/debugmap.glsl reads it.
struct MapTile {
    enum class State : std::int32_t { OutOfView, InView, Awaited };

    osg::Vec2f corner;  ///< From the eye.
    float size;
    State state;
};

/// All that a cull hands to the draw thread.
struct Frame {
    std::shared_ptr<const Style> style;
    Sight direct;
    std::optional<Sight> mirrored;
    look::LightBlock light;
    look::SkyBlock sky;
    look::WindBlock wind;
    water::Plan water;
    std::shared_ptr<DrawCounts> counts;
    bool timesPasses = false;
    std::vector<nodes::Piece> pieces;
    /// Sorted on first use, by when the draw thread has given the GPU something to get on with.
    std::shared_future<look::Clusters> lamps;
    terrain::ShadowPlan groundShadows;
    look::Cascades cascades;
    std::vector<objects::DrawList> casters;  ///< One for each cascade.

    // For debug views.
    objects::SolidPages solids;
    std::vector<MapTile> map;
};

[[nodiscard]] std::shared_ptr<Frame> frameOf(const Director& director, const View& view, const Choice& choice);

}  // namespace farshore::scene
