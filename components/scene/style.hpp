#pragma once

#include <functional>
#include <memory>
#include <string>

#include "components/look/effects.hpp"
#include "components/scene/debug.hpp"
#include "components/scene/options.hpp"
#include "components/settings/watcher.hpp"

namespace farshore::scene {

/// What the look's settings name, read once for all contexts, and the game's part in it.
struct LookFiles {
    std::shared_ptr<const settings::Watcher> slots;
    std::shared_ptr<const core::Mipmaps> skybox;
    std::function<std::string(const std::string&)> waterMaterial;
};

/// How frames are drawn. It never changes, so frames share it with the draw thread.
struct Style {
    /// Throws std::invalid_argument for a setting outside its range. Files that `before` has are not read again.
    Style(const settings::Settings& wanted, DebugView wantedView, const SceneOptions& options,
          const Style* before = nullptr);

    /// Whether chunks that were built for one serve the other.
    [[nodiscard]] bool sharesPagesWith(const Style& other) const;

    const settings::Settings chosen;
    const LookFiles files;
    const settings::Settings settings;  ///< As drawn: the scene's options overrule some.
    const DebugView debugView;
    const look::Effects effects;
};

}  // namespace farshore::scene
