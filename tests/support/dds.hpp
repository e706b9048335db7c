#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>

#include "components/core/random.hpp"

namespace farshore::test {

/// `format` is a code of four letters, or a whole pixel format.
inline std::string dds(std::uint32_t width, std::uint32_t height, const std::string& format, const std::string& data,
                       std::uint32_t mipmaps = 0) {
    const auto words = [](std::initializer_list<std::uint32_t> list) {
        return std::string(reinterpret_cast<const char*>(list.begin()), 4 * list.size());
    };
    std::string header = "DDS " + words({124, 0x1007, height, width, 0, 0, mipmaps});
    header.resize(76);
    header += format.size() == 4 ? words({32, 4}) + format : format;
    header.resize(128);
    return header + data;
}

/// One mipmap of a DXT format. Any bytes are valid blocks.
inline std::string noiseBlocks(int width, int height, const std::string& format) {
    std::string data(std::size_t{format == "DXT1" ? 8U : 16U} * ((width + 3) / 4) * ((height + 3) / 4), 0);
    for (std::size_t i = 0; i < data.size(); ++i) data[i] = static_cast<char>(core::hash(i, width, height) >> 32);
    return data;
}

/// Its mipmaps have nothing to do with each other.
inline std::string noiseDds(int width, int height, const std::string& format, int mipmaps) {
    std::string data;
    for (int i = 0; i < mipmaps; ++i) data += noiseBlocks(std::max(width >> i, 1), std::max(height >> i, 1), format);
    return dds(width, height, format, data, mipmaps);
}

}  // namespace farshore::test
