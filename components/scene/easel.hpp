#pragma once

#include <optional>

#include "components/look/finalpass.hpp"
#include "components/look/occlusion.hpp"
#include "components/render/viewpoint.hpp"
#include "components/water/renderer.hpp"

namespace farshore::scene {

/// All the pictures that have one view's size. The draw thread fills them.
struct Easel {
    /// For the view in the water.
    struct Mirror {
        render::Target target;
        render::Canvas picture;
    };

    Easel(const render::Viewpoint& viewpoint, int samples, const look::Effects& effects)
        : target(viewpoint.width, viewpoint.height, samples),
          bytes(target.bytes() + ((effects.occlusion ? look::Occlusion::bytesPerPixel : 0) +
                                  (effects.finalPass ? look::FinalPass::bytesPerPixel : 0)) *
                                     target.width * target.height) {}

    /// Whether it would hold the same pictures.
    [[nodiscard]] bool isLike(const Easel& other) const {
        return other.target.width == target.width && other.target.height == target.height && other.bytes == bytes;
    }

    /// Counts the pictures that a frame's water is about to need.
    void reserve(const water::Plan& plan) {
        if (!plan.isInView()) return;
        std::size_t needed = water::Renderer::Pictures::bytesPerPixel(target.samples()) * target.width * target.height;
        if (const auto& seen = plan.mirror)
            needed +=
                render::Target(seen->width, seen->height, target.samples()).bytes() + 8UZ * seen->width * seen->height;
        waterBytes = std::max(waterBytes, needed);
    }

    render::Target target;
    render::Canvas occlusion;
    render::Canvas overdraw;  ///< For that debug view.
    look::FinalPass::Pictures finalPictures;
    water::Renderer::Pictures waterPictures;
    std::optional<Mirror> mirror;
    const std::size_t bytes;
    std::size_t waterBytes = 0;  ///< For the cull.
};

}  // namespace farshore::scene
