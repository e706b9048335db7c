#pragma once

#include <memory>
#include <span>
#include <vector>

#include "components/render/pager.hpp"
#include "components/scene/preload.hpp"
#include "components/settings/settings.hpp"

namespace farshore::scene {

/// Decides, under `[Cells]`, which of a game's destinations are held ready.
class Destinations {
public:
    /// The pager's views from here on are theirs.
    static constexpr render::Pager::ViewId firstView = 48;

    struct Held {
        std::weak_ptr<const Destination> request;
        osg::Vec3d eye;
        render::Pager::ViewId view = 0;
        double lastWanted = 0;
        PreloadProgress progress{.isHeld = true};
    };

    explicit Destinations(const settings::Cells& settings) : settings_(settings) {}

    void reconfigure(const settings::Cells& settings) { settings_ = settings; }

    /// It is asked for while the pointer lives.
    void request(const std::shared_ptr<const Destination>& destination) { requests_.push_back(destination); }

    /// Takes up those that are wanted now, the certain ones and then the nearest first.
    /// Returns the views of those that it has let go, which others may have taken over.
    [[nodiscard]] std::vector<render::Pager::ViewId> review(const std::optional<osg::Vec3d>& player, double seconds);

    /// Has each looked at again.
    void unsettle() {
        for (Held& one : held_) one.progress.isReady = false;
    }

    [[nodiscard]] std::span<Held> held() { return held_; }
    [[nodiscard]] Held* find(const Destination& destination);

private:
    [[nodiscard]] std::vector<std::shared_ptr<const Destination>> wanted(const std::optional<osg::Vec3d>& player);
    [[nodiscard]] std::size_t most() const;

    settings::Cells settings_;
    std::vector<std::weak_ptr<const Destination>> requests_;
    std::vector<Held> held_;
};

}  // namespace farshore::scene
