#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "components/sources/heightfield.hpp"
#include "components/sources/worldfile/resource.hpp"

namespace farshore::sources::worldfile {

/// An image stretched over an area, north up: 1 where it is white and opaque, 0 outside. It is read on first use.
class ImageMask final : public Mask {
public:
    ImageMask(Resource file, const core::Rect& area, core::Log log)
        : file_(std::move(file)), area_(area), log_(std::move(log)) {}

    [[nodiscard]] float at(const osg::Vec2d& point, double footprint) const override;
    /// Multiplies each share by `at` for its point. The points run east from `first`, a footprint apart.
    void thin(const osg::Vec2d& first, double footprint, std::span<float> shares) const;

private:
    /// The mask at one size, a byte to a pixel.
    struct Level {
        int width = 0;
        int height = 0;
        std::vector<std::uint8_t> shares;

        /// A function that gives the mask along one line. Both `north` and its argument run from 0 to 1.
        [[nodiscard]] auto along(double north) const;
        [[nodiscard]] Level halved() const;
    };

    void read() const;

    Resource file_;
    core::Rect area_;
    core::Log log_;
    mutable std::once_flag read_;
    mutable std::vector<Level> levels_;
};

}  // namespace farshore::sources::worldfile
