#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

namespace farshore::sources::assets {

/// What we use of a material in an OBJ's library. Textures are by name, and empty for none.
struct Mtl {
    static constexpr float grey = 0.6F;

    std::array<float, 3> diffuse{grey, grey, grey};
    float opacity = 1;
    std::string texture;
    std::string normalMap;
    std::string bumpMap;
    bool hasOpacityMap = false;
    bool statesOpacity =
        false;  ///< With `d`. Exporters disagree on which way `Tr` runs, so that then counts for nothing.
    std::string fileName;
};

using Mtls = std::map<std::string, Mtl, std::less<>>;

/// Adds the file's materials. Throws InputError.
void readMtl(std::string_view bytes, const std::string& fileName, Mtls& materials);

}  // namespace farshore::sources::assets
