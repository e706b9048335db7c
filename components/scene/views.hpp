#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>

#include <osg/Camera>
#include <osg/observer_ptr>

#include "components/scene/residency.hpp"

namespace farshore::scene {

/// What is kept for one of the host's cameras.
struct View {
    osg::observer_ptr<const osg::Camera> camera;
    Residency* residency = nullptr;
    render::Pager::ViewId id = 0;
    std::size_t lastCull = 0;
    std::optional<render::Viewpoint> viewpoint;  ///< The latest.
    osg::Vec3d step;                             ///< How far the eye moves in a frame, smoothed.
    double stepSeconds = 1.0 / 60;               ///< How long a frame lasts, smoothed.
    double seconds = 0;
    double frames = 0;  ///< Each counts by the speed of the world's clock.
    bool ready = false;
    std::shared_ptr<Easel> easel;
    std::shared_ptr<DrawCounts> counts = std::make_shared<DrawCounts>();

    /// Takes a new frame's viewpoint and simulation time.
    void move(const render::Viewpoint& next, double now, double cellSize);
    /// Where the eye will be after `[Cells] prediction time`.
    [[nodiscard]] osg::Vec3d eyeSoon(const settings::Cells& settings) const;
};

/// The cameras that have met a scene, and the GL contexts that they draw in.
class Views {
public:
    using MakeResidency = std::function<std::unique_ptr<Residency>()>;

    explicit Views(MakeResidency makeResidency) : makeResidency_(std::move(makeResidency)) {}

    /// Makes it on first use, and forgets views that have not been used for long. Without a context, the view
    /// prepares a residency that the first context to draw it takes over.
    View& use(const osg::Camera& camera, std::optional<unsigned> contextId);
    [[nodiscard]] View* find(const osg::Camera& camera);

    /// The eye of the view that was used last.
    [[nodiscard]] std::optional<osg::Vec3d> latestEye() const;
    /// Makes it on first use. Without a context it is any that there is, or one for the first context to take over.
    Residency& residencyOf(std::optional<unsigned> contextId);

    /// The render targets of all the views that share this one's residency.
    [[nodiscard]] std::size_t targetBytes(const View& view) const;

    template <class Visit>
    void forEachResidency(Visit visit) const {
        for (const auto& [contextId, residency] : residencies_) visit(*residency);
    }

    /// Forgets all that belongs to a context, or with null to any, unless a camera there still draws it. OSG also asks
    /// this when it removes one view of several.
    void release(osg::State* state);
    /// Forgets all that belongs to contexts that have closed.
    void dropOrphans();

private:
    void drop(const std::function<bool(unsigned contextId, const Residency&)>& isGone);
    void forget(const std::function<bool(const View&)>& isGone);

    MakeResidency makeResidency_;
    std::map<std::optional<unsigned>, std::unique_ptr<Residency>> residencies_;
    std::list<View> views_;
    std::size_t culls_ = 0;
};

}  // namespace farshore::scene
