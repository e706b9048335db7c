#include "components/sources/raster/gdal/vetting.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>

#include <cpl_minixml.h>
#include <cpl_string.h>
#include <fmt/core.h>
#include <ogr_srs_api.h>

#include "components/sources/raster/gdal/guard.hpp"

namespace farshore::sources::raster {
namespace {

namespace fs = std::filesystem;

constexpr int maxNesting = 8;
constexpr std::uintmax_t maxVrtBytes = 32 << 20;
constexpr std::size_t maxSources = 100'000;  ///< Each use counts: a few nested VRTs can unfold without end.
constexpr std::array gridsInText{"AAIGrid", "GRASSASCIIGrid", "GSAG"};

[[noreturn]] void refuse(const std::string& name, std::string_view cause) {
    throw core::InputError({name}, cause);
}

/// GDAL reads names with a scheme, a driver's prefix or XML in them as something other than files.
bool isPlain(const std::string& name) {
    return fs::path(name).is_absolute() && !name.starts_with("/vsi") && !name.contains('<') && !name.contains("://");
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
    if (words < samples) refuse(name, fmt::format("is cut short: its header promises {} samples", samples));
}

/// Walks from a file to all that it refers to. GDAL opens those with any driver that the host has registered.
class Vetting {
public:
    void raster(const std::string& name, int depth) {
        if (depth > maxNesting) refuse(name, fmt::format("refers to itself, or nests over {} deep", maxNesting));
        if (const auto known = passed_.find(name); known != passed_.end()) return count(name, known->second);
        const std::size_t before = sources_;
        count(name, 1);
        requireLocalFile(name);
        GDALDriverH driver = GDALIdentifyDriverEx(name.c_str(), GDAL_OF_RASTER, nullptr, nullptr);
        const char* format = driver ? GDALGetDriverShortName(driver) : "";
        if (!isAllowedDriver(format)) throw gdalError(name, whyUnknown(name));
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

private:
    void count(const std::string& name, std::size_t sources) {
        if ((sources_ += sources) > maxSources)
            refuse(name, fmt::format("is past the limit of {} sources", maxSources));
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
            raw ? requireLocalFile(fs::absolute(path)) : raster(fs::absolute(path), depth + 1);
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

}  // namespace

void requireLocalFile(const std::string& name) {
    if (!isPlain(name)) refuse(name, "is not the plain name of a local file");
    if (!fs::exists(name)) refuse(name, "no such file");
    if (!fs::is_regular_file(name)) refuse(name, "is not a regular file");
    if (fs::file_size(name) == 0) refuse(name, "is empty");
}

bool isSidecar(const fs::path& path) {
    return hasExtension(path, {".ovr", ".msk", ".aux"});
}

void vet(const std::vector<fs::path>& paths) {
    Vetting vetting;
    for (const fs::path& path : paths) vetting.raster(path, 0);
}

}  // namespace farshore::sources::raster
