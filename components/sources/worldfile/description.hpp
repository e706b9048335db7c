#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "components/core/log.hpp"
#include "components/settings/ini.hpp"
#include "components/sources/raster/raster.hpp"
#include "components/sources/worldfile/resource.hpp"
#include "components/sources/worldfile/waterdescription.hpp"
#include "components/world/source.hpp"

// What a world file says, checked but with nothing opened. Lengths are in metres and angles in degrees.
namespace farshore::sources::worldfile {

inline constexpr double maxMetres = 1e8;  ///< From the origin.
inline constexpr double minScale = 0.0001;
inline constexpr double maxScale = 10000;

struct Range {
    double low = 0;
    double high = 0;
};

/// Where a layer or a scatter applies: where all of these hold.
struct RuleDescription {
    struct Patches {
        double size = 0;
        double cover = 0;
    };
    std::optional<Range> height;
    std::optional<Range> slope;
    std::optional<Patches> patches;
    std::optional<Resource> mask;
    double blend = 1;
    double ragged = 1;
    std::uint64_t seed = 0;  ///< From the section's name and its `seed`.
};

struct LayerDescription {
    std::string name;
    std::optional<Resource> texture;
    std::optional<Resource> normalMap;
    core::Rgba color;
    double size = 4;
    double variation = 0;
    RuleDescription rule;
};

struct ScatterDescription {
    std::string name;
    std::vector<Resource> models;
    std::vector<world::LayerId> on;  ///< In order. None means all of them.
    double perHectare = 50;
    Range scale{1, 1};
    double alignToSlope = 0;
    bool groundcover = false;
    bool contactFoam = false;
    std::optional<float> sway;  ///< None leaves it to each model.
    RuleDescription rule;
};

struct PlacementsDescription {
    Resource table;
    std::uint64_t seed = 0;    ///< For the objects' ids.
    bool contactFoam = false;  ///< For rows that do not say.
};

/// What lies on the heights.
struct Cover {
    std::vector<LayerDescription> layers;
    std::vector<ScatterDescription> scatters;
};

struct Description {
    std::filesystem::path folder;
    std::optional<std::filesystem::path> heights;  ///< None is the procedural island.
    core::Place heightsPlace;
    raster::RasterOptions raster;
    std::optional<double> cellSize;
    std::optional<int> textureSize;
    std::optional<world::WorldInfo::Start> start;
    Cover own;
    Cover defaults;  ///< Empty if the file has layers of its own. Its heights count from the sea.
    std::vector<PlacementsDescription> placements;
    std::vector<LakeDescription> lakes;
    std::vector<RiverDescription> rivers;
    settings::IniFile settings;
};

/// Throws InputError, and warns of what it does not use.
[[nodiscard]] Description describe(const settings::IniFile& file, const std::filesystem::path& path,
                                   const core::Log& log);
/// The demo world: its file, read after the defaults, so that its layers lie on top of theirs.
[[nodiscard]] Description describeDemo(const core::Log& log);
/// The world of a raster with no world file.
[[nodiscard]] Description describeRaster(const std::filesystem::path& path, const core::Log& log);

}  // namespace farshore::sources::worldfile
