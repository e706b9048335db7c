#pragma once

#include <memory>
#include <mutex>

#include "components/look/cascades.hpp"
#include "components/look/clusters.hpp"
#include "components/look/light.hpp"
#include "components/look/sky.hpp"
#include "components/look/wind.hpp"
#include "components/objects/drawlist.hpp"
#include "components/scene/counters.hpp"
#include "components/terrain/patches.hpp"
#include "components/terrain/shadowplan.hpp"
#include "components/water/sea.hpp"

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

/// All that a cull hands to the draw thread.
struct Frame {
    render::Viewpoint viewpoint;
    render::ViewBlock view;
    look::LightBlock light;
    look::SkyBlock sky;
    look::WindBlock wind;
    water::SeaBlock sea;
    std::shared_ptr<DrawCounts> counts;
    bool timesPasses = false;
    terrain::Patches ground;
    objects::DrawList objects;
    look::Clusters lamps;
    terrain::ShadowPlan groundShadows;
    look::Cascades cascades;
    std::vector<objects::DrawList> casters;  ///< One for each cascade.
};

[[nodiscard]] std::shared_ptr<Frame> frameOf(const Director& director, const View& view, Choice choice);

}  // namespace farshore::scene
