#include "components/sources/assets/gltflights.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "components/core/text.hpp"
#include "components/sources/assets/limits.hpp"
#include "components/sources/assets/parts.hpp"
#include "components/sources/assets/screening.hpp"

namespace farshore::sources::assets {
namespace {

using nlohmann::json;

constexpr double torchCandela = 500;  ///< Blender exports a new lamp, of 10 W, as 543.
constexpr double torchReachMetres = 10;
constexpr double maxIntensity = 4;

/// Exporters' figures for one lamp differ by hundreds of times, and the root keeps most of them in sight.
double intensityOf(double candela) {
    return std::min(std::sqrt(candela / torchCandela), maxIntensity);
}

/// NaN for anything but a number.
double numberIn(const json& value) {
    return value.is_number() ? value.get<double>() : NAN;
}

/// At the origin. Nothing if one of its values is bad.
std::optional<world::Light> lightOf(const json& stated, double unitsPerMetre) {
    const json rgb = stated.value("color", json{1, 1, 1});
    if (!rgb.is_array() || rgb.size() != 3) return std::nullopt;
    const std::array color{numberIn(rgb[0]), numberIn(rgb[1]), numberIn(rgb[2])};
    const double candela = numberIn(stated.value("intensity", json(1)));
    const double intensity = intensityOf(candela);
    // By the inverse square, every light would be equally dim where this range ends it.
    const double range = numberIn(stated.value("range", json(torchReachMetres * unitsPerMetre * std::sqrt(intensity))));
    for (const double value : {color[0], color[1], color[2], candela, range}) {
        if (std::isnan(value) || value < 0) return std::nullopt;
    }
    const auto channel = [&](int i) { return unitByte(srgbFromLinear(static_cast<float>(std::min(color[i], 1.0)))); };
    return world::Light{.color = {channel(0), channel(1), channel(2)},
                        .radius = static_cast<float>(std::min(range, maxLightMetres * unitsPerMetre)),
                        .intensity = static_cast<float>(intensity)};
}

}  // namespace

std::vector<world::Light> gltfLights(const ModelFile& file, const std::vector<LightUse>& uses) {
    if (uses.empty()) return {};
    const bool binary = extensionOf(file.name) == ".glb";
    const json root = json::parse(binary ? jsonOfGlb(file.bytes) : core::plainText(file.bytes, file.name));
    const json& all = root.at("extensions").at("KHR_lights_punctual").at("lights");

    std::vector<world::Light> lights;
    std::optional<std::size_t> firstBad;
    for (const auto& [index, position] : uses) {
        const json& stated = all.at(index);
        if (stated.value("type", json()) == "directional") continue;
        std::optional<world::Light> light = lightOf(stated, file.library.unitsPerMetre());
        if (!light || !isInRange(position)) {
            firstBad = firstBad.value_or(index);
        } else if (light->radius > 0 && light->intensity > 0) {
            light->position = position;
            lights.push_back(*light);
        }
    }

    const auto warn = [&](const std::string& fault) { file.library.warn(file.name + ": " + fault, {}); };
    if (firstBad) {
        warn(
            fmt::format("light {} is left out, with any like it: its colour, intensity and range must be numbers "
                        "from 0 up, and its position finite",
                        *firstBad));
    }
    if (lights.size() > maxLights) {
        warn(fmt::format("has {} lights; those past the limit of {} are left out", lights.size(), maxLights));
        lights.resize(maxLights);
    }
    return lights;
}

}  // namespace farshore::sources::assets
