#include "components/sources/raster/gdal/guard.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <mutex>
#include <span>

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_minixml.h>
#include <cpl_string.h>
#include <fmt/core.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>
#include <ogrsf_frmts.h>

namespace farshore::sources::raster {
namespace {

namespace fs = std::filesystem;

constexpr int maxNesting = 8;
constexpr std::uintmax_t maxVrtBytes = 32 << 20;
constexpr std::size_t maxSources = 100'000;  ///< Each use counts: a few nested VRTs can unfold without end.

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

constexpr std::array gridsInText{"AAIGrid", "GRASSASCIIGrid", "GSAG"};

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

std::string whyUnknown(const fs::path& path) {
    if (hasExtension(path, {".hgt"})) {
        return fmt::format(
            "is cut short or renamed: an SRTM tile is named for its corner, as N43E007.hgt is, and has 2884802 or "
            "25934402 bytes; this has {}",
            fs::file_size(path));
    }
    if (hasExtension(path, {".zip", ".gz", ".tgz", ".tar", ".bz2", ".xz", ".7z"})) {
        return "is an archive, and not a whole SRTM tile with a name like N43E007.hgt.zip; unpack it";
    }
    return "is not a raster in a format that we read, or is cut short; gdal_translate makes a GeoTIFF of other formats";
}

/// GDAL finds a line of a grid in text by reading those before it, and tries again for hours if they are not there.
void requireEverySample(const std::string& name, GDALDatasetH dataset) {
    const std::uint64_t samples = std::uint64_t{1} * GDALGetRasterXSize(dataset) * GDALGetRasterYSize(dataset);
    std::uint64_t words = 0;
    std::ifstream file(name, std::ios::binary);
    bool inWord = false;
    for (const char byte : std::ranges::subrange(std::istreambuf_iterator(file), std::default_sentinel)) {
        words += !std::exchange(inWord, byte > ' ') && inWord;
    }
    if (words >= samples) return;
    throw core::InputError({name}, fmt::format("is cut short: its header promises {} samples", samples));
}

/// Walks from a file to all that it refers to. GDAL opens those with any driver that the host has registered.
class Vetting {
public:
    void raster(const std::string& name, int depth) {
        if (depth > maxNesting) refuse(name, fmt::format("refers to itself, or nests over {} deep", maxNesting));
        if (const auto known = passed_.find(name); known != passed_.end()) return count(name, known->second);
        const std::size_t before = sources_;
        count(name, 1);
        local(name);
        GDALDriverH driver = GDALIdentifyDriverEx(name.c_str(), GDAL_OF_RASTER, nullptr, nullptr);
        const char* format = driver ? GDALGetDriverShortName(driver) : "";
        if (CSLFindString(driverNames.data(), format) < 0) throw gdalError(name, whyUnknown(name));
        sidecars(EQUAL(format, "AIG") ? fs::path(name).parent_path() : fs::path(name), depth);
        if (EQUAL(format, "VRT")) {
            if (fs::file_size(name) > maxVrtBytes) refuse(name, "is over the limit of 32 MiB for a VRT");
            const CPLXMLTreeCloser tree(CPLParseXMLFile(name.c_str()));
            if (!tree) throw gdalError(name, "is not a whole VRT");
            nodes(name, tree.get(), nullptr, depth);
        }
        const std::unique_ptr<void, decltype(&GDALClose)> dataset(openReadOnly(name), GDALClose);
        if (GDALGetMetadataItem(dataset.get(), "OVERVIEW_FILE", "OVERVIEWS")) {
            refuse(name, "names another file for its overviews, which is not allowed");
        }
        if (std::ranges::contains(gridsInText, std::string_view(format))) requireEverySample(name, dataset.get());
        passed_.emplace(name, sources_ - before);
    }

    static void local(const std::string& name) {
        if (!isPlain(name)) refuse(name, "is not the plain name of a local file");
        if (!fs::exists(name)) refuse(name, "no such file");
        if (!fs::is_regular_file(name)) refuse(name, "is not a regular file");
        if (fs::file_size(name) == 0) refuse(name, "is empty");
    }

private:
    [[noreturn]] static void refuse(const std::string& name, std::string_view cause) {
        throw core::InputError({name}, cause);
    }

    void count(const std::string& name, std::size_t sources) {
        if ((sources_ += sources) > maxSources)
            refuse(name, fmt::format("is past the limit of {} sources", maxSources));
    }

    /// GDAL reads names with a scheme, a driver's prefix or XML in them as something other than files.
    static bool isPlain(const std::string& name) {
        return fs::path(name).is_absolute() && !name.starts_with("/vsi") && !name.contains('<') &&
               !name.contains("://");
    }

