#include "components/sources/worldfile/description.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "components/core/color.hpp"
#include "components/core/text.hpp"
#include "components/settings/layers.hpp"
#include "components/settings/schema.hpp"
#include "components/settings/values.hpp"
#include "components/settings/waterini.hpp"
#include "components/sources/procedural/builtin.hpp"
#include "components/sources/worldfile/section.hpp"
#include "components/sources/worldfile/shoremask.hpp"

namespace farshore::sources::worldfile {
namespace {

using settings::badValue;
using settings::IniEntry;
using Path = std::filesystem::path;

constexpr double maxPerHectare = 100'000;
constexpr double maxPerHectareInAll = 1'000'000;
constexpr double maxInSmallestChunk = 4'000'000;
constexpr std::size_t maxLayerPixels = 256 << 20;
constexpr std::size_t maxScatters = 256;
constexpr std::size_t maxModelsInScatter = 256;
constexpr std::array<std::string_view, 2> builtinTables{"village", "village.csv"};

template <std::size_t Count>
std::array<double, Count> toArray(const IniEntry& entry, std::string_view wanted) {
    const std::vector<double> numbers = settings::toNumbers(entry);
    if (numbers.size() != Count) throw badValue(entry, wanted);
    std::array<double, Count> result{};
    std::ranges::transform(numbers, result.begin(), [](double n) { return std::clamp(n, -maxMetres, maxMetres); });
    return result;
}

Range toRange(const IniEntry& entry) {
    constexpr std::string_view wanted = "two numbers with a space between, the lower first";
    const auto [low, high] = toArray<2>(entry, wanted);
    if (low >= high) throw badValue(entry, wanted);
    return {low, high};
}

Range toScales(const IniEntry& entry) {
    const std::vector<double> numbers = settings::toNumbers(entry);
    if (numbers.empty() || numbers.size() > 2 || numbers.front() > numbers.back() || numbers.front() < minScale ||
        numbers.back() > maxScale) {
        throw badValue(entry, fmt::format("one or two numbers from {} to {}, the lower first", minScale, maxScale));
    }
    if (numbers.size() == 1 && numbers.front() >= 1 && entry.value.contains(',')) {
        throw badValue(entry, "one number with a point, or two with a space between");
    }
    return {numbers.front(), numbers.back()};
}

/// True, false, or a share between them.
double toShare(const IniEntry& entry) {
    const std::optional<double> share = core::parseNumber(entry.value);
    if (!share) return settings::toBool(entry) ? 1 : 0;
    if (*share < 0 || *share > 1) throw badValue(entry, "true, false or from 0 to 1");
    return *share;
}

raster::Encoding toEncoding(const IniEntry& entry) {
    const std::string name = core::lowerCase(unquoted(entry.value));
    if (name == "terrarium") return raster::Encoding::Terrarium;
    if (name == "terrain-rgb") return raster::Encoding::TerrainRgb;
    if (name == "plain") return raster::Encoding::Plain;
    throw badValue(entry, "plain, terrarium or terrain-rgb");
}

bool says(const IniEntry* entry, std::string_view word) {
    return entry != nullptr && core::equalsIgnoringCase(unquoted(entry->value), word);
}

bool asksForFoam(Section& section) {
    const IniEntry* entry = section.find("contact foam");
    return entry != nullptr && settings::toBool(*entry);
}

std::vector<std::string_view> maskNames() {
    std::vector<std::string_view> names{ShoreMask::name};
    std::ranges::copy(procedural::maskNames(), std::back_inserter(names));
    return names;
}

std::vector<world::LayerId> toLayerIds(const IniEntry& entry, std::span<const LayerDescription> layers) {
    std::vector<std::string_view> names;
    for (const LayerDescription& layer : layers) names.emplace_back(layer.name);
    std::vector<world::LayerId> ids;
    for (const std::string_view name : splitList(entry.value)) {
        const auto found =
            std::ranges::find_if(names, [&](auto known) { return core::equalsIgnoringCase(known, name); });
        if (found == names.end()) {
            throw core::InputError(entry.place, fmt::format("[{}] on: there is no layer {}{}", entry.section,
                                                            core::inQuotes(name), suggestion(name, names)));
        }
        ids.push_back(static_cast<world::LayerId>(found - names.begin()));
    }
    if (ids.empty()) throw badValue(entry, "one or more layers, with commas between");
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

settings::IniFile builtinIni(const std::string& name) {
    return settings::parseIni(builtinFile(name), name);
}

/// Turns sections into descriptions.
struct Reader {
    Path folder;
    core::Log log;

    std::optional<Resource> resource(Section& section, std::string_view key,
                                     std::span<const std::string_view> builtins) const {
        const IniEntry* entry = section.find(key);
        return entry != nullptr ? std::optional(toResource(entry->value, folder, builtins, entry->place))
                                : std::nullopt;
    }

    void warnIfSet(Section& section, std::initializer_list<std::string_view> keys, std::string_view why) const {
        for (const std::string_view key : keys) {
            if (const IniEntry* entry = section.find(key)) {
                log.warn(fmt::format("{}: [{}] {} {}", entry->place.text(), entry->section, key, why));
            }
        }
    }

    void readHeights(Section& section, Description& world) const {
        const IniEntry& heights = section.require("heights");
        world.heightsPlace = heights.place;
        const bool dry = says(section.find("sea level"), "none");
        constexpr Section::Limits levels{-raster::maxHeight, raster::maxHeight};
        world.raster.seaLevel = dry ? std::nullopt : std::optional(section.number("sea level", levels).value_or(0));
        if (says(&heights, "procedural")) {
            warnIfSet(section, {"metres per pixel", "height range", "encoding"}, "does nothing to procedural heights");
            return;
        }
        world.heights = resource(section, "heights", {})->path;
        world.raster.metresPerPixel = section.number("metres per pixel", {0.01, 1e5});
        if (const IniEntry* entry = section.find("encoding")) world.raster.encoding = toEncoding(*entry);
        if (const IniEntry* entry = section.find("height range")) {
            const std::string wanted =
                fmt::format("two different heights within {} m of 0: of black and of white", raster::maxHeight);
            const auto [black, white] = toArray<2>(*entry, wanted);
            if (black == white || std::max(std::abs(black), std::abs(white)) >= raster::maxHeight) {
                throw badValue(*entry, wanted);
            }
            world.raster.heightRange = {black, white};
        }
    }

    void readWorld(Section& section, Description& world) const {
        readHeights(section, world);
        world.cellSize = section.number("cell size", {1, 65536});
        if (const auto size = section.number("texture size", {1, 4096})) {
            world.textureSize = static_cast<int>(*size);
            if (*world.textureSize != *size || !std::has_single_bit(static_cast<unsigned>(*size))) {
                throw badValue(section.require("texture size"), "a power of two");
            }
        }
        if (section.find("eye") != nullptr || section.find("look at") != nullptr) {
            const auto position = [&](std::string_view key) {
                const auto [x, y, z] = toArray<3>(section.require(key), "three numbers: x y z");
                return osg::Vec3d(x, y, z);
            };
            world.start = {position("eye"), position("look at")};
            if (world.start->eye == world.start->target)
                throw badValue(section.require("look at"), "away from the eye");
        }
        for (const std::string_view key : {"water ini", "map ini"}) {
            if (const auto file = resource(section, key, {})) settings::addWaterIni(world.settings, file->path);
        }
        section.warnOfUnused(log);
    }

    RuleDescription readRule(Section& section) const {
        RuleDescription rule;
        if (const IniEntry* entry = section.find("height")) rule.height = toRange(*entry);
        if (const IniEntry* entry = section.find("slope")) {
            rule.slope = toRange(*entry);
            if (rule.slope->low < 0 || rule.slope->high > 90) throw badValue(*entry, "within 0 to 90 degrees");
        }
        if (const IniEntry* entry = section.find("patches")) {
            constexpr std::string_view wanted = "a size from 1 to 100000 metres, then a cover above 0 and at most 1";
            const auto [size, cover] = toArray<2>(*entry, wanted);
            if (size < 1 || size > 1e5 || cover <= 0 || cover > 1) throw badValue(*entry, wanted);
            if (cover < 1) rule.patches = {size, cover};
        }
        rule.mask = resource(section, "mask", maskNames());
        rule.blend = section.number("blend", {0, 100}).value_or(rule.blend);
        rule.ragged = section.number("ragged", {0, 100}).value_or(rule.ragged);
        const IniEntry* seed = section.find("seed");
        rule.seed = section.seed(seed != nullptr ? settings::toInteger(*seed) : 0);
        return rule;
    }

    LayerDescription readLayer(Section& section) const {
        LayerDescription layer{section.name()};
        layer.normalMap = resource(section, "normal map", procedural::groundNames());
        layer.texture = resource(section, "texture", procedural::groundNames());
        const IniEntry* color = section.find("color");
        if (color != nullptr) {
            const std::optional<core::Rgba> parsed = core::parseColor(unquoted(color->value));
            if (!parsed) throw badValue(*color, "a colour such as #6b8e23");
            layer.color = *parsed;
        }
        layer.size = section.number("size", {0.01, 1e7}).value_or(layer.size);
        layer.variation = section.number("variation", {0, 1}).value_or(layer.variation);
        layer.rule = readRule(section);
        section.warnOfUnused(log);
        if (!layer.texture && color == nullptr) throw section.error("needs a texture or a color");
        return layer;
    }

    ScatterDescription readScatter(Section& section, std::span<const LayerDescription> layers) const {
        ScatterDescription scatter{section.name()};
        const IniEntry& models = section.require("models");
        const std::vector<std::string_view> names = splitList(models.value);
        if (names.empty() || names.size() > maxModelsInScatter) {
            throw badValue(models, fmt::format("from 1 to {} models, with commas between", maxModelsInScatter));
        }
        for (const std::string_view name : names) {
            scatter.models.push_back(toResource(name, folder, procedural::modelNames(), models.place));
        }
        if (const IniEntry* entry = section.find("on")) scatter.on = toLayerIds(*entry, layers);
        scatter.perHectare = section.number("per hectare", {0, maxPerHectare}).value_or(scatter.perHectare);
        if (const IniEntry* entry = section.find("scale")) scatter.scale = toScales(*entry);
        if (const IniEntry* entry = section.find("align to slope")) scatter.alignToSlope = toShare(*entry);
        if (const IniEntry* entry = section.find("groundcover")) scatter.groundcover = settings::toBool(*entry);
        scatter.sway = section.number("sway", {0, 1});
        scatter.rule = readRule(section);
        scatter.contactFoam = asksForFoam(section) && !scatter.groundcover;
        if (scatter.groundcover) warnIfSet(section, {"contact foam"}, "does nothing to groundcover");
        section.warnOfUnused(log);
        return scatter;
    }

    PlacementsDescription readObjects(Section& section) const {
        const IniEntry& entry = section.require("placements");
        const bool contactFoam = asksForFoam(section);
        section.warnOfUnused(log);
        return {toResource(entry.value, folder, builtinTables, entry.place), section.seed(0), contactFoam};
    }

    /// Unlike a player's file, a world has no keys that belong to a game.
    void readSettings(const Section& section, settings::IniFile& layer) const {
        layer.sections.push_back(section.heading());
        for (const IniEntry& entry : section.entries()) {
            if (settings::findSetting(entry.section, entry.key)) {
                layer.entries.push_back(entry);
            } else {
                log.warn(entry.place.text() + ": " + settings::notASetting(entry));
            }
        }
    }

    /// With no layers among the sections, scatters stand on `otherLayers`.
    Cover readCover(std::span<Section> sections, std::span<const LayerDescription> otherLayers) const {
        Cover cover;
        for (Section& section : sections) {
            if (section.kind() != "ground") continue;
            if (std::ssize(cover.layers) == world::maxLayers) {
                throw section.error(fmt::format("is past the limit of {} layers", world::maxLayers));
            }
            cover.layers.push_back(readLayer(section));
        }
        for (Section& section : sections) {
            if (section.kind() != "scatter") continue;
            if (cover.scatters.size() == maxScatters) {
                throw section.error(fmt::format("is past the limit of {} scatters", maxScatters));
            }
            cover.scatters.push_back(readScatter(section, cover.layers.empty() ? otherLayers : cover.layers));
        }
        return cover;
    }

    Cover readDefaults() const {
        std::vector<Section> sections = splitSections(builtinIni("defaults.farshore"));
        return readCover(sections, {});
    }
};

/// Values that are each in range may together ask for more memory than any machine has.
void checkTotals(const Description& world, Section& main) {
    const std::size_t layers = world.defaults.layers.size() + world.own.layers.size();
    if (const std::size_t size = world.textureSize.value_or(0); layers * size * size > maxLayerPixels) {
        throw badValue(main.require("texture size"),
                       fmt::format("smaller for {} layers: the limit is {} pixels in all", layers, maxLayerPixels));
    }
    double perHectare = 0;
    for (const Cover* cover : {&world.defaults, &world.own}) {
        for (const ScatterDescription& scatter : cover->scatters) perHectare += scatter.perHectare;
    }
    if (perHectare > maxPerHectareInAll) {
        throw main.error(fmt::format("scatters {:.0f} objects a hectare in all; the limit is {:.0f}", perHectare,
                                     maxPerHectareInAll));
    }
    const double largestCell = 8 * 100 * std::sqrt(maxInSmallestChunk / perHectare);
    if (world.cellSize > largestCell) {
        throw badValue(main.require("cell size"),
                       fmt::format("at most {:.0f} where {:.0f} objects a hectare are scattered",
                                   std::floor(largestCell), perHectare));
    }
}

std::string unknownSection(const Section& section) {
    std::vector<std::string_view> kinds{"World", "Ground", "Scatter", "Objects", "Lake", "River"};
    for (const settings::Setting& setting : settings::schema()) {
        if (setting.section != kinds.back()) kinds.push_back(setting.section);
    }
    return section.error("is not a known section" + suggestion(section.kind(), kinds)).what();
}

}  // namespace

Description describe(const settings::IniFile& file, const Path& path, const core::Log& log) {
    const Reader reader{path.parent_path(), log};
    Description world{reader.folder};
    std::vector<Section> sections = splitSections(file);
    Section* main = nullptr;
    for (Section& section : sections) {
        if (section.kind() == "world") {
            if (std::exchange(main, &section) != nullptr) throw section.error("is a second [World] section");
        } else if (section.kind() == "objects") {
            world.placements.push_back(reader.readObjects(section));
        } else if (section.kind() == "lake") {
            world.lakes.push_back(readLake(section, reader.folder, log));
        } else if (section.kind() == "river") {
            world.rivers.push_back(readRiver(section, reader.folder, log));
        } else if (settings::isSettingsSection(section.heading().name)) {
            reader.readSettings(section, world.settings);
        } else if (section.kind() != "ground" && section.kind() != "scatter") {
            log.warn(unknownSection(section));
        }
    }
    if (main == nullptr) throw core::InputError({path.string()}, "needs a [World] section that names its heights");
    reader.readWorld(*main, world);

    if (!std::ranges::contains(sections, "ground", &Section::kind)) world.defaults = reader.readDefaults();
    world.own = reader.readCover(sections, world.defaults.layers);
    for (const ScatterDescription& own : world.own.scatters) {
        std::erase_if(world.defaults.scatters,
                      [&](auto& other) { return core::equalsIgnoringCase(other.name, own.name); });
    }
    checkTotals(world, *main);
    return world;
}

Description describeDemo(const core::Log& log) {
    settings::IniFile file = builtinIni("defaults.farshore");
    const settings::IniFile demo = builtinIni("demo.farshore");
    std::ranges::copy(demo.sections, std::back_inserter(file.sections));
    std::ranges::copy(demo.entries, std::back_inserter(file.entries));
    return describe(file, "demo", log);
}

Description describeRaster(const Path& path, const core::Log& log) {
    return {.heights = path, .defaults = Reader{{}, log}.readDefaults()};
}

}  // namespace farshore::sources::worldfile
