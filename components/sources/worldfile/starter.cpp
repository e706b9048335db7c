#include "components/sources/worldfile/starter.hpp"

#include <fmt/core.h>

#include "components/sources/worldfile/resource.hpp"

namespace farshore::sources::worldfile {

std::string starterText(const std::string& heightsPath) {
    const bool plain = heightsPath.find('#') == std::string::npos && unquoted(heightsPath) == heightsPath;
    const std::string_view defaults = builtinFile("defaults.farshore");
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
# scale, team_color and sway:
# [Objects village]
# placements = village.csv

# Any section of settings.cfg sets this world's defaults:
# [Terrain]
# lod factor = 1.5
)",
        plain ? heightsPath : '"' + heightsPath + '"', defaults.substr(defaults.find("\n[") + 1));
}

}  // namespace farshore::sources::worldfile
