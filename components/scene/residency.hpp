#pragma once

#include <memory>
#include <optional>
#include <span>

#include "components/objects/edited.hpp"
#include "components/scene/counters.hpp"
#include "components/scene/destinations.hpp"
#include "components/scene/options.hpp"
#include "components/scene/painter.hpp"
#include "components/scene/workshop.hpp"

namespace farshore::scene {

/// One view's place in the paging.
struct Outlook {
    render::Pager::ViewId id;
    const render::Viewpoint& viewpoint;
    osg::Vec3d eyeSoon;
    osg::Vec3d player;
    const Style& style;
    const world::ObjectEditTree& edits;
    bool isBackground = false;
};

struct Choice {
    terrain::Selection ground;
    objects::Selection objects;
    water::Selection water;
    std::uint32_t hiddenRevision = 0;
    objects::SolidPages solids;  ///< In place of the objects, in their debug view.

    [[nodiscard]] bool ready() const { return ground.ready && objects.ready && water.ready; }
    [[nodiscard]] bool complete() const { return ground.complete && objects.complete && water.ready; }
};

/// The part of a world that one GL context holds. Its views share chunks, and one budget.
class Residency {
public:
    Residency(const std::shared_ptr<const water::Shore>& shore, const settings::Settings& settings,
              const SceneOptions& options);

    /// Lets up to `uploadBytes` of built chunks through, and chooses among those that can be drawn.
    /// The choice points into the pager until `schedule`, which must follow.
    [[nodiscard]] Choice choose(const Outlook& outlook, std::size_t uploadBytes);
    void schedule(render::Pager::ViewId view, std::size_t targetBytes, bool onlyInView = false);
    /// Takes a destination one step further, in the background.
    [[nodiscard]] PreloadProgress preload(const Outlook& outlook, std::size_t uploadBytes);
    void forget(render::Pager::ViewId view) { schedule(view, targetBytes_); }

    [[nodiscard]] Selected count(const Choice& choice, const osg::Vec3d& eye, const world::ObjectEditTree& edits) const;
    void edit(world::ObjectId id, const world::ObjectEdit& edit);
    void invalidate(std::span<const core::Rect> areas);
    /// With `everywhere`, all water is measured again. Otherwise only where `invalidate` then says.
    void setShore(std::shared_ptr<const water::Shore> shore, bool everywhere);

    [[nodiscard]] PagingCounters counters() const;
    [[nodiscard]] const std::shared_ptr<Painter>& painter() const { return painter_; }

private:
    const world::WorldSource& source_;
    settings::Terrain settings_;
    bool hasObjects_;
    Workshop::Pointer workshop_;
    render::Pager pager_;
    objects::EditedObjects edited_;
    std::shared_ptr<Painter> painter_;
    std::size_t targetBytes_ = 0;
};

}  // namespace farshore::scene
