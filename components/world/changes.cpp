#include "components/world/changes.hpp"

#include <algorithm>
#include <utility>

#include "components/world/boxtree.hpp"

namespace farshore::world {
namespace {

constexpr std::size_t mostAreas = 32;

double extentOf(const core::Rect& area) {
    return area.size().x() * area.size().y();
}

}  // namespace

struct Announcer::Audience {
    std::recursive_mutex mutex;  ///< Held while listeners are called.
    std::vector<std::shared_ptr<const ChangeListener>> listeners;
};

Announcer::Announcer() : audience_(std::make_shared<Audience>()) {}

Subscription Announcer::subscribe(const ChangeListener& listener) const {
    if (!listener) return nullptr;
    const auto own = std::make_shared<const ChangeListener>(listener);
    const std::scoped_lock lock(audience_->mutex);
    audience_->listeners.push_back(own);
    return {own.get(), [audience = audience_, own](const void*) {
                const std::scoped_lock leaving(audience->mutex);
                std::erase(audience->listeners, own);
            }};
}

void Announcer::announce(const core::Rect& area) const {
    const std::scoped_lock lock(audience_->mutex);
    for (const auto& listener : auto(audience_->listeners)) {
        if (std::ranges::contains(audience_->listeners, listener)) (*listener)(area);
    }
}

PendingChanges::PendingChanges(const WorldSource& source)
    : subscription_(source.subscribe([this](const core::Rect& area) { add(area); })) {}

std::vector<core::Rect> PendingChanges::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(areas_, {});
}

void PendingChanges::add(const core::Rect& area) {
    const auto growth = [&](const core::Rect& other) { return extentOf(joined(other, area)) - extentOf(other); };
    const std::scoped_lock lock(mutex_);
    const auto nearest = std::ranges::min_element(areas_, {}, growth);
    if (nearest != areas_.end() && (areas_.size() == mostAreas || growth(*nearest) <= extentOf(area))) {
        *nearest = joined(*nearest, area);
    } else {
        areas_.push_back(area);
    }
}

}  // namespace farshore::world
