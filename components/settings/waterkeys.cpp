#include "components/settings/waterkeys.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

#include <fmt/core.h>

#include "components/core/paths.hpp"
#include "components/core/text.hpp"
#include "components/settings/values.hpp"

namespace farshore::settings {
namespace {

constexpr double unitMetres = 0.3048;
constexpr double gravity = 9.81;
constexpr Range factorRange{0, 1e4};

struct Key {
    std::string_view name;
    std::string_view field = {};  ///< Its key in [Water], if it has one.
    double scale = 1;
    Range clamp = {};  ///< In the file's units.
};

constexpr Key transparencyKeys[] = {
    {"ShaderWaterOpacity", "opacity", 1, {0, 1}},
    {"ShaderWaterClarity"},
    {"ShaderWaterDeepColor", "color"},
    {"ShaderWaterWaveScale", "wave scale", unitMetres, {.min = 1}},
    {"ShaderWaterWaveStrength", "wave strength"},
    {"ShaderWaterSpecular", "direct specular intensity"},
    {"ShaderWaterSparkle", "specks"},
    {"ShaderWaterReflection", "sky reflection"},
    {"ShaderWaterSwellHeight", "wave height", unitMetres},
    {"ShaderWaterFoamStrength", "foam strength"},
    {"ShaderWaterAutoMeasure", "auto measure"},
    {"ShaderWaterEnclosedCalm", "enclosed calm", 1, {0, 1}},
    {"ShaderWaterZoomCompensation", "zoom compensation"},
    {"TransparentWaterDepth", "shore fade", unitMetres},
    {"TransparentWaterMinOpacity", "min opacity", 1, {0, 1}},
    {"ShaderWaterTexturePattern", "texture pattern", 1, {0, 1}},
    {"ShaderWaterFoamDepth", "foam depth", unitMetres},
    {"ShaderWaterShoreFoamDepth", "shore foam depth", unitMetres},
    {"ShaderWaterShoreFoamSurge", "shore foam surge", 1, {0, 0.9}},
    {"ShaderWaterSpecularSpread", "specular spread"},
    {"ShaderWaterVirtualSun", "virtual sun"},
    {"ShaderWaterRefraction", "refraction distortion"},
    {"ShaderWaterWaveShading", "wave shading"},
    {"ShaderWaterOpenReach", "open reach", unitMetres, {1, 2550}},
    {"ShaderWaterStochasticSize", "stochastic size", unitMetres},
    {"ShaderWaterStochasticSeabed", "stochastic seabed"},
    {"WaterAnimationFps", "animation fps", 1, {.min = 30, .max = 60, .orZero = true}},
    {"ShaderWaterSwellScale", "wave length", unitMetres, {.min = 1}},
    {"ShaderWaterSwellSpeed"},
    {"ShaderWaterClearReflections", "clear reflections"},
    {"ShaderWaterSoftShadows", "soft shadows"},
    {"ShaderWaterPlanarStrength", "planar strength"},
    {"ShaderWaterPlanarDistortion", "planar distortion"},
    {"StandingWaterColor", "tint"},
    {"StandingWaterTexture", "texture"},
    {"AdditiveBlending", "additive blending"},
    {"IsWater", "is water"},
    {"SkyboxTextureN", "sky north"},
    {"SkyboxTextureE", "sky east"},
    {"SkyboxTextureS", "sky south"},
    {"SkyboxTextureW", "sky west"},
    {"SkyboxTextureT", "sky top"},

    // These do nothing.
    {"RadarWaterColor"},
    {"ShaderWaterShallowColor"},
    {"ShaderWaterSparkleSize"},
    {"ShaderWaterSparkleSpread"},
    {"ShaderWaterEnclosedWaves"},
    {"ShaderWaterEnclosedWaveScale"},
    {"ShaderWaterEnclosedSwell"},
    {"ShaderWaterEnclosedColor"},
    {"ShaderWaterStochasticSharpness"},
    {"ShaderWaterStochasticRandom"},
    {"ShaderWaterStochasticRotation"},
    {"ShaderWaterFoamReach"},
    {"ShaderWaterFoamScale"},
    {"ShaderWaterPlanarFade"},
};

constexpr Key waterSetKeys[] = {
    {"DiffuseColor"},     {"TransparentDiffuseColor"}, {"SkyTexture"},    {"WaterTexture"}, {"Vertex00Color"},
    {"Vertex10Color"},    {"Vertex01Color"},           {"Vertex11Color"}, {"UScrollPerMS"}, {"VScrollPerMS"},
    {"SkyTexelsPerUnit"}, {"WaterRepeatCount"},
};

std::span<const Key> keysOf(std::string_view block) {
    if (block == transparencyBlock) return transparencyKeys;
    if (block == outsideBlocks) return {};
    return waterSetKeys;
}

const Key* findKey(std::string_view block, std::string_view name) {
    const std::span<const Key> keys = keysOf(block);
    const auto found = std::ranges::find_if(keys, [&](auto& key) { return core::equalsIgnoringCase(key.name, name); });
    return found == keys.end() ? nullptr : &*found;
}

/// "WaterSet NIGHT" has the "night tint".
const Setting* fieldOf(const Key& key, std::string_view block) {
    if (key.name != "DiffuseColor") return findSetting("Water", key.field);
    return findSetting("Water", fmt::format("{} tint", block.substr(block.find(' ') + 1)));
}

/// Files made by programmers have "1.0f".
double toReal(IniEntry entry) {
    const std::string_view stem = std::string_view(entry.value).substr(0, entry.value.size() - 1);
    if (core::lowerCase(entry.value).ends_with('f') && core::parseNumber(stem)) entry.value.pop_back();
    return toNumber(entry);
}

/// Drops the noise of a change of units: 3 units are 0.9144 m, not 0.9144000000000001.
double tidied(double value) {
    return core::parseNumber(fmt::format("{:.12g}", value)).value_or(value);
}

double toField(const IniEntry& entry, const Key& key, const Range& range) {
    const double given = toReal(entry);
    if (key.clamp.orZero && given <= 0) return 0;
    const double value = tidied(std::clamp(given, key.clamp.min, key.clamp.max) * key.scale);
    if (range.contains(value)) return value;
    throw badValue(entry, fmt::format("a number from {:.7g} to {:.7g}", std::max(range.min / key.scale, key.clamp.min),
                                      std::floor(range.max / key.scale)));
}

/// Alpha is checked, and then dropped.
core::Rgba toColor(const IniEntry& entry) {
    const auto refusal = [&] { return badValue(entry, "a colour such as R:20 G:80 B:120, each from 0 to 255"); };
    std::istringstream text(core::lowerCase(entry.value));
    text.imbue(std::locale::classic());  // The host's may have spaces between thousands.
    const auto channel = [&](char wanted) {
        char letter = 0;
        char colon = 0;
        int level = -1;
        text >> letter >> colon >> level;
        if (!text || letter != wanted || colon != ':' || level < 0 || level > 255) throw refusal();
        return static_cast<std::uint8_t>(level);
    };
    const core::Rgba color{channel('r'), channel('g'), channel('b')};
    if (!text.eof()) channel('a');
    if (!text.eof()) throw refusal();
    return color;
}

/// Mods name a `.tga` and ship it as a `.dds`.
File toTexture(const IniEntry& entry) {
    std::string name = entry.value;
    std::erase(name, '"');
    std::ranges::replace(name, '\\', '/');
    if (name.empty()) throw badValue(entry, "an image's name");
    if (core::equalsIgnoringCase(name, "none")) return {};
    const std::filesystem::path folder = std::filesystem::path(entry.place.file).parent_path();
    auto found = core::findInAnyCase(folder, name);
    if (!found) found = core::findInAnyCase(folder, std::filesystem::path(name).replace_extension(".dds"));
    return {found.value_or(folder / name).string()};
}

void assignField(Settings& settings, const Setting& field, const Key& key, const IniEntry& entry) {
    const auto assign = [&]<class Type>(Type* member) {
        if constexpr (std::is_same_v<Type, bool>) {
            *member = toBool(entry);
        } else if constexpr (std::is_same_v<Type, double>) {
            *member = toField(entry, key, field.range);
        } else if constexpr (std::is_same_v<Type, File>) {
            *member = toTexture(entry);
        } else if constexpr (std::is_assignable_v<Type&, core::Rgba>) {
            *member = toColor(entry);
        }
    };
    std::visit(assign, field.member(settings));
}

const Setting* derive(Settings& settings, std::string_view key, double value) {
    const Setting* field = findSetting("Water", key);
    *std::get<double*>(field->member(settings)) = std::min(tidied(value), field->range.max);
    return field;
}

}  // namespace

bool isFromWaterIni(const IniEntry& entry) {
    return entry.section == outsideBlocks || entry.section == transparencyBlock ||
           std::ranges::contains(waterSetBlocks, entry.section);
}

bool isTransparencyKey(std::string_view key) {
    return findKey(transparencyBlock, key) != nullptr;
}

std::optional<std::string> strayWaterKey(const IniEntry& entry) {
    if (findKey(entry.section, entry.key)) return std::nullopt;
    if (isTransparencyKey(entry.key)) return fmt::format("{} counts only in a {} block", entry.key, transparencyBlock);
    std::vector<std::string_view> names;
    for (const Key& key : keysOf(entry.section)) names.push_back(key.name);
    return fmt::format("{} has no key {}{}", entry.section, core::inQuotes(entry.key),
                       core::didYouMean(entry.key, names));
}

std::vector<const Setting*> WaterKeys::assign(Settings& settings, const IniEntry& entry) {
    const Key* key = findKey(entry.section, entry.key);
    if (key == nullptr) return {};
    std::vector<const Setting*> fields;
    if (const Setting* field = fieldOf(*key, entry.section)) {
        assignField(settings, *field, *key, entry);
        fields.push_back(field);
    }
    const bool isClarity = key->name == "ShaderWaterClarity";
    const bool isSwellSpeed = key->name == "ShaderWaterSwellSpeed";
    if (isClarity) clarity_ = toField(entry, *key, factorRange);
    if (isSwellSpeed) swellSpeed_ = toField(entry, *key, factorRange);
    if (isClarity || key->field == "shore fade") {
        fields.push_back(derive(settings, "absorption distance", settings.water.shoreFade * clarity_ / 3));
    }
    if (isSwellSpeed || key->field == "wave length") {
        const double naturalSpeed = std::sqrt(gravity * settings.water.waveLength / (2 * std::numbers::pi));
        fields.push_back(derive(settings, "wave speed", swellSpeed_ * unitMetres / naturalSpeed));
    }
    return fields;
}

}  // namespace farshore::settings
