#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace farshore::sources::tes3 {

struct ArchivedFile {
    std::string name;          ///< As stored.
    std::uint64_t offset = 0;  ///< From the start of the archive.
    std::uint32_t size = 0;
};

/// The directory of a Morrowind BSA archive. Throws InputError unless every file lies within the archive.
[[nodiscard]] std::vector<ArchivedFile> readArchiveDirectory(const std::filesystem::path& path);

}  // namespace farshore::sources::tes3
