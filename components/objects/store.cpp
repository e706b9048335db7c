#include "components/objects/store.hpp"

#include <algorithm>

namespace farshore::objects {
namespace {

constexpr std::size_t sheetBytes = 16 << 20;  // Of each of its two textures.
constexpr std::size_t mostLayers = 128;

}  // namespace

const Store::Sheet& Store::addImpostor(render::Gl& gl, const Impostor& impostor, std::uint32_t spareList) {
    const auto found = std::ranges::find_if(sheets, [&](const Sheet& sheet) {
        return sheet.pixels == impostor.pixels() && sheet.layersUsed < sheet.layers;
    });
    Sheet& sheet = found != sheets.end() ? *found : addSheet(gl, impostor, spareList);
    gl.write(sheet.colors, sheet.layersUsed, impostor.colors);
    gl.write(sheet.shapes, sheet.layersUsed, impostor.shapes);
    ++sheet.layersUsed;
    return sheet;
}

Store::Sheet& Store::addSheet(render::Gl& gl, const Impostor& first, std::uint32_t list) {
    std::vector<std::uint32_t> quads;
    for (std::uint32_t corner = 0; corner < 4 * quadsPerInstance; corner += 4) {
        quads.insert(quads.end(), {corner, corner + 1, corner + 2, corner + 2, corner + 1, corner + 3});
    }
    groups.push_back({{{.indexCount = 6 * quadsPerInstance,
                        .firstIndex = indices.append(gl, quads),
                        .list = list,
                        .objectsPerInstance = quadsPerInstance}}});

    const render::TextureShape shape{
        .width = first.colors.front().width,
        .height = first.colors.front().height,
        .layers = static_cast<int>(std::clamp<std::size_t>(sheetBytes / core::byteSize(first.colors), 1, mostLayers)),
        .mipmaps = static_cast<int>(first.colors.size())};
    return sheets.emplace_back(
        Sheet{gl.makeTexture(shape), gl.makeTexture(shape), first.pixels(), shape.layers, 0, list, groups.size() - 1});
}

void Store::prepareCommands(render::Gl& gl) {
    std::size_t total = 0;
    for (const Group& group : groups) total += group.commands.size();
    if (total == commands.count) return;
    std::vector<render::DrawCommand> all;
    for (Group& group : groups) {
        group.firstCommand = all.size();
        all.insert(all.end(), group.commands.begin(), group.commands.end());
    }
    commands.write(gl, 0, all);
}

}  // namespace farshore::objects
