#pragma once

#include <memory>

#include "components/core/log.hpp"
#include "components/settings/water.hpp"

namespace farshore::water {

/// Options, with the images that they name.
struct Tuned {
    settings::Water options;
    core::Rgba deepColor;  ///< `color`, or else the texture's mean, or else a sea blue.
    core::Rgba textureMean;
    std::shared_ptr<const core::Mipmaps> texture;  ///< Null for none.
    std::shared_ptr<const core::Mipmaps> sky;      ///< The five faces as one panorama, like a look's skybox; or null.
};

/// Keeps a scene's water options up with the game's changes and with saves of their `Water.ini` files.
class Tuning {
public:
    Tuning(const settings::Water& options, core::Log log);
    ~Tuning();

    /// From any thread, and it reads no file. The pointer is the same until something changes.
    [[nodiscard]] std::shared_ptr<const Tuned> latest() const;
    /// `latest` has them at once. It reads an image only if its path has changed.
    void set(const settings::Water& options);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace farshore::water
