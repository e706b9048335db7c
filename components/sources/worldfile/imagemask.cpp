#include "components/sources/worldfile/imagemask.hpp"

#include "components/sources/assets/library.hpp"

namespace farshore::sources::worldfile {
namespace {

/// The two pixels of a line that a place from 0 to 1 lies between.
struct Between {
    Between(double place, int pixels) {
        const double centres = std::min(std::max(place * pixels - 0.5, 0.0), pixels - 1.0);
        first = static_cast<int>(centres);
        second = std::min(first + 1, pixels - 1);
        share = static_cast<float>(centres - first);
    }

    [[nodiscard]] float mix(float a, float b) const { return a + (b - a) * share; }

    int first;
    int second;
    float share;
};

}  // namespace

auto ImageMask::Level::along(double north) const {
    const Between y(north, height);
    const std::uint8_t* below = &shares[static_cast<std::size_t>(y.first) * width];
    const std::uint8_t* above = &shares[static_cast<std::size_t>(y.second) * width];
    return [y, below, above, pixels = width](double east) {
        const Between x(east, pixels);
        return y.mix(x.mix(below[x.first], below[x.second]), x.mix(above[x.first], above[x.second])) * (1.0F / 255);
    };
}

/// Resampled, since dropping an odd row or column would shift the picture.
ImageMask::Level ImageMask::Level::halved() const {
    Level half{(width + 1) / 2, (height + 1) / 2};
    half.shares.reserve(static_cast<std::size_t>(half.width) * half.height);
    for (int y = 0; y < half.height; ++y) {
        const auto line = along((y + 0.5) / half.height);
        for (int x = 0; x < half.width; ++x) half.shares.push_back(core::toByte(line((x + 0.5) / half.width)));
    }
    return half;
}

void ImageMask::read() const {
    std::optional<core::Image> image = tryReadImage(file_, log_);
    if (!image) image = assets::standInImage();
    levels_.assign(1, {image->width, image->height});
    levels_.front().shares.resize(image->pixels.size());
    std::ranges::transform(image->pixels, levels_.front().shares.begin(), [](core::Rgba pixel) {
        return static_cast<std::uint8_t>((pixel.r + pixel.g + pixel.b) * pixel.a / (3 * 255));
    });
    while (levels_.back().shares.size() > 1) levels_.push_back(levels_.back().halved());
}

float ImageMask::at(const osg::Vec2d& point, double footprint) const {
    float share = 1;
    thin(point, footprint, {&share, 1});
    return share;
}

void ImageMask::thin(const osg::Vec2d& first, double footprint, std::span<float> shares) const {
    std::call_once(read_, [this] { read(); });
    const osg::Vec2d start = osg::componentDivide(first - area_.min, area_.size());
    const double step = footprint / area_.size().x();
    double pixels = step * levels_.front().width;
    std::size_t level = 0;
    for (; pixels >= 2 && level + 1 < levels_.size(); pixels /= 2) ++level;
    const auto fine = levels_[level].along(start.y());
    const auto coarse = levels_[std::min(level + 1, levels_.size() - 1)].along(start.y());
    const auto ofCoarse = static_cast<float>(std::min(pixels - 1, 1.0));
    const core::Rect inside = area_.grown(footprint);
    for (int x = 0; x < std::ssize(shares); ++x) {
        if (!inside.contains(first + osg::Vec2d(x * footprint, 0))) shares[x] = 0;
        if (shares[x] == 0) continue;
        const double east = start.x() + x * step;
        shares[x] *= ofCoarse > 0 ? fine(east) * (1 - ofCoarse) + coarse(east) * ofCoarse : fine(east);
    }
}

}  // namespace farshore::sources::worldfile
