#include "components/sources/raster/gdal/guard.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <span>

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <fmt/core.h>
#include <gdal_frmts.h>
#include <ogrsf_frmts.h>

namespace farshore::sources::raster {
namespace {

namespace fs = std::filesystem;

struct Driver {
    const char* name;
    void (*add)();
};

constexpr auto drivers = std::to_array<Driver>({
    {"VRT", GDALRegister_VRT},           {"GTiff", GDALRegister_GTiff},
    {"HFA", GDALRegister_HFA},           {"AAIGrid", GDALRegister_AAIGrid},
    {"AIG", GDALRegister_AIGrid},        {"GRASSASCIIGrid", GDALRegister_GRASSASCIIGrid},
    {"DTED", GDALRegister_DTED},         {"PNG", GDALRegister_PNG},
    {"JPEG", GDALRegister_JPEG},         {"BMP", GDALRegister_BMP},
    {"SRTMHGT", GDALRegister_SRTMHGT},   {"Leveller", GDALRegister_Leveller},
    {"Terragen", GDALRegister_Terragen}, {"BAG", GDALRegister_BAG},
    {"netCDF", GDALRegister_netCDF},     {"JP2OpenJPEG", GDALRegister_JP2OpenJPEG},
    {"GSAG", GDALRegister_GSAG},         {"GSBG", GDALRegister_GSBG},
    {"GS7BG", GDALRegister_GS7BG},       {"WEBP", GDALRegister_WEBP},
    {"PNM", GDALRegister_PNM},           {"BT", GDALRegister_BT},
    {"USGSDEM", GDALRegister_USGSDEM},   {"SAGA", GDALRegister_SAGA},
    {"XYZ", GDALRegister_XYZ},           {"HF2", GDALRegister_HF2},
    {"TGA", GDALRegister_TGA},           {"GIF", GDALRegister_GIF},
    {"GXF", GDALRegister_GXF},           {"JDEM", GDALRegister_JDEM},
    {"PCRaster", GDALRegister_PCRaster}, {"RRASTER", GDALRegister_RRASTER},
    {"SIGDEM", GDALRegister_SIGDEM},     {"ZMap", GDALRegister_ZMap},
    {"ENVI", GDALRegister_ENVI},         {"EHdr", GDALRegister_EHdr},
    {"RST", GDALRegister_IDRISI},
});

constexpr auto vectorDrivers = std::to_array<Driver>({
    {"ESRI Shapefile", RegisterOGRShape},
    {"GeoJSON", RegisterOGRGeoJSON},
    {"GeoJSONSeq", RegisterOGRGeoJSONSeq},
    {"ESRIJSON", RegisterOGRESRIJSON},
    {"TopoJSON", RegisterOGRTopoJSON},
    {"GPKG", RegisterOGRGeoPackage},
    {"FlatGeobuf", RegisterOGRFlatGeobuf},
    {"KML", RegisterOGRKML},
    {"GPX", RegisterOGRGPX},
    {"DXF", RegisterOGRDXF},
    {"CSV", RegisterOGRCSV},
});

template <std::size_t count>
constexpr auto namesOf(const std::array<Driver, count>& list) {
    std::array<const char*, count + 1> names{};
    std::ranges::transform(list, names.begin(), &Driver::name);
    return names;
}

constexpr auto driverNames = namesOf(drivers);
constexpr auto vectorDriverNames = namesOf(vectorDrivers);

constexpr auto options = std::to_array<std::pair<const char*, const char*>>({
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
    {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"},
    {"GDAL_VRT_ENABLE_PYTHON", "NO"},
    {"GDAL_NUM_THREADS", "1"},                 // Other threads would have no guard.
    {"GDAL_ERROR_ON_LIBJPEG_WARNING", "YES"},  // Truncation is only a warning to libjpeg.
    {"GTIFF_REPORT_COMPD_CS", "YES"},          // For the vertical unit.
    {"SHAPE_RESTORE_SHX", "NO"},               // It would write one.
    {"SPATIALITE_LOAD", "NO"},                 // A GeoPackage's SQL could call its functions.
});

CPLHTTPResult* refuseFetch(const char*, CSLConstList, GDALProgressFunc, void*, CPLHTTPFetchWriteFunc, void*, void*) {
    auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
    result->nStatus = 1;
    return result;
}

/// GDAL matches keywords in any case by the locale's rules, and in Turkish "CELLSIZE" is not "cellsize".
locale_t plainLocale() {
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    return plain;
}

void add(std::span<const Driver> list) {
    static std::mutex mutex;  // GDAL's list of drivers is one for the process.
    const std::scoped_lock lock(mutex);
    for (const Driver& driver : list) driver.add();
}

}  // namespace

Guard::Guard() : formerLocale_(uselocale(plainLocale())) {
    for (const auto& [key, value] : options) {
        const char* former = CPLGetThreadLocalConfigOption(key, nullptr);
        formerOptions_.emplace_back(key, former ? std::optional<std::string>(former) : std::nullopt);
        CPLSetThreadLocalConfigOption(key, value);
    }
    CPLPushErrorHandler(CPLQuietErrorHandler);
    CPLHTTPPushFetchCallback(refuseFetch, nullptr);
    CPLErrorReset();
}

Guard::~Guard() {
    uselocale(formerLocale_);
    CPLHTTPPopFetchCallback();
    CPLPopErrorHandler();
    for (const auto& [key, value] : formerOptions_)
        CPLSetThreadLocalConfigOption(key, value ? value->c_str() : nullptr);
}

core::InputError gdalError(const std::string& file, std::string_view cause) {
    const std::string detail = CPLString(CPLGetLastErrorMsg()).replaceAll('\n', ' ').Trim();
    return {{file}, detail.empty() ? std::string(cause) : fmt::format("{} ({})", cause, detail)};
}

void registerDrivers() {
    add(drivers);
}

bool isAllowedDriver(const char* name) {
    return CSLFindString(driverNames.data(), name) >= 0;
}

bool isRaster(const fs::path& path) {
    return fs::is_regular_file(path) && GDALIdentifyDriverEx(path.c_str(), GDAL_OF_RASTER, driverNames.data(), nullptr);
}

bool hasExtension(const fs::path& path, std::initializer_list<const char*> extensions) {
    return std::ranges::any_of(extensions, [&](const char* one) { return EQUAL(path.extension().c_str(), one); });
}

GDALDatasetH openReadOnly(const std::string& name) {
    GDALDatasetH dataset = GDALOpenEx(name.c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY | GDAL_OF_VERBOSE_ERROR,
                                      driverNames.data(), nullptr, nullptr);
    if (!dataset) throw gdalError(name, "cannot be opened as a raster");
    return dataset;
}

GDALDatasetH openVectors(const std::string& name) {
    add(vectorDrivers);
    // Otherwise SQLite makes files beside a GeoPackage that keeps a write-ahead log. The @ spares other drivers a
    // warning.
    constexpr std::array<const char*, 2> readOnly{"@IMMUTABLE=YES", nullptr};
    GDALDatasetH dataset =
        GDALOpenEx(name.c_str(), GDAL_OF_VECTOR | GDAL_OF_READONLY, vectorDriverNames.data(), readOnly.data(), nullptr);
    if (dataset) return dataset;
    throw gdalError(
        name, "is not a vector file in a format that we read, or is cut short; ogr2ogr makes GeoJSON of other formats");
}

}  // namespace farshore::sources::raster