    /// GDAL finds these in any letter case, and inside the zip of an SRTM tile.
    void sidecars(const fs::path& path, int depth) {
        if (hasExtension(path, {".zip"})) {
            const CPLStringList members(VSIReadDir(("/vsizip/" + path.string()).c_str()));
            for (int index = 0; index < members.size(); ++index) {
                if (isSidecar(members[index])) refuse(path, "holds overviews or a mask; unpack it");
            }
        }
        const auto [folder, isNew] = sidecarsByFolder_.try_emplace(path.parent_path());
        if (isNew)
            std::copy_if(fs::directory_iterator(folder->first), {}, std::back_inserter(folder->second), isSidecar);
        for (const fs::path& sidecar : folder->second) {
            const fs::path stem = sidecar.stem();
            const bool ours = EQUAL(stem.c_str(), path.filename().c_str()) ||
                              (EQUAL(stem.c_str(), path.stem().c_str()) && hasExtension(sidecar, {".aux"}));
            if (ours && sidecar != path) raster(sidecar, depth + 1);
        }
    }

    void source(const std::string& vrt, const CPLXMLNode* node, const CPLXMLNode* parent, int depth) {
        const bool raw = EQUAL(CPLGetXMLValue(parent, "subClass", ""), "VRTRawRasterBand") &&
                         EQUAL(parent->pszValue, "VRTRasterBand");
        const std::string written = CPLGetXMLValue(node, nullptr, "");
        const std::string_view relative = CPLGetXMLValue(node, "relativeToVRT", raw ? "1" : "0");
        fs::path path = written;
        if (relative == "1") path = (fs::is_symlink(vrt) ? fs::canonical(vrt) : fs::path(vrt)).parent_path() / path;
        if ((relative != "0" && relative != "1") || written.find_first_of(":\\") != std::string::npos ||
            !isPlain(fs::absolute(path))) {
            refuse(vrt, fmt::format("refers to \"{}\", and only local files are allowed", written));
        }
        try {
            raw ? local(fs::absolute(path)) : raster(fs::absolute(path), depth + 1);
        } catch (const core::InputError& error) {
            if (depth > 0) throw;
            refuse(vrt, error.what());
        }
    }

    void nodes(const std::string& vrt, const CPLXMLNode* node, const CPLXMLNode* parent, int depth) {
        for (; node; node = node->psNext) {
            if (node->eType != CXT_Element && node->eType != CXT_Attribute) continue;
            const auto is = [node](const char* name) { return EQUAL(node->pszValue, name); };
            if (is("PixelFunctionCode") || is("PixelFunctionLanguage") || is("OpenOptions") || is("RPCTransformer") ||
                is("GeoLocTransformer") || is("VerticalShiftGrids") || is("PansharpeningOptions") ||
                is("DestinationDataset") || (is("ReprojectionTransformer") && OSRGetPROJEnableNetwork())) {
                refuse(vrt, fmt::format("<{}> is not allowed: it could run code or reach the network", node->pszValue));
            }
            if (parent && (is("SourceFilename") || is("SourceDataset"))) source(vrt, node, parent, depth);
            nodes(vrt, node->psChild, node, depth);
        }
    }

    std::size_t sources_ = 0;
    std::map<std::string, std::size_t> passed_;  ///< With how many sources each unfolds to.
    std::map<fs::path, std::vector<fs::path>> sidecarsByFolder_;
};

void add(std::span<const Driver> list) {
    static std::mutex mutex;  // GDAL's list of drivers is one for the process.
    const std::scoped_lock lock(mutex);
    for (const Driver& driver : list) driver.add();
}

}  // namespace

Guard::Guard() {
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

bool isRaster(const fs::path& path) {
    return fs::is_regular_file(path) && GDALIdentifyDriverEx(path.c_str(), GDAL_OF_RASTER, driverNames.data(), nullptr);
}

bool hasExtension(const fs::path& path, std::initializer_list<const char*> extensions) {
    return std::ranges::any_of(extensions, [&](const char* one) { return EQUAL(path.extension().c_str(), one); });
}

bool isSidecar(const fs::path& path) {
    return hasExtension(path, {".ovr", ".msk", ".aux"});
}

void vet(const std::vector<fs::path>& paths) {
    Vetting vetting;
    for (const fs::path& path : paths) vetting.raster(path, 0);
}

GDALDatasetH openReadOnly(const std::string& name) {
    GDALDatasetH dataset = GDALOpenEx(name.c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY | GDAL_OF_VERBOSE_ERROR,
                                      driverNames.data(), nullptr, nullptr);
    if (!dataset) throw gdalError(name, "cannot be opened as a raster");
    return dataset;
}

GDALDatasetH openVectors(const std::string& name) {
    Vetting::local(name);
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
