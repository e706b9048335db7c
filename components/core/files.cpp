#include "components/core/files.hpp"

#include <cerrno>
#include <fstream>

#include <fmt/core.h>

#include "components/core/error.hpp"

namespace farshore::core {

std::string readFile(const std::filesystem::path& path, std::size_t maxBytes) {
    const Place place{path.string()};
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    if (error) throw InputError(place, "cannot be read: " + error.message());
    if (size > maxBytes) throw InputError(place, fmt::format("has {} bytes; the limit is {}", size, maxBytes));

    std::string bytes(size, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw InputError(place, "cannot be read: " + std::generic_category().message(errno));
    }
    return bytes;
}

}  // namespace farshore::core
