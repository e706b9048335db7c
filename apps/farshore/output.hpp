#pragma once

#include <filesystem>
#include <string_view>

namespace farshore::app {

enum class IfExists { Replace, Refuse };

/// Throws UsageError unless the name ends in `extension`, in any letter case.
void requireExtension(const std::filesystem::path& path, std::string_view extension);
/// Throws InputError if `writeFile` could not open it. Leaves the file, or its absence, as it was.
void requireWritable(const std::filesystem::path& path);
/// Throws InputError.
void writeFile(const std::filesystem::path& path, std::string_view bytes, IfExists ifExists);

}  // namespace farshore::app
