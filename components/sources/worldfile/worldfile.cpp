#include "components/sources/worldfile/worldfile.hpp"

#include <cmath>

#include <fmt/core.h>

#include "components/sources/worldfile/lakes.hpp"
#include "components/sources/worldfile/painter.hpp"
#include "components/sources/worldfile/planttint.hpp"
#include "components/sources/worldfile/rivers.hpp"
#include "components/sources/worldfile/zones.hpp"

namespace farshore::sources::worldfile {
namespace {

/// The file's own layers and scatters, after the defaults with their heights fitted to this world.
Cover coverOf(const Description& world, const HeightField::Extent& extent) {
    const auto fit = [zones = Zones(extent, world.raster.seaLevel)](RuleDescription& rule) {
        if (rule.height) rule.height = zones.fitted(*rule.height);
    };
    Cover cover = world.defaults;
    for (LayerDescription& layer : cover.layers) fit(layer.rule);
    for (ScatterDescription& scatter : cover.scatters) fit(scatter.rule);
    std::ranges::copy(world.own.layers, std::back_inserter(cover.layers));
    std::ranges::copy(world.own.scatters, std::back_inserter(cover.scatters));
    return cover;
}

/// 128 metres, halved until the cell's intervals are as fine as the data.
double cellSizeFor(double sampleSpacing) {
    constexpr double tolerance = 1.05;  // A reprojected 2 m raster is a little finer than 2 m.
    double size = 128;
    while (size > 1 && size / world::cellIntervals > sampleSpacing * tolerance) size /= 2;
    return size;
}

world::WorldInfo infoOf(const Description& world, std::span<const LayerDescription> layers,
                        const HeightField::Extent& extent) {
    world::WorldInfo info{.cellSize = world.cellSize.value_or(cellSizeFor(extent.sampleSpacing)),
                          .area = extent.area,
                          .lowest = extent.lowest,
                          .highest = extent.highest,
                          .seaLevel = world.raster.seaLevel,
                          .layerTextureSize = world.textureSize.value_or(textureSizeFor(layers)),
                          .start = world.start};
    for (const LayerDescription& layer : layers) info.layers.push_back({layer.name, layer.size});
    return info;
}

/// Gives `info` the world's lakes and rivers, and the range of heights with their beds.
Beds addWaters(const Description& world, const std::shared_ptr<const HeightField>& ground, world::WorldInfo& info,
               const core::Log& log) {
    info.lakes = makeLakes(world, *ground, log);
    const world::Waters still(info);
    info.rivers = makeRivers(world, *ground, still, log);
    Beds beds(ground, still, info.rivers);
    info.lowest = beds.carvedExtent().lowest;
    info.highest = beds.carvedExtent().highest;
    return beds;
}

/// Opening a world shows the world: from one corner, fog begins at the other.
settings::IniFile settingsFor(const core::Rect& area) {
    const double distance = std::clamp(std::round(2 * area.size().length() / 1000), 20.0, 100.0) * 1000;
    settings::IniFile file = settings::parseIni(
        fmt::format("[Terrain]\ndistant terrain = true\n[Camera]\nviewing distance = {}\nnear clip = 0.1\n"
                    "[Groundcover]\nenabled = true\nrendering distance = 90\n"
                    "[Shadows]\nmaximum shadow map distance = 400",
                    distance),
        "");
    for (settings::IniEntry& entry : file.entries) entry.place = {"world default"};
    return file;
}

class Source final : public world::WorldSource {
public:
    Source(const Description& world, const std::shared_ptr<const HeightField>& ground, int maxTextureSide,
           const core::Log& log)
        : log_(log),
          cover_(coverOf(world, ground->extent())),
          info_(infoOf(world, cover_.layers, ground->extent())),
          heights_(addWaters(world, ground, info_, log)),
          land_{heights_, info_.seaLevel},
          layers_(cover_.layers, land_, log),
          models_(log, maxTextureSide),
          placements_(readPlacements(world, models_, log), heights_, models_) {
        for (const ScatterDescription& scatter : cover_.scatters) {
            if (scatter.perHectare == 0) continue;
            std::vector<world::ModelId> ids;
            for (const Resource& model : scatter.models) ids.push_back(models_.add(model));
            std::deque<Scatter>& list = scatter.groundcover ? groundcover_ : scatters_;
            list.emplace_back(scatter, std::move(ids), Scatter::Surroundings{land_, layers_, models_, placements_},
                              log);
        }
        info_.modelCount = models_.count();
        info_.hasGroundcover = !groundcover_.empty();
        info_.hasContactFoam = placements_.hasContactFoam() || std::ranges::any_of(scatters_, &Scatter::contactFoam);
    }

