#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "components/core/cachefolder.hpp"
#include "components/core/log.hpp"

namespace farshore {

/// What a scene draws. Each works without the others.
struct Parts {
    bool terrain = true;
    bool objects = true;  ///< With groundcover.
    bool water = true;
    bool sky = true;
};

struct SceneOptions {
    core::Log log;
    /// Takes no shortcuts: ground as fine as a pixel can show, real layers and whole models.
    bool reference = false;
    /// Where simplified models and impostors are kept between runs. With none, they are made each time.
    std::optional<std::filesystem::path> cacheFolder = core::defaultCacheFolder();
    /// The game's say over the water. It is handed the GLSL of the water's shader slot, the default or the world's, and
    /// returns it patched or replaced. The draw thread calls it before the first frame, after each save of that
    /// slot, and when an effect is turned on or off.
    std::function<std::string(const std::string& glsl)> waterMaterial;
    /// Has the GPU time each pass, for `Drawn::passes`.
    bool timePasses = false;
    Parts parts;
};

}  // namespace farshore
