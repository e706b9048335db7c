#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

// Both functions throw std::system_error.
namespace farshore::core {

enum class IfExists { Replace, Append, Refuse };

struct WriteOptions {
    IfExists ifExists = IfExists::Refuse;
    std::optional<std::filesystem::perms> permissions;  ///< Given before any byte is written.
    bool waitsForDisk = false;                          ///< So that the bytes outlast a power cut.
};

/// In place, so the path may be a pipe. With `Refuse`, a failure leaves no part of a file behind.
void writeFile(const std::filesystem::path& path, std::string_view bytes, const WriteOptions& options);

/// In one step: a reader sees all the old bytes or all the new. They are first written to `draft`, a free name in the
/// same folder, which only a kill leaves behind.
void replaceFile(const std::filesystem::path& path, const std::filesystem::path& draft, std::string_view bytes,
                 const WriteOptions& options = {});

}  // namespace farshore::core
