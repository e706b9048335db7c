#include "components/sources/raster/raster.hpp"

#include <fmt/core.h>

#include "components/core/error.hpp"
#include "components/sources/raster/field.hpp"

namespace farshore::sources::raster {
namespace {

constexpr int maxSide = 1'000'000;

void warnOfAssumptions(const std::string& file, const std::string& place, const std::string& values,
                       const core::Log& log) {
    if (place.empty() && values.empty()) return;
    const char* both = place.empty() || values.empty() ? "" : "\" and \"";
    log.warn(
        fmt::format("{}: states no scale, so it is read with \"{}{}{}\"; to change that, say so under [World] in a "
                    "world file",
                    file, place, both, values));
}

}  // namespace

std::shared_ptr<const HeightField> openRaster(const std::filesystem::path& path, const RasterOptions& options,
                                              const core::Log& log) {
    const core::Place place{path.string()};
    if (!(std::abs(options.seaLevel.value_or(0)) <= maxHeight)) {
        throw core::InputError(place, fmt::format("sea level must lie within {} m of 0", maxHeight));
    }
    std::unique_ptr<Dataset> dataset = openDataset(path);
    if (const Window& size = dataset->header().window; std::max(size.width(), size.height()) > maxSide) {
        throw core::InputError(
            place, fmt::format("has {} x {} pixels, and the limit is {} a side", size.width(), size.height(), maxSide));
    }
    const Decoding decoding = chooseDecoding(*dataset, options);
    Placement placement(*dataset, options, decoding);
    Survey survey(Samples(std::move(dataset), decoding, options.maxHeldSamples, log), placement.spacing(),
                  options.seaLevel);
    warnOfAssumptions(place.file, placement.assumption(), decoding.assumption, log);
    if (survey.allVoid) log.warn(place.file + ": has no heights, only voids");
    auto field = std::make_shared<RasterField>(std::move(placement), std::move(survey), options.cacheBytes);
    if (!field->map().fitted()) {
        log.warn(place.file +
                 ": is slow to read so near a pole or a seam of its coordinate system; convert it with "
                 "gdalwarp to one that suits the place, such as polar stereographic");
    }
    return field;
}

}  // namespace farshore::sources::raster
