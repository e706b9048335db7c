#pragma once

#include <memory>

#include <assimp/Importer.hpp>

#include "components/sources/assets/library.hpp"

namespace farshore::sources::assets {

/// An importer that holds the file's scene, as triangles, y up. It has read only through the library's FileAccess,
/// and only as the format that the extension names. Throws InputError.
[[nodiscard]] std::unique_ptr<Assimp::Importer> importScene(const ModelFile& file);

/// A URI's "%20" as a space, and so on.
[[nodiscard]] std::string percentDecoded(std::string_view uri);

}  // namespace farshore::sources::assets
