#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "components/core/log.hpp"
#include "components/sources/tes3/config.hpp"

namespace farshore::sources::tes3 {

/// The one spelling of a name in the virtual file system: lower case, with single forward slashes between its parts.
[[nodiscard]] std::string normalName(std::string_view name);
/// "rock.dds" and "_n" give "rock_n.dds".
[[nodiscard]] std::string withSuffix(std::string_view name, std::string_view suffix);

/// The archives and data folders as one tree, for any thread. Loose files hide archived ones, and later hide earlier.
/// Of a folder it holds the top level, `meshes` and `textures`; no name leads anywhere else.
class Vfs {
public:
    /// A missing folder is a warning. Throws InputError for a missing or corrupt archive.
    Vfs(const Config& config, const core::Log& log);

    [[nodiscard]] bool contains(std::string_view name) const;
    /// Throws InputError.
    [[nodiscard]] std::string read(std::string_view name) const;
    /// Where a loose file is. Throws InputError, at the line that named it, if there is none.
    [[nodiscard]] std::filesystem::path locate(const Named& file) const;

    /// The file that a texture's name in a model or a content file stands for, whether or not it exists.
    [[nodiscard]] std::string textureFile(std::string_view name) const;

private:
    struct Archived {
        std::size_t archive = 0;
        std::uint64_t offset = 0;
        std::uint32_t size = 0;
    };

    void addFolder(const Named& folder, const core::Log& log);

    std::unordered_map<std::string, std::filesystem::path::string_type> loose_;  ///< Text is much smaller than a path.
    std::unordered_map<std::string, Archived> archived_;
    std::vector<std::filesystem::path> archives_;
};

}  // namespace farshore::sources::tes3