    [[nodiscard]] const world::WorldInfo& info() const override { return info_; }

    [[nodiscard]] std::vector<float> readHeights(const core::Grid& grid) const override {
        if (grid.side == 1) return {heights_.at(grid.origin)};
        std::vector<float> heights(grid.count());
        heights_.read(grid, heights);
        return heights;
    }

    [[nodiscard]] world::Ground readGround(const core::Grid& grid) const override {
        return paintGround(grid, land_, layers_, scatters_, placements_.canopy());
    }

    [[nodiscard]] world::LayerImages readLayer(world::LayerId layer) const override {
        return readImages(cover_.layers.at(layer), log_);
    }

    [[nodiscard]] std::optional<std::vector<world::Object>> readObjects(
        const world::ObjectQuery& query) const override {
        if (mayPassLimit(query)) return std::nullopt;
        std::vector<world::Object> objects;
        if (!placements_.find(query, objects)) return std::nullopt;
        for (const Scatter& scatter : scatters_) {
            if (!scatter.find(query, objects)) return std::nullopt;
        }
        return objects;
    }

    [[nodiscard]] std::vector<world::Object> readGroundcover(const core::Rect& area) const override {
        std::vector<world::Object> plants;
        for (const Scatter& scatter : groundcover_) static_cast<void>(scatter.find({area}, plants));
        if (plants.empty()) return plants;
        const core::Grid grid = tintGrid(area, info_.cellSize / world::cellIntervals);
        tintLikeGround(plants, grid, readGround(grid), layers_);
        return plants;
    }

    [[nodiscard]] std::shared_ptr<const world::Model> readModel(world::ModelId model) const override {
        return models_.get(model).model;
    }

    [[nodiscard]] Census census() const {
        const auto cellsAlong = [&](int axis) {
            return static_cast<std::uint64_t>(std::ceil(info_.area.max[axis] / info_.cellSize) -
                                              std::floor(info_.area.min[axis] / info_.cellSize));
        };
        return {cellsAlong(0) * cellsAlong(1), placements_.count()};
    }

    void readEverything() const {
        for (const LayerDescription& layer : cover_.layers) static_cast<void>(readImages(layer, log_));
        for (const Rule& rule : layers_.rules) rule.readMask();
        for (const Scatter& scatter : scatters_) scatter.habitat().rule.readMask();
        for (const Scatter& scatter : groundcover_) scatter.habitat().rule.readMask();
        for (world::ModelId model = 0; model < models_.count(); ++model) static_cast<void>(models_.get(model));
    }

private:
    [[nodiscard]] bool mayPassLimit(const world::ObjectQuery& query) const {
        const auto limit = static_cast<double>(query.limit);
        double most = 0;
        for (const Scatter& scatter : scatters_) most += scatter.candidates(query);
        if (most <= limit) return false;
        double likely = 0;
        for (const Scatter& scatter : scatters_) {
            const double candidates = scatter.candidates(query);
            if (candidates > 0) likely += candidates * scatter.survival(query.area);
            if (likely > limit) return true;
        }
        return false;
    }

    core::Log log_;
    Cover cover_;
    world::WorldInfo info_;
    Beds heights_;
    Land land_;
    Layers layers_;
    Models models_;
    Placements placements_;
    std::deque<Scatter> scatters_;
    std::deque<Scatter> groundcover_;
};

}  // namespace

std::shared_ptr<const HeightField> openHeights(const Description& world, const core::Log& log) {
    if (!world.heights) return procedural::makeIsland();
    try {
        return raster::openRaster(*world.heights, world.raster, log);
    } catch (const core::InputError& error) {
        if (world.heightsPlace.file.empty()) throw;
        throw core::InputError(world.heightsPlace, error.what());
    }
}

OpenedWorld open(const Description& world, std::shared_ptr<const HeightField> heights,
                 std::vector<settings::IniFile> userLayers, const core::Log& log) {
    settings::Resolved resolved =
        settings::resolve({{settingsFor(heights->extent().area), world.settings}, std::move(userLayers)});
    const auto source = std::make_shared<const Source>(world, heights, resolved.settings.paging.maxTextureSize, log);
    return {.source = source,
            .settings = std::move(resolved),
            .survey = std::move(heights),
            .census = [source] { return source->census(); },
            .readEverything = [source] { source->readEverything(); }};
}

}  // namespace farshore::sources::worldfile
