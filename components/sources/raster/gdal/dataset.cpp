#include "components/sources/raster/dataset.hpp"

#include <cmath>
#include <mutex>

#include <cpl_string.h>
#include <fmt/core.h>
#include <gdal_utils.h>
#include <ogr_spatialref.h>

#include "components/sources/raster/gdal/guard.hpp"
#include "components/sources/raster/gdal/projection.hpp"
#include "components/sources/raster/gdal/vetting.hpp"

namespace farshore::sources::raster {
namespace {

namespace fs = std::filesystem;

constexpr int maxTiles = 10'000;
constexpr GIntBig maxGdalCacheBytes = 64 << 20;

struct Close {
    void operator()(GDALDatasetH dataset) const {
        const Guard guard;
        GDALClose(dataset);
    }
};
using Handle = std::unique_ptr<void, Close>;

/// A game engine's square of little-endian samples.
Handle openHeaderless(const fs::path& path) {
    const GDALDataType type = hasExtension(path, {".r32"}) ? GDT_Float32 : GDT_UInt16;
    const std::uintmax_t bytes = fs::file_size(path);
    const std::uintmax_t sampleBytes = GDALGetDataTypeSizeBytes(type);
    const auto side = std::lround(std::sqrt(static_cast<double>(bytes) / sampleBytes));
    if (bytes == 0 || side * side * sampleBytes != bytes) {
        throw core::InputError({path},
                               fmt::format("{} bytes are not a square of {}-bit samples", bytes, 8 * sampleBytes));
    }
    const std::unique_ptr<char, decltype(&VSIFree)> name(CPLEscapeString(path.c_str(), -1, CPLES_XML), VSIFree);
    return Handle(openReadOnly(fmt::format(
        R"(<VRTDataset rasterXSize="{0}" rasterYSize="{0}"><VRTRasterBand dataType="{1}" subClass="VRTRawRasterBand">)"
        R"(<SourceFilename>{2}</SourceFilename><ByteOrder>LSB</ByteOrder></VRTRasterBand></VRTDataset>)",
        side, GDALGetDataTypeName(type), name.get())));
}

std::vector<fs::path> tilesIn(const fs::path& folder) {
    std::vector<fs::path> tiles;
    for (const fs::path& path : fs::directory_iterator(folder)) {
        if (path.filename().string().starts_with('.')) continue;
        if (isSidecar(path) || hasExtension(path, {".vrt", ".hdr", ".prj", ".xml"})) continue;
        // A damaged tile must not pass for a stray file, and leave a hole.
        if (!hasExtension(path, {".hgt", ".tif", ".tiff", ".dt0", ".dt1", ".dt2"}) && !isRaster(path)) continue;
        if (tiles.size() == maxTiles) throw core::InputError({folder}, fmt::format("holds over {} tiles", maxTiles));
        tiles.push_back(path);
    }
    if (tiles.empty()) throw core::InputError({folder}, "holds no rasters");
    std::ranges::sort(tiles);
    vet(tiles);
    return tiles;
}

Handle openMosaic(const fs::path& folder) {
    CPLStringList tiles;
    bool isAllSrtm = true;
    for (const fs::path& tile : tilesIn(folder)) {
        tiles.AddString(tile.c_str());
        isAllSrtm &= hasExtension(tile, {".hgt"});
    }
    const Handle first(openReadOnly(tiles[0]));
    GDALRasterBandH band = GDALGetRasterBand(first.get(), 1);
    if (!band) throw core::InputError({tiles[0]}, "has no bands");
    const double gap = GDALAdjustValueToDataType(GDALGetRasterDataType(band), -32768, nullptr, nullptr);
    CPLStringList words(CSLTokenizeString(fmt::format("-strict -resolution highest -vrtnodata {}", gap).c_str()));
    // They share only their edges, and their voids are the mosaic's, so GDAL can copy them without testing each sample.
    if (isAllSrtm) words.AddString("-srcnodata").AddString("None");
    const std::unique_ptr<GDALBuildVRTOptions, decltype(&GDALBuildVRTOptionsFree)> options(
        GDALBuildVRTOptionsNew(words.List(), nullptr), GDALBuildVRTOptionsFree);
    Handle mosaic(GDALBuildVRT("", tiles.size(), nullptr, tiles.List(), options.get(), nullptr));
    if (!mosaic) throw gdalError(folder, "its tiles do not fit together");
    GDALSetRasterUnitType(GDALGetRasterBand(mosaic.get(), 1), GDALGetRasterUnitType(band));
    return mosaic;
}

Handle openAny(const fs::path& path) {
    if (fs::is_directory(path)) {
        const fs::path arcInfoGrid = path / "hdr.adf";
        return fs::exists(arcInfoGrid) ? openAny(arcInfoGrid) : openMosaic(path);
    }
    if (hasExtension(path, {".r16", ".r32", ".raw"}) && fs::is_regular_file(path) &&
        !fs::exists(fs::path(path).replace_extension(".hdr"))) {
        return openHeaderless(path);
    }
    vet({path});
    return Handle(openReadOnly(path));
}

/// The shade of each index, or nothing if the first band has no palette.
std::vector<float> greysOf(GDALDatasetH dataset, const std::string& file) {
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    if (GDALGetRasterColorInterpretation(band) != GCI_PaletteIndex) return {};
    GDALColorTableH palette = GDALGetRasterColorTable(band);
    std::vector<float> greys;
    for (int index = 0; palette && index < GDALGetColorEntryCount(palette); ++index) {
        const GDALColorEntry& entry = *GDALGetColorEntry(palette, index);
        if (entry.c1 != entry.c2 || entry.c1 != entry.c3) {
            throw core::InputError({file}, "has a palette of colours; save it as grey, or as RGB with an encoding");
        }
        greys.push_back(entry.c1);
    }
    return greys;
}

void describeValues(GDALDatasetH dataset, Dataset::Header& header) {
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    if (!band) throw core::InputError({header.file}, "has no band of heights; pick one with gdal_translate");
    const GDALDataType type = GDALGetRasterDataType(band);
    int blockWidth = 0;
    int blockHeight = 0;
    GDALGetBlockSize(band, &blockWidth, &blockHeight);
    header.isInRows = blockWidth >= header.window.width();
    header.colour = type == GDT_Byte && GDALGetRasterCount(dataset) >= 3;
    if (GDALDataTypeIsInteger(type)) {
        header.black = GDALAdjustValueToDataType(type, -1e18, nullptr, nullptr);
        header.white = GDALAdjustValueToDataType(type, 1e18, nullptr, nullptr);
    }
    int hasNoData = 0;
    if (const double value = GDALGetRasterNoDataValue(band, &hasNoData); hasNoData) header.noData = value;
    header.scale = GDALGetRasterScale(band, nullptr);
    header.offset = GDALGetRasterOffset(band, nullptr);
    const CPLString unit = CPLString(GDALGetRasterUnitType(band)).tolower();
    const auto has = [&unit](const char* word) { return unit.contains(word); };
    if (has("ft") || has("foot") || has("feet")) header.metresPerUnit = has("us") ? 1200.0 / 3937 : 0.3048;
    if (unit == "cm" || has("centimet")) header.metresPerUnit = 0.01;
}

void describePlace(GDALDatasetH dataset, Dataset::Header& header) {
    std::array<double, 6> placement{};
    if (GDALGetGeoTransform(dataset, placement.data()) != CE_None) return;
    header.placement = placement;
    const OGRSpatialReference* stated = OGRSpatialReference::FromHandle(GDALGetSpatialRef(dataset));
    if (!stated) return;
    OGRSpatialReference crs = *stated;
    if (crs.IsCompound()) {
        header.metresPerUnit = crs.GetTargetLinearUnits("VERT_CS");
        crs.StripVertical();
    }
    if (!crs.IsGeographic() && !crs.IsProjected()) {
        header.metresPerCoordinate = crs.GetLinearUnits();
        return;
    }
    header.crs = textOf(crs);
}

class GdalDataset final : public Dataset {
public:
    explicit GdalDataset(const fs::path& path) : handle_(openAny(fs::absolute(path))) {
        header_.file = path;
        header_.window = {0, 0, GDALGetRasterXSize(handle_.get()), GDALGetRasterYSize(handle_.get())};
        describeValues(handle_.get(), header_);
        describePlace(handle_.get(), header_);
        greys_ = greysOf(handle_.get(), header_.file);
        if (header_.noData) header_.noData = shadeOf(*header_.noData);
    }

