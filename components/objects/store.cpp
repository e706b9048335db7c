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

Store::Layer Store::addImpostor(render::Gl& gl, const Impostor& impostor) {
    for (std::size_t place = 0;; ++place) {
        if (place == sheets.size()) sheets.push_back(makeSheet(gl, impostor));
        Sheet& sheet = sheets[place];
        if (sheet.pixels != impostor.pixels()) continue;
        render::Arena::Range index = sheet.takenLayers.allocate(1);
        const auto layer = static_cast<int>(*index);
        if (layer >= sheet.layers) continue;
        gl.write(sheet.colors, {layer}, impostor.colors);
        gl.write(sheet.shapes, {layer}, impostor.shapes);
        return {place, std::move(index)};
    }
}

render::Arena::Range Store::addGroup() {
    render::Arena::Range group = takenGroups_.allocate(1);
    groups.resize(std::max(groups.size(), *group + 1));
    return group;
}

void Store::setModel(render::Gl& gl, std::size_t row, const ModelRow& levels, std::vector<Draw> draws) {
    models.write(gl, row, {levels});
    drawsByRow_.resize(models.count());
    drawsByRow_[row] = std::move(draws);
    isLaidOut_ = false;
}

void Store::prepareCommands(render::Gl& gl) {
    if (std::exchange(isLaidOut_, true)) return;
    for (Group& group : groups) group.commands.clear();
    for (const std::vector<Draw>& draws : drawsByRow_) {
        for (const auto& [group, command] : draws) groups[group].commands.push_back(command);
    }
    std::vector<render::DrawCommand> all;
    for (Group& group : groups) {
        group.firstCommand = all.size();
        all.insert(all.end(), group.commands.begin(), group.commands.end());
    }
    if (!quad_) quad_ = indices.insert(gl, {0, 1, 2, 2, 1, 3});
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        sheets[i].command = all.size();
        all.push_back({.indexCount = 6,
                       .firstIndex = static_cast<std::uint32_t>(*quad_),
                       .list = static_cast<std::uint32_t>(firstListOf(i))});
    }
    commands.write(gl, 0, all);
}

}  // namespace farshore::objects
