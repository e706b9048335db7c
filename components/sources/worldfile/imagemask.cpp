#include "components/sources/worldfile/imagemask.hpp"

#include <cmath>
#include <mutex>

#include "components/sources/assets/library.hpp"

namespace farshore::sources::worldfile {
namespace {

/// A mask at one size, a byte to a pixel.
struct Level {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> shares;

    /// `place` runs from 0 to 1 across the image.
    [[nodiscard]] float at(const osg::Vec2d& place) const {
        const double x = std::clamp(place.x() * width - 0.5, 0.0, width - 1.0);
        const double y = std::clamp(place.y() * height - 0.5, 0.0, height - 1.0);
        const auto west = static_cast<int>(x);
        const auto south = static_cast<int>(y);
        const auto along = [&](int row) {
            const std::uint8_t* line = &shares[static_cast<std::size_t>(row) * width];
            return line[west] + (line[std::min(west + 1, width - 1)] - line[west]) * (x - west);
        };
        const double below = along(south);
        return static_cast<float>(below + (along(std::min(south + 1, height - 1)) - below) * (y - south)) / 255;
    }

    /// Resampled, since dropping the odd row and column would shift the picture.
    [[nodiscard]] Level halved() const {
        Level half{(width + 1) / 2, (height + 1) / 2};
        half.shares.reserve(static_cast<std::size_t>(half.width) * half.height);
        for (int y = 0; y < half.height; ++y) {
            for (int x = 0; x < half.width; ++x) {
                half.shares.push_back(core::toByte(at({(x + 0.5) / half.width, (y + 0.5) / half.height})));
            }
        }
        return half;
    }
};

std::vector<Level> levelsOf(const core::Image& image) {
    std::vector<Level> levels{{image.width, image.height, std::vector<std::uint8_t>(image.pixels.size())}};
    std::ranges::transform(image.pixels, levels.front().shares.begin(), [](core::Rgba pixel) {
        return static_cast<std::uint8_t>((pixel.r + pixel.g + pixel.b) * pixel.a / (3 * 255));
    });
    while (levels.back().shares.size() > 1) levels.push_back(levels.back().halved());
    return levels;
}

class ImageMask final : public Mask {
public:
    ImageMask(Resource file, const core::Rect& area, core::Log log)
        : file_(std::move(file)), area_(area), log_(std::move(log)) {}

    [[nodiscard]] float at(const osg::Vec2d& point, double footprint) const override {
        std::call_once(read_, [this] {
            const std::optional<core::Image> image = tryReadImage(file_, log_);
            levels_ = image ? levelsOf(*image) : levelsOf(assets::standInImage());
        });
        if (!area_.grown(footprint).contains(point)) return 0;
        const osg::Vec2d place = osg::componentDivide(point - area_.min, area_.size());
        double pixels = footprint * levels_.front().width / area_.size().x();
        std::size_t level = 0;
        for (; pixels >= 2 && level + 1 < levels_.size(); pixels /= 2) ++level;
        const float fine = levels_[level].at(place);
        if (pixels <= 1 || level + 1 == levels_.size()) return fine;
        return fine + (levels_[level + 1].at(place) - fine) * static_cast<float>(pixels - 1);
    }

private:
    Resource file_;
    core::Rect area_;
    core::Log log_;
    mutable std::once_flag read_;
    mutable std::vector<Level> levels_;
};

}  // namespace

std::shared_ptr<const Mask> makeImageMask(const Resource& file, const core::Rect& area, const core::Log& log) {
    return std::make_shared<ImageMask>(file, area, log);
}

}  // namespace farshore::sources::worldfile
