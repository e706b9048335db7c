#pragma once

#include "apps/farshore/host.hpp"
#include "apps/farshore/viewer/errands.hpp"

namespace farshore::app {

/// The object that the player has clicked, and what the settings make of it from where the eye is now.
class Inspector {
public:
    /// The host must outlive it.
    Inspector(Host& host, core::Log log) : host_(host), picks_(std::move(log)) {}

    /// At a pixel from the top left. The answer comes in a later frame, since it reads the source.
    void pick(const osg::Vec2d& pixel);
    void forget() { hit_.reset(); }
    /// Once a frame.
    void update();

    [[nodiscard]] const std::optional<ObjectReport>& report() const { return report_; }

private:
    Host& host_;
    std::optional<world::Hit> hit_;
    std::weak_ptr<const world::WorldSource> source_;  ///< Of the hit.
    std::optional<ObjectReport> report_;
    Errands picks_;
};

}  // namespace farshore::app