    const Header& header() const override { return header_; }

    void read(int band, int level, const Window& window, std::span<float> values) const override {
        const std::scoped_lock lock(mutex_);
        const Guard guard;
        const Window pixels = window.finer(level);
        const CPLErr result =
            GDALRasterIO(GDALGetRasterBand(handle_.get(), band + 1), GF_Read, pixels.left, pixels.top, pixels.width(),
                         pixels.height(), values.data(), window.width(), window.height(), GDT_Float32, 0, 0);
        if (result != CE_None) throw gdalError(header_.file, "is damaged or cut short");
        if (!greys_.empty()) {
            for (float& value : values) value = static_cast<float>(shadeOf(value));
        }
        // The size of GDAL's cache is the host's to set, so we bound our share by emptying it.
        if (GDALGetCacheUsed64() > othersCacheBytes_ + maxGdalCacheBytes) {
            GDALFlushCache(handle_.get());
            othersCacheBytes_ = GDALGetCacheUsed64();
        }
    }

    std::unique_ptr<Projection> projection(const std::string& crs, Point centre) const override {
        return makeProjection(header_.file, crs, centre);
    }

private:
    [[nodiscard]] double shadeOf(double value) const {
        const bool isIndex = value >= 0 && value < static_cast<double>(greys_.size());
        return isIndex ? greys_[static_cast<std::size_t>(value)] : value;
    }

    Handle handle_;
    Header header_;
    std::vector<float> greys_;
    mutable std::mutex mutex_;
    mutable GIntBig othersCacheBytes_ = GDALGetCacheUsed64();
};

}  // namespace

void farshoreOpenDataset(const fs::path& path, std::unique_ptr<Dataset>& dataset) {
    const Guard guard;
    registerDrivers();
    try {
        dataset = std::make_unique<GdalDataset>(path);
    } catch (const fs::filesystem_error& error) {
        throw core::InputError({path}, error.code().message());
    }
}

}  // namespace farshore::sources::raster
