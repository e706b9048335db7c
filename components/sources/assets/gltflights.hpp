#pragma once

#include <vector>

#include "components/sources/assets/library.hpp"

namespace farshore::sources::assets {

/// A node that holds a light.
struct LightUse {
    std::size_t index;  ///< In the file's list of lights.
    osg::Vec3f position;
};

/// The KHR_lights_punctual lights of a screened glTF or GLB file. Those that are bad or past the limit are left out,
/// with a warning. Assimp's own list will not do: it ties a light to one node, by a name that need not be unique, and
/// multiplies colour and intensity together.
[[nodiscard]] std::vector<world::Light> gltfLights(const ModelFile& file, const std::vector<LightUse>& uses);

}  // namespace farshore::sources::assets
