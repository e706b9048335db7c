#include "components/core/writing.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <unistd.h>

namespace farshore::core {
namespace {

namespace fs = std::filesystem;

const char* modeFor(IfExists ifExists) {
    return ifExists == IfExists::Replace ? "wb" : ifExists == IfExists::Append ? "ab" : "wbx";
}

std::error_code lastError() {
    return {errno, std::generic_category()};
}

[[noreturn]] void abandon(const fs::path& path, std::error_code cause) {
    std::error_code absent;
    fs::remove(path, absent);
    throw std::system_error(cause);
}

}  // namespace

void writeFile(const fs::path& path, std::string_view bytes, const WriteOptions& options) {
    std::FILE* file = std::fopen(path.string().c_str(), modeFor(options.ifExists));
    if (file == nullptr) throw std::system_error(lastError());

    std::error_code error;
    if (options.permissions) fs::permissions(path, *options.permissions, error);
    const auto write = [&] {
        return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0 &&
               (!options.waitsForDisk || fsync(fileno(file)) == 0);
    };
    if (!error && !write()) error = lastError();
    if (std::fclose(file) != 0 && !error) error = lastError();
    if (error && options.ifExists == IfExists::Refuse) abandon(path, error);
    if (error) throw std::system_error(error);
}

void replaceFile(const fs::path& path, const fs::path& draft, std::string_view bytes, const WriteOptions& options) {
    writeFile(draft, bytes, options);
    std::error_code error;
    fs::rename(draft, path, error);
    if (error) abandon(draft, error);
}

}  // namespace farshore::core
