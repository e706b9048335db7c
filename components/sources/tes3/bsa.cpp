#include "components/sources/tes3/bsa.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "components/core/text.hpp"
#include "components/sources/tes3/reader.hpp"

namespace farshore::sources::tes3 {
namespace {

constexpr std::uint32_t morrowindVersion = 0x100;
constexpr std::uint64_t headerBytes = 12;
constexpr std::uint64_t hashBytes = 8;
constexpr std::size_t maxNameBytes = 1024;
constexpr std::uint32_t maxFiles = 1 << 20;

struct Extent {
    std::uint32_t size;
    std::uint32_t offset;
};

}  // namespace

std::vector<ArchivedFile> readArchiveDirectory(const std::filesystem::path& path) {
    const std::string fileName = path.string();
    const std::uint64_t fileSize = FileSlice::whole(path).size;

    const std::string head = FileSlice{path, 0, std::min(fileSize, headerBytes)}.read();
    Reader header(head, {fileName, 0, "the header"});
    if (header.u32() != morrowindVersion) header.fail("this is not a Morrowind BSA archive");
    const std::uint64_t directoryBytes = header.u32();
    const std::uint32_t count = header.u32();
    const std::uint64_t dataStart = headerBytes + directoryBytes + count * hashBytes;
    if (count > maxFiles) header.fail(fmt::format("it claims {} files; the limit is {}", count, maxFiles));
    if (dataStart > fileSize) header.fail("cut short or corrupt: the directory is longer than the archive");

    const std::string bytes = FileSlice{path, headerBytes, directoryBytes}.read();
    Reader directory(bytes, {fileName, headerBytes, "the directory"});
    const auto extents = directory.readArray<Extent>(count);
    const auto nameOffsets = directory.readArray<std::uint32_t>(count);

    std::vector<ArchivedFile> files;
    files.reserve(count);
    std::size_t nameBytes = 0;
    for (std::uint32_t index = 0; index < count; ++index) {
        Reader names = directory;
        names.skip(nameOffsets[index]);
        const std::string_view name = names.section(std::min(names.remaining(), maxNameBytes)).text();
        if ((nameBytes += name.size()) > directoryBytes) names.fail("corrupt: the files' names overlap");
        const std::uint64_t offset = dataStart + extents[index].offset;
        if (offset + extents[index].size > fileSize) {
            names.fail(fmt::format("cut short or corrupt: {} ends after the archive does", core::inQuotes(name)));
        }
        files.push_back({std::string(name), offset, extents[index].size});
    }
    return files;
}

}  // namespace farshore::sources::tes3
