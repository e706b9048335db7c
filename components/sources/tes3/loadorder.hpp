#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "components/core/log.hpp"
#include "components/sources/tes3/appearance.hpp"
#include "components/sources/tes3/cellrecord.hpp"
#include "components/sources/tes3/config.hpp"
#include "components/sources/tes3/landrecord.hpp"
#include "components/sources/tes3/vfs.hpp"

namespace farshore::sources::tes3 {

/// What is kept of a LAND record; its samples stay on disk.
struct LandEntry {
    std::uint32_t file = 0;  ///< In `Content::files`.
    std::uint32_t size = 0;
    std::uint64_t offset = 0;
    float lowest = 0;
    float highest = 0;
    Tiles<world::LayerId> layers{};
};

struct Reference {
    world::ObjectId id = 0;
    world::ModelId model = 0;
    Placement placement;
};

using ReferencesByCell = std::map<Cell, std::vector<Reference>>;

/// The outdoors, once every content file has had its say.
struct Content {
    std::vector<std::filesystem::path> files;
    std::vector<std::string> layers;  ///< The texture file of each layer in use. The first is the default.
    std::vector<Appearance> models;   ///< Those in use.
    std::map<Cell, LandEntry> land;
    ReferencesByCell references;   ///< The visible ones, by the cell that each stands in.
    ReferencesByCell groundcover;  ///< Those of the groundcover plugins.
};

/// Reads the content files and then the groundcover, each over those before it. Throws InputError.
[[nodiscard]] Content loadContent(const Config& config, const Vfs& vfs, const core::Log& log);

}  // namespace farshore::sources::tes3
