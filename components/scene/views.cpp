#include "components/scene/views.hpp"

#include <algorithm>

#include <osg/State>

namespace farshore::scene {
namespace {

/// A camera that has missed this many of the others' culls no longer keeps its chunks.
constexpr std::size_t idleCulls = 2000;

}  // namespace

void View::move(const render::Viewpoint& next, double now, double cellSize) {
    const osg::Vec3d moved = viewpoint ? next.eye - viewpoint->eye : osg::Vec3d();
    const bool isTeleport = moved.length() > cellSize + 4 * step.length();
    step = isTeleport ? osg::Vec3d() : step * 0.75 + moved * 0.25;
    viewpoint = next;
    if (now > seconds) stepSeconds += (std::clamp(now - seconds, 1e-4, 0.1) - stepSeconds) * 0.25;
    seconds = now;
}

osg::Vec3d View::eyeSoon(const settings::Cells& settings) const {
    const double ahead = settings.preloadEnabled && settings.preloadExteriorGrid ? settings.predictionTime : 0;
    return viewpoint->eye + step * (ahead / stepSeconds);
}

View& Views::use(const osg::Camera& camera, std::optional<unsigned> contextId) {
    ++culls_;
    dropOrphans();
    View* view = find(camera);
    Residency& residency = view != nullptr && !contextId ? *view->residency : residencyOf(contextId);
    const bool isFull = view == nullptr && views_.size() == Destinations::firstView;
    const View* oldest = isFull ? &*std::ranges::min_element(views_, {}, &View::lastCull) : nullptr;
    forget([&](const View& other) {
        if (&other == view) return other.residency != &residency;
        return !other.camera.valid() || culls_ - other.lastCull > idleCulls || &other == oldest;
    });

    view = find(camera);
    if (view == nullptr) {
        render::Pager::ViewId id = 0;
        while (std::ranges::contains(views_, id, &View::id)) ++id;
        view = &views_.emplace_back(View{.camera = &camera, .residency = &residency, .id = id});
    }
    view->lastCull = culls_;
    return *view;
}

View* Views::find(const osg::Camera& camera) {
    const auto found = std::ranges::find(views_, &camera, [](const View& view) { return view.camera.get(); });
    return found == views_.end() ? nullptr : &*found;
}

Residency& Views::residencyOf(std::optional<unsigned> contextId) {
    if (!contextId && !residencies_.empty()) return *residencies_.begin()->second;
    std::unique_ptr<Residency>& residency = residencies_[contextId];
    if (!residency) {
        auto prepared = contextId ? residencies_.extract(std::nullopt) : decltype(residencies_)::node_type();
        residency = prepared ? std::move(prepared.mapped()) : makeResidency_();
    }
    return *residency;
}

void Views::forget(const std::function<bool(const View&)>& isGone) {
    views_.remove_if([&](const View& view) {
        if (!isGone(view)) return false;
        view.residency->forget(view.id);
        return true;
    });
}

std::optional<osg::Vec3d> Views::latestEye() const {
    const auto latest = std::ranges::max_element(views_, {}, &View::lastCull);
    return latest != views_.end() && latest->viewpoint ? std::optional(latest->viewpoint->eye) : std::nullopt;
}

std::size_t Views::targetBytes(const View& view) const {
    std::size_t bytes = 0;
    for (const View& other : views_) {
        if (other.residency == view.residency && other.easel) bytes += other.easel->bytes + other.easel->waterBytes;
    }
    return bytes;
}

void Views::drop(const std::function<bool(unsigned contextId, const Residency&)>& isGone) {
    std::erase_if(residencies_, [&](const auto& entry) {
        const auto& [contextId, residency] = entry;
        if (!contextId || !isGone(*contextId, *residency)) return false;
        views_.remove_if([gone = residency.get()](const View& view) { return view.residency == gone; });
        return true;
    });
}

void Views::dropOrphans() {
    drop([](unsigned, const Residency& residency) { return residency.painter()->isOrphaned(); });
}

void Views::release(osg::State* state) {
    drop([&](unsigned contextId, const Residency& residency) {
        const auto drawsIt = [&](const View& view) {
            return view.residency == &residency && view.camera.valid() && view.camera->getGraphicsContext() != nullptr;
        };
        return (state == nullptr || contextId == state->getContextID()) && std::ranges::none_of(views_, drawsIt);
    });
}

}  // namespace farshore::scene
