#pragma once

#include <memory>

#include "components/core/memo.hpp"
#include "components/sources/raster/decoding.hpp"

namespace farshore::sources::raster {

/// A raster's heights and their halvings, for any thread. Level 0 is the file's own.
/// Levels that fit the budget are read at once and held; finer ones come from the file when asked for.
class Samples {
public:
    /// Throws InputError. A fault that shows only later is a warning, and leaves a void.
    Samples(std::unique_ptr<Dataset> dataset, Decoding decoding, std::size_t maxHeld, core::Log log);

    [[nodiscard]] const Window& window() const { return window_; }
    /// The finest level that is held.
    [[nodiscard]] const Plane& overview() const { return held_.front(); }
    [[nodiscard]] bool isHeldWhole() const { return firstHeld_ == 0; }
    /// Void outside the raster.
    [[nodiscard]] Plane read(int level, const Window& window) const;

private:
    [[nodiscard]] Plane readFile(int level, const Window& window) const;
    [[nodiscard]] Plane readBands(int level, const Window& window) const;

    std::unique_ptr<Dataset> dataset_;
    Decoding decoding_;
    core::Log log_;
    Window window_;
    int firstHeld_ = 0;
    std::vector<Plane> held_;  ///< Down to a single sample.
    /// Whole rows, by level and by band from the top.
    std::unique_ptr<core::Memo<std::pair<int, int>, Plane>> bands_ = std::make_unique<decltype(bands_)::element_type>();
};

}  // namespace farshore::sources::raster
