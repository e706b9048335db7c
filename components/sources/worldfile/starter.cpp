#include "components/sources/worldfile/starter.hpp"

#include <fmt/core.h>

#include "components/core/text.hpp"
#include "components/settings/values.hpp"
#include "components/sources/worldfile/zones.hpp"

namespace farshore::sources::worldfile {
namespace {

std::string defaultSections(const Zones& zones) {
    constexpr std::string_view heightKey = "height = ";
    const std::string_view defaults = builtinFile("defaults.farshore");
    std::string text;
    for (std::string_view rest = defaults.substr(defaults.find("\n[") + 1); !rest.empty(); text += '\n') {
        const std::string_view line = core::takeLine(rest);
        if (!line.starts_with(heightKey)) {
            text += line;
            continue;
        }
        const std::vector<double> ends = settings::toNumbers({.value = std::string(line.substr(heightKey.size()))});
        const Range heights = zones.fitted({ends.front(), ends.back()});
        text += fmt::format("{}{:g} {:g}", heightKey, heights.low, heights.high);
    }
    return text;
}

}  // namespace

std::string starterText(const std::string& heightsPath, const HeightField::Extent& extent) {
    const bool plain = !heightsPath.contains('#') && unquoted(heightsPath) == heightsPath;
    return fmt::format(
        R"(# A Farshore world. Paths start from this file's folder; lengths are in metres, angles in degrees.

[World]
heights = {}
sea level = 0                # or none
# eye = 0 -2000 800          # the first view: x east, y north, z up
# look at = 0 0 0

# For an image with no georeference:
# metres per pixel = 2
# height range = 0 600       # of black and of white
# encoding = terrarium       # or terrain-rgb, for heights packed into colours

# Ground layers, bottom first: the first covers everything, and each of the others is painted over those before it
# where its height, slope, patches and mask allow. A texture or a model is a file or builtin:NAME.

{}
# Objects in places of your own, from a table with the columns model, x and y, and any of z, heading, pitch, roll,
# scale, team_color, sway and contact_foam:
# [Objects village]
# placements = village.csv

# Lakes and rivers, from a vector file such as GeoJSON, or as points: x y, x y, ...
# [Lake tarn]
# outline = tarn.geojson
# level = 812                # from the ground, if left out
# [River var]
# line = var.geojson         # its middle, downstream
# width = 30
# speed = 1.5

# Any section of settings.cfg sets this world's defaults:
# [Terrain]
# lod factor = 1.5
)",
        plain ? heightsPath : '"' + heightsPath + '"', defaultSections({extent, 0}));
}

}  // namespace farshore::sources::worldfile
