#include "apps/farshore/output.hpp"

#include <cerrno>
#include <cstdio>

#include <fmt/core.h>

#include "apps/farshore/arguments.hpp"
#include "components/core/error.hpp"
#include "components/core/text.hpp"

namespace farshore::app {
namespace {

void write(const std::filesystem::path& path, std::string_view bytes, const char* mode) {
    if (std::FILE* file = std::fopen(path.string().c_str(), mode)) {
        const bool whole = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
        if (std::fclose(file) == 0 && whole) return;
    }
    const int error = errno;
    if (error == EEXIST) throw core::InputError({path.string()}, "already exists; remove it, or name another with -o");
    throw core::InputError({path.string()}, "cannot be written: " + std::generic_category().message(error));
}

}  // namespace

void requireExtension(const std::filesystem::path& path, std::string_view extension) {
    if (core::equalsIgnoringCase(path.extension().string(), extension)) return;
    throw UsageError(fmt::format("-o must name a {} file, got {}", extension, core::inQuotes(path.string())));
}

void requireWritable(const std::filesystem::path& path) {
    std::error_code ignored;
    const bool existed = std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
    write(path, "", "ab");
    if (!existed) std::filesystem::remove(path, ignored);
}

void writeFile(const std::filesystem::path& path, std::string_view bytes, IfExists ifExists) {
    write(path, bytes, ifExists == IfExists::Refuse ? "wbx" : "wb");
}

std::filesystem::path writeNumbered(std::string_view stem, std::string_view extension, std::string_view bytes) {
    for (int number = 1;; ++number) {
        const std::filesystem::path path = fmt::format("{}-{}.{}", stem, number, extension);
        if (std::filesystem::exists(std::filesystem::symlink_status(path))) continue;
        writeFile(path, bytes, IfExists::Refuse);
        return std::filesystem::absolute(path);
    }
}

}  // namespace farshore::app
