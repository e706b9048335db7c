#include "apps/farshore/output.hpp"

#include <system_error>

#include <fmt/core.h>

#include "apps/farshore/arguments.hpp"
#include "components/core/error.hpp"
#include "components/core/paths.hpp"
#include "components/core/text.hpp"

namespace farshore::app {

void requireExtension(const std::filesystem::path& path, std::string_view extension) {
    if (core::hasExtension(path, {extension})) return;
    throw UsageError(fmt::format("-o must name a {} file, got {}", extension, core::inQuotes(path.string())));
}

void requireWritable(const std::filesystem::path& path) {
    std::error_code ignored;
    const bool existed = std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
    writeOutput(path, "", IfExists::Append);
    if (!existed) std::filesystem::remove(path, ignored);
}

void writeOutput(const std::filesystem::path& path, std::string_view bytes, IfExists ifExists) {
    try {
        core::writeFile(path, bytes, {ifExists});
    } catch (const std::system_error& error) {
        const bool exists = error.code() == std::errc::file_exists;
        throw core::InputError({path.string()}, exists ? "already exists; remove it, or name another with -o"
                                                       : "cannot be written: " + error.code().message());
    }
}

std::filesystem::path writeNumbered(std::string_view stem, std::string_view extension, std::string_view bytes) {
    for (int number = 1;; ++number) {
        const std::filesystem::path path = fmt::format("{}-{}.{}", stem, number, extension);
        if (std::filesystem::exists(std::filesystem::symlink_status(path))) continue;
        writeOutput(path, bytes, IfExists::Refuse);
        return std::filesystem::absolute(path);
    }
}

}  // namespace farshore::app
