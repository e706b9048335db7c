#include "components/scene/destinations.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace farshore::scene {
namespace {

constexpr int cellsEach = 9;  // Its active grid.

}  // namespace

std::size_t Destinations::most() const {
    return std::clamp(settings_.preloadCellCacheMax / cellsEach, 1, render::Pager::maxViews - firstView);
}

std::vector<std::shared_ptr<const Destination>> Destinations::wanted(const std::optional<osg::Vec3d>& player) {
    using Kind = Destination::Kind;
    const auto distanceTo = [&](const Destination& to) {
        return !to.entrance ? 0 : player ? (*to.entrance - *player).length() : HUGE_VAL;
    };
    std::erase_if(requests_, [](const auto& request) { return request.expired(); });
    std::vector<std::shared_ptr<const Destination>> result;
    for (const auto& request : requests_) {
        std::shared_ptr<const Destination> to = request.lock();
        if (!to || !(distanceTo(*to) <= settings_.preloadDistance)) continue;
        const bool isOn = to->kind == Kind::Door ? settings_.preloadDoors : settings_.preloadFastTravel;
        if (to->kind == Kind::Certain || (settings_.preloadEnabled && isOn)) result.push_back(std::move(to));
    }
    std::ranges::stable_sort(result, {},
                             [&](const auto& to) { return std::pair(to->kind != Kind::Certain, distanceTo(*to)); });
    result.resize(std::min(result.size(), most()));
    return result;
}

std::vector<render::Pager::ViewId> Destinations::review(const std::optional<osg::Vec3d>& player, double seconds) {
    std::vector<std::shared_ptr<const Destination>> arrivals = wanted(player);
    const auto isWanted = [&](const Held& one) { return std::ranges::contains(arrivals, one.request.lock()); };
    const auto wantedCount =
        static_cast<std::size_t>(std::stable_partition(held_.begin(), held_.end(), isWanted) - held_.begin());
    for (Held& one : std::span(held_).first(wantedCount)) one.lastWanted = seconds;
    std::ranges::stable_sort(std::span(held_).subspan(wantedCount), std::greater{}, &Held::lastWanted);
    std::erase_if(arrivals, [&](const auto& to) { return find(*to) != nullptr; });

    std::vector<render::Pager::ViewId> dropped;
    for (; held_.size() > wantedCount; held_.pop_back()) {
        const std::size_t count = held_.size() + arrivals.size();
        const bool hasExpired = seconds - held_.back().lastWanted >= settings_.preloadCellExpiryDelay &&
                                std::cmp_greater(count * cellsEach, settings_.preloadCellCacheMin);
        if (count <= most() && !hasExpired) break;
        dropped.push_back(held_.back().view);
    }
    for (const auto& to : arrivals) {
        render::Pager::ViewId view = firstView;
        while (std::ranges::contains(held_, view, &Held::view)) ++view;
        held_.push_back({to, to->eye, view, seconds});
    }
    return dropped;
}

Destinations::Held* Destinations::find(const Destination& destination) {
    const auto found = std::ranges::find(held_, &destination, [](const Held& one) { return one.request.lock().get(); });
    return found == held_.end() ? nullptr : &*found;
}

}  // namespace farshore::scene
