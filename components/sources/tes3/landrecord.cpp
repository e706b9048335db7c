#include "components/sources/tes3/landrecord.hpp"

#include <cstring>

#include <fmt/core.h>

#include "components/sources/tes3/records.hpp"

namespace farshore::sources::tes3 {
namespace {

constexpr float heightStep = 8;
constexpr float maxBaseSteps = 1e6;

std::string_view heightBytes(Reader field) {
    Reader base = field;
    if (!(std::abs(base.read<float>()) <= maxBaseSteps)) field.fail("the land's base height is out of range");
    return field.take(sizeof(float) + samplesPerCell);
}

}  // namespace

Cell readCell(Reader& field) {
    const auto [x, y] = field.read<std::array<std::int32_t, 2>>();
    if (std::min(x, y) < -maxCell || std::max(x, y) > maxCell) {
        field.fail(fmt::format("cell {}, {} is more than {} cells from the origin", x, y, maxCell));
    }
    return {.y = y, .x = x};
}

LandFields splitLand(Reader record) {
    const Provenance start = record.provenance();
    LandFields land;
    bool placed = false;
    while (auto field = nextField(record)) {
        switch (field->tag) {
            case tag("INTV"):
                land.cell = readCell(field->data);
                placed = true;
                break;
            case tag("DELE"):
                land.deleted = true;
                break;
            case tag("VHGT"):
                land.heights = heightBytes(field->data);
                break;
            case tag("VNML"):
                land.normals = field->data.take(3 * samplesPerCell);
                break;
            case tag("VCLR"):
                land.colors = field->data.take(3 * samplesPerCell);
                break;
            case tag("VTEX"):
                land.textures = field->data.take(sizeof(Tiles<std::uint16_t>));
                break;
            default:
                break;
        }
    }
    if (!placed) start.fail("the land does not say which cell it is in");
    return land;
}

Samples<float> decodeHeights(const LandFields& land) {
    Samples<float> heights;
    if (land.heights.empty()) {
        heights.fill(seaFloor);
        return heights;
    }
    float base = 0;
    std::memcpy(&base, land.heights.data(), sizeof(base));
    const auto* rises = reinterpret_cast<const std::int8_t*>(land.heights.data() + sizeof(base));

    // A sample rises from its western neighbour, and the first of a row from the first of the row before.
    int rowStart = 0;
    for (int row = 0; row < samplesPerCell; row += samplesPerSide) {
        int steps = rowStart;
        for (int at = row; at < row + samplesPerSide; ++at) {
            steps += rises[at];
            heights[at] = (base + static_cast<float>(steps)) * heightStep;
        }
        rowStart += rises[row];
    }
    return heights;
}

Tiles<std::uint16_t> decodeTextures(const LandFields& land) {
    Tiles<std::uint16_t> tiles{};
    if (land.textures.empty()) return tiles;
    // They are stored in 4 x 4 blocks of 4 x 4 tiles.
    constexpr std::size_t runBytes = 4 * sizeof(std::uint16_t);
    for (std::size_t run = 0; run < tiles.size() / 4; ++run) {
        const std::size_t block = run / 4;
        const std::size_t row = block / 4 * 4 + run % 4;
        std::memcpy(&tiles[row * tilesPerSide + block % 4 * 4], &land.textures[run * runBytes], runBytes);
    }
    return tiles;
}

}  // namespace farshore::sources::tes3
