#include "components/objects/store.hpp"

#include <algorithm>
#include <utility>

namespace farshore::objects {
namespace {

constexpr std::size_t sheetBytes = 16 << 20;  // Of each of its two textures.
constexpr std::size_t mostLayers = 128;

Store::Sheet makeSheet(render::Gl& gl, const Impostor& first) {
    const render::TextureShape shape{
        .width = first.colors.front().width,
        .height = first.colors.front().height,
        .layers = static_cast<int>(std::clamp<std::size_t>(sheetBytes / core::byteSize(first.colors), 1, mostLayers)),
        .mipmaps = static_cast<int>(first.colors.size())};
    return {gl.makeTexture(shape), gl.makeTexture(shape), first.pixels(), shape.layers};
}

}  // namespace

std::size_t Store::addImpostor(render::Gl& gl, const Impostor& impostor) {
    const auto hasRoom = [&](const Sheet& sheet) {
        return sheet.pixels == impostor.pixels() && sheet.layersUsed < sheet.layers;
    };
    const std::size_t place = std::ranges::find_if(sheets, hasRoom) - sheets.begin();
    if (place == sheets.size()) sheets.push_back(makeSheet(gl, impostor));
    Sheet& sheet = sheets[place];
    gl.write(sheet.colors, {sheet.layersUsed}, impostor.colors);
    gl.write(sheet.shapes, {sheet.layersUsed}, impostor.shapes);
    ++sheet.layersUsed;
    return place;
}

void Store::prepareCommands(render::Gl& gl) {
    std::size_t total = sheets.size();
    for (const Group& group : groups) total += group.commands.size();
    if (std::exchange(modelsLaidOut_, models.count()) == models.count() && total == commands.count()) return;
    std::vector<render::DrawCommand> all;
    for (Group& group : groups) {
        group.firstCommand = all.size();
        all.insert(all.end(), group.commands.begin(), group.commands.end());
    }
    if (!quad_) quad_ = indices.append(gl, {0, 1, 2, 2, 1, 3});
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        sheets[i].command = all.size();
        all.push_back({.indexCount = 6, .firstIndex = *quad_, .list = static_cast<std::uint32_t>(firstListOf(i))});
    }
    commands.write(gl, 0, all);
}

}  // namespace farshore::objects
