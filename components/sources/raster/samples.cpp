#include "components/sources/raster/samples.hpp"

#include "components/core/error.hpp"

namespace farshore::sources::raster {
namespace {

constexpr std::size_t maxOverviewSamples = 2 << 20;
constexpr std::size_t maxBandedSamples = 4 * maxOverviewSamples;
constexpr int bandShift = 5;
constexpr std::size_t pixelsPerRead = 16 << 20;

}  // namespace

Samples::Samples(std::unique_ptr<Dataset> dataset, Decoding decoding, std::size_t maxHeld, core::Log log)
    : dataset_(std::move(dataset)),
      decoding_(std::move(decoding)),
      log_(std::move(log)),
      window_(dataset_->header().window) {
    if (window_.count() > maxHeld) {
        while (window_.coarser(firstHeld_).count() > std::min(maxHeld, maxOverviewSamples)) ++firstHeld_;
    }
    held_.push_back(readFile(firstHeld_, window_.coarser(firstHeld_)));
    while (held_.back().window.count() > 1) held_.push_back(halved(held_.back()));
    if (firstHeld_ == 0) dataset_.reset();
}

Plane Samples::read(int level, const Window& window) const {
    if (level >= firstHeld_) return cropped(held_[std::min<std::size_t>(level - firstHeld_, held_.size() - 1)], window);
    try {
        const bool keepsRows =
            level > 0 && dataset_->header().isInRows && window_.coarser(level).count() <= maxBandedSamples;
        return keepsRows ? readBands(level, window) : readFile(level, window);
    } catch (const core::InputError&) {
        log_.warn(dataset_->header().file + ": is damaged or has gone; the parts that cannot be read are voids");
        return Plane(window, voidSample);
    }
}

/// A view wants many blocks side by side, and each would read the same rows again.
Plane Samples::readBands(int level, const Window& window) const {
    const Window whole = window_.coarser(level);
    const Window wanted = window.within(whole);
    Plane plane(window, voidSample);
    if (wanted.empty()) return plane;
    for (int band = wanted.top >> bandShift; band << bandShift < wanted.bottom; ++band) {
        const Window rows = whole.within({whole.left, band << bandShift, whole.right, (band + 1) << bandShift});
        paste(bands_->get({level, band}, [&] { return readFile(level, rows); }), plane);
    }
    return plane;
}

Plane Samples::readFile(int level, const Window& window) const {
    // Averaging every pixel would cost as much as level 0. Four picks a sample, or the file's overviews, do not.
    const int picked = std::max(level - 1, 0);
    const Window whole{0, 0, window_.right >> picked, window_.bottom >> picked};
    const Window wanted = window.finer(level - picked).within(whole);
    if (wanted.empty()) return Plane(window, voidSample);

    const auto rows = static_cast<int>(std::max<std::size_t>((pixelsPerRead >> 2 * picked) / wanted.width(), 2) & ~1U);
    if (level == 0 && wanted.count() == window.count() && rows >= window.height()) {
        return decode(*dataset_, decoding_, 0, window);
    }
    Plane plane(window, voidSample);
    for (int top = wanted.top; top < wanted.bottom; top += rows) {
        const Plane strip =
            decode(*dataset_, decoding_, picked, wanted.within({wanted.left, top, wanted.right, top + rows}));
        paste(level > picked ? halved(strip) : strip, plane);
    }
    return plane;
}

}  // namespace farshore::sources::raster
