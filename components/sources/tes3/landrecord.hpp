#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "components/sources/tes3/cells.hpp"
#include "components/sources/tes3/reader.hpp"
#include "components/world/source.hpp"

namespace farshore::sources::tes3 {

/// The height of the ground where there is no land.
inline constexpr float seaFloor = -2048;

/// Heights, normals and colours along a cell's edge. Neighbours repeat the samples on it.
inline constexpr int samplesPerSide = world::cellIntervals + 1;
inline constexpr int samplesPerCell = samplesPerSide * samplesPerSide;
/// Patches of ground texture along a cell's edge.
inline constexpr int tilesPerSide = 16;
inline constexpr double tileSize = cellSize / tilesPerSide;

/// Both row by row from the south-west.
template <class Value>
using Samples = std::array<Value, samplesPerCell>;
template <class Value>
using Tiles = std::array<Value, std::size_t{tilesPerSide} * tilesPerSide>;

/// The fields of a LAND record, undecoded. Each has its right size, or is empty.
struct LandFields {
    Cell cell;
    bool deleted = false;
    std::string_view heights;
    std::string_view normals;  ///< Three signed bytes a sample.
    std::string_view colors;   ///< Three bytes a sample.
    std::string_view textures;
};

/// Both throw InputError.
[[nodiscard]] Cell readCell(Reader& field);
[[nodiscard]] LandFields splitLand(Reader record);

[[nodiscard]] Samples<float> decodeHeights(const LandFields& land);
/// 0 for the default texture, or 1 more than the index of an LTEX record in the same file.
[[nodiscard]] Tiles<std::uint16_t> decodeTextures(const LandFields& land);

}  // namespace farshore::sources::tes3
