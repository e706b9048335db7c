#pragma once

#include "components/objects/report.hpp"
#include "components/scene/cues.hpp"
#include "components/scene/views.hpp"
#include "components/world/changes.hpp"

namespace osgUtil {
class CullVisitor;
}

namespace farshore::scene {

/// One source, paged for one set of `[Terrain]` keys, and the work of its frames. One thread uses it at a time.
struct Director {
    Director(std::shared_ptr<const world::WorldSource> worldSource, std::shared_ptr<const Style> firstStyle,
             const SceneOptions& sceneOptions, Cues& sceneCues);

    [[nodiscard]] const settings::Settings& settings() const { return style->settings; }
    [[nodiscard]] osg::BoundingBoxd bounds() const;
    /// While the scene is frozen, a camera keeps the eye that it had.
    [[nodiscard]] render::Viewpoint viewpointOf(const osg::Camera& camera, const osg::Matrixd& modelView,
                                                const osg::Matrixd& projection, const osg::Viewport& viewport);

    /// Returns the view that it drew, if it could.
    const View* cull(osgUtil::CullVisitor& visitor, nodes::Pieces pieces);
    /// Pages and uploads for a view that another director draws. True once it could take over at full detail.
    bool rehearse(osgUtil::CullVisitor& visitor, const View& drawn);
    [[nodiscard]] Choice choose(const View& view, std::size_t uploadBytes) const;
    /// Takes one destination further: this one, or else the first that is not ready.
    void preload(const Destination* destination, std::size_t uploadBytes);
    [[nodiscard]] Selected selected(const View& view) const;
    [[nodiscard]] ObjectReport explain(const View& view, const world::Object& object, const world::Model& model) const;

    /// From the next frame on. It must share its pages with the one before.
    void setStyle(std::shared_ptr<const Style> next);
    void edit(world::ObjectId id, const std::function<void(world::ObjectEdit&)>& change);
    /// For a change that the source does not announce.
    void invalidate(const core::Rect& area);
    /// Takes up what the source has announced.
    void followSource();
    /// Takes up changed options.
    void refreshWater();
    /// Has all shores measured again.
    void remeasure(world::Waters waters);

    const std::shared_ptr<const world::WorldSource> source;
    const world::WorldInfo& world;
    const SceneOptions& options;
    Cues& cues;
    world::PendingChanges changes{*source};
    std::shared_ptr<const Style> style;
    water::State water;
    Views views;
    world::ObjectEditTree edits;
    double lastCull = -HUGE_VAL;  ///< On the steady clock.

private:
    [[nodiscard]] std::unique_ptr<Residency> makeResidency();
    [[nodiscard]] std::size_t uploadBudget() const;
    /// Answers a question about what a view would draw now, in a round of paging of its own.
    [[nodiscard]] auto ask(const View& view, auto question) const;
    void rebuild(std::span<const core::Rect> areas);
};

/// Seconds.
[[nodiscard]] double steadyClock();

}  // namespace farshore::scene
