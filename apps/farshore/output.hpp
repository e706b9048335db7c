#pragma once

#include <filesystem>
#include <string_view>

#include "components/core/writing.hpp"

namespace farshore::app {

using core::IfExists;

/// Throws UsageError unless the name ends in `extension`, in any letter case.
void requireExtension(const std::filesystem::path& path, std::string_view extension);
/// Throws InputError if `writeOutput` could not open it. Leaves the file, or its absence, as it was.
void requireWritable(const std::filesystem::path& path);
/// Throws InputError.
void writeOutput(const std::filesystem::path& path, std::string_view bytes, IfExists ifExists);
/// Writes the first of STEM-1.EXTENSION, STEM-2.EXTENSION and so on that is free, and returns its whole path.
/// Throws InputError.
std::filesystem::path writeNumbered(std::string_view stem, std::string_view extension, std::string_view bytes);

}  // namespace farshore::app
