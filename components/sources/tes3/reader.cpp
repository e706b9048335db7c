#include "components/sources/tes3/reader.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include <fmt/core.h>

#include "components/core/error.hpp"

namespace farshore::sources::tes3 {

void Provenance::fail(std::string_view cause) const {
    const auto unprintable = [](char letter) { return letter < ' ' || letter > '~'; };
    std::string name(part.substr(0, 40));
    std::ranges::replace_if(name, unprintable, '?');
    throw core::InputError({std::string(file)}, fmt::format("at byte {}, in {}: {}", offset, name, cause));
}

void Reader::failShort(std::uint64_t size) const {
    fail(fmt::format("cut short or corrupt: {} bytes are needed and {} are left", size, bytes_.size()));
}

FileSlice FileSlice::whole(const std::filesystem::path& path) {
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(path, error);
    if (error) throw core::InputError({path.string()}, "cannot be read: " + error.message());
    return {path, 0, size};
}

std::string FileSlice::read() const {
    if (size > maxPieceBytes) {
        throw core::InputError({path.string()}, fmt::format("has {} bytes; the limit is {}", size, maxPieceBytes));
    }
    std::string bytes(size, '\0');
    std::ifstream file(path, std::ios::binary);
    // Neither message says which bytes, so that a file that goes gives one warning and not one for each cell.
    if (!file) throw core::InputError({path.string()}, "cannot be read: " + std::generic_category().message(errno));
    if (!file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw core::InputError({path.string()}, "has been cut short or damaged since it was opened");
    }
    return bytes;
}

}  // namespace farshore::sources::tes3
