#include "components/sources/tes3/tes3.hpp"

#include <atomic>

#include <fmt/core.h>

#include "components/sources/canopy/placed.hpp"
#include "components/sources/modeltable.hpp"
#include "components/sources/tes3/art.hpp"
#include "components/sources/tes3/land.hpp"
#include "components/sources/tes3/references.hpp"
#include "components/world/boxtree.hpp"

namespace farshore::sources::tes3 {
namespace {

/// The world's own viewing distance reaches across it, within these.
constexpr double leastView = 8 * cellSize;
constexpr double mostView = 128 * cellSize;
/// Of all land textures together, which then take a third of the default memory budget.
constexpr std::size_t mostLayerPixels = 64 << 20;

world::WorldInfo describe(const Content& content) {
    std::optional<core::Rect> area;
    const auto include = [&](Cell cell) { area = world::joined(area.value_or(cell.area()), cell.area()); };
    world::WorldInfo info{
        .unitsPerMetre = unitsPerMetre, .cellSize = cellSize, .lowest = seaFloor, .highest = seaFloor, .seaLevel = 0};
    for (const auto& [cell, land] : content.land) {
        include(cell);
        info.lowest = std::min<double>(info.lowest, land.lowest);
        info.highest = std::max<double>(info.highest, land.highest);
    }
    for (const auto& [cell, references] : content.references) include(cell);
    info.hasGroundcover = !content.groundcover.empty();
    info.modelCount = content.models.size();
    info.area = area.value_or(Cell().area());
    for (const std::string& texture : content.layers) info.layers.push_back({texture, tileSize});
    while (info.layers.size() * info.layerTextureSize * info.layerTextureSize > mostLayerPixels)
        info.layerTextureSize /= 2;
    return info;
}

Census censusOf(const Content& content) {
    Census census{.landCells = content.land.size()};
    const auto hasMesh = [&](const Reference& reference) { return !content.models[reference.model].file.empty(); };
    for (const auto& [cell, references] : content.references) {
        census.placedObjects += std::ranges::count_if(references, hasMesh);
    }
    return census;
}

/// The world's own layer, and over it each settings.cfg that lies beside a configuration file.
std::vector<settings::IniFile> worldLayers(const std::filesystem::path& path, const Config& config,
                                           const core::Rect& area) {
    const double view = std::clamp(std::ceil(area.size().length() / cellSize) * cellSize, leastView, mostView);
    const auto own = [&](const char* section, const char* key, std::string value) {
        return settings::IniEntry{section, key, std::move(value), {path.string()}};
    };
    std::vector<settings::IniFile> layers{
        {.entries = {own("Terrain", "distant terrain", "true"), own("Groundcover", "enabled", "true"),
                     own("Camera", "viewing distance", fmt::format("{}", view))}}};
    for (const std::filesystem::path& folder : config.folders) {
        std::error_code absent;
        const std::filesystem::path file = folder / "settings.cfg";
        if (std::filesystem::exists(file, absent)) layers.push_back(settings::readIni(file));
    }
    return layers;
}

std::vector<canopy::Placed::Object> canopyObjectsOf(const ReferencesByCell& cells) {
    std::vector<canopy::Placed::Object> objects;
    for (const auto& [cell, references] : cells) {
        for (const auto& [id, model, placement] : references)
            objects.push_back({placement.point(), model, placement.scale});
    }
    return objects;
}

class Source : public world::WorldSource {
public:
    Source(world::WorldInfo info, Content content, std::unique_ptr<const Art> art)
        : info_(std::move(info)),
          models_(std::move(content.models)),
          radii_(models_.size()),
          art_(std::move(art)),
          land_(std::move(content.files), content.land),
          canopy_(canopyObjectsOf(content.references), [this](world::ModelId model) { return readModel(model); }),
          groundcover_(std::move(content.groundcover)),
          references_(std::move(content.references), [this](world::ModelId model) { return radiusOf(model); }) {}

    [[nodiscard]] const world::WorldInfo& info() const override { return info_; }
    [[nodiscard]] std::vector<float> readHeights(const core::Grid& grid) const override { return land_.heights(grid); }
    [[nodiscard]] world::Ground readGround(const core::Grid& grid) const override {
        world::Ground ground = land_.ground(grid);
        canopy_.paint(grid, ground);
        return ground;
    }
    [[nodiscard]] world::LayerImages readLayer(world::LayerId layer) const override {
        return art_->layer(info_.layers.at(layer).name);
    }
    [[nodiscard]] std::optional<std::vector<world::Object>> readObjects(
        const world::ObjectQuery& query) const override {
        return references_.find(query);
    }
    [[nodiscard]] std::vector<world::Object> readGroundcover(const core::Rect& area) const override {
        return findPlants(groundcover_, area);
    }
    [[nodiscard]] std::shared_ptr<const world::Model> readModel(world::ModelId model) const override {
        return art_->model(entryFor(model, models_));
    }

    /// Land needs no second look: every record was checked when the world was opened.
    void readEverything() const {
        for (const world::GroundLayer& layer : info_.layers) static_cast<void>(art_->layer(layer.name));
        for (const Appearance& model : models_) static_cast<void>(art_->model(model));
    }

private:
    /// Asked once for every reference, so a known radius takes no lock.
    struct Radius {
        std::atomic<float> value = -1;
        std::mutex mutex;
    };

    [[nodiscard]] float radiusOf(world::ModelId model) const {
        Radius& radius = radii_[model];
        if (radius.value < 0) {
            const std::scoped_lock lock(radius.mutex);
            if (radius.value < 0) radius.value = art_->radius(models_[model].file);
        }
        return radius.value;
    }

    world::WorldInfo info_;
    std::vector<Appearance> models_;
    mutable std::vector<Radius> radii_;
    std::unique_ptr<const Art> art_;
    Land land_;
    canopy::Placed canopy_;
    ReferencesByCell groundcover_;
    References references_;
};

}  // namespace

OpenedWorld openConfig(const std::filesystem::path& path, std::vector<settings::IniFile> userLayers,
                       const core::Log& log) {
    const Config config = readConfig(path);
    Vfs vfs(config, log);
    Content content = loadContent(config, vfs, log);
    world::WorldInfo info = describe(content);
    const Census census = censusOf(content);

    settings::Resolved resolved = settings::resolve({worldLayers(path, config, info.area), std::move(userLayers)});
    auto art = std::make_unique<Art>(std::move(vfs), config.encoding, resolved.settings, log);
    const auto source = std::make_shared<Source>(std::move(info), std::move(content), std::move(art));
    return {.source = source,
            .settings = std::move(resolved),
            .census = [census] { return census; },
            .readEverything = [source] { source->readEverything(); }};
}

}  // namespace farshore::sources::tes3
