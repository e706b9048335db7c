#include "components/sources/procedural/lamps.hpp"

namespace farshore::sources::procedural {
namespace {

Finish ironOf(const Palette& palette) {
    return {palette[plaster], rgb(0x44484a), 0.5F};
}

/// Turned round the z axis. Each point of the outline is a radius and a height, from the bottom up.
void addTurned(Mesh& mesh, const Finish& finish, std::initializer_list<osg::Vec2f> outline) {
    std::vector<Ring> rings;
    for (const osg::Vec2f& point : outline) rings.push_back({{0, 0, point.y()}, point.x()});
    mesh.tube(finish, rings, 8);
}

/// The south side of a lantern's head, with the bars along three of its edges and the roof over it.
void addLanternSide(Mesh& mesh, const Palette& palette) {
    const Finish iron = ironOf(palette);
    // The ends of a level edge of something square, `half` from its axis.
    const auto west = [](float half, float z) { return Point(-half, -half, z); };
    const auto east = [](float half, float z) { return Point(half, -half, z); };
    const auto band = [&](float below, float bottom, float above, float top) {
        mesh.polygon(iron, {west(below, bottom), east(below, bottom), east(above, top), west(above, top)});
    };
    constexpr float sill = 2.9F;
    constexpr float eaves = 3.42F;
    const std::array pane{west(0.13F, sill), east(0.13F, sill), west(0.23F, eaves), east(0.23F, eaves)};
    std::vector<world::Vertex> vertices;
    const Point normal = (pane[1] - pane[0]) ^ (pane[2] - pane[0]);
    forEachPoint(2, [&](int x, int y) { vertices.push_back({pane[2 * y + x], normal, osg::Vec2f(x, y)}); });
    mesh.sheet(palette[litPane], vertices, 2);

    mesh.beam(iron, pane[0], pane[2], 0.03F);
    mesh.beam(iron, {0, 0, 2.66F}, west(0.125F, sill - 0.03F), 0.022F);
    band(0.01F, sill - 0.05F, 0.15F, sill - 0.03F);
    band(0.15F, sill - 0.03F, 0.15F, sill + 0.02F);
    band(0.22F, eaves - 0.02F, 0.29F, eaves - 0.01F);
    band(0.29F, eaves - 0.01F, 0.29F, eaves + 0.03F);
    band(0.29F, eaves + 0.03F, 0.13F, eaves + 0.14F);
    band(0.13F, eaves + 0.14F, 0.04F, eaves + 0.28F);
}

}  // namespace

Mesh build(const Torch& /*torch*/, const Palette& palette) {
    constexpr float rim = 1.86F;
    const Finish iron = ironOf(palette);
    Mesh mesh;
    mesh.tube({palette[bark], rgb(0xb08c68), 0.5F},
              {{{0, 0, -0.4F}, 0.06F, 0.6F}, {{0.012F, 0, 0.8F}, 0.05F}, {{0, 0, 1.6F}, 0.042F, 0.6F}}, 8);
    addTurned(mesh, iron, {{0.046F, 1.46F}, {0.056F, 1.48F}, {0.056F, 1.6F}, {0.085F, 1.66F}});
    addTurned(mesh, {palette[embers], {1, 1, 1}, 0.3F},
              {{0.06F, 1.64F}, {0.11F, 1.76F}, {0.1F, rim - 0.02F}, {0.002F, rim + 0.03F}});
    constexpr int bars = 8;
    const auto around = [](int bar, float radius, float z) {
        return Point(direction(fullTurn * bar / bars) * radius, z);
    };
    for (int bar = 0; bar < bars; ++bar) {
        mesh.beam(iron, around(bar, 0.075F, 1.64F), around(bar, 0.155F, rim + 0.05F), 0.018F);
        mesh.beam(iron, around(bar, 0.135F, rim - 0.03F), around(bar + 1, 0.135F, rim - 0.03F), 0.022F);
    }
    for (int card = 0; card < 3; ++card) {
        const Point half(direction(fullTurn * card / 3) * 0.2F, 0);
        mesh.panel({palette[flame]}, Point(0, 0, rim - 0.1F) - half, half * 2, {0, 0, 0.72F - 0.06F * card});
    }
    mesh.light({.position = {0, 0, rim + 0.2F}, .color = toRgba(rgb(0xffb068)), .radius = 9});
    return mesh;
}

Mesh build(const Lantern& /*lantern*/, const Palette& palette) {
    const Finish iron = ironOf(palette);
    Mesh mesh;
    mesh.box({palette[masonry], rgb(0xd8ccb8), 1.6F}, {-0.21F, -0.21F, -0.3F}, {0.21F, 0.21F, 0.16F});
    addTurned(mesh, iron,
              {{0.16F, 0.16F}, {0.15F, 0.24F}, {0.1F, 0.32F}, {0.09F, 0.8F}, {0.115F, 0.86F}, {0.06F, 0.95F}});
    addTurned(mesh, iron, {{0.06F, 0.95F}, {0.04F, 2.58F}, {0.075F, 2.65F}, {0.005F, 2.74F}});
    mesh.beam(iron, {-0.3F, 0, 2.48F}, {0.3F, 0, 2.48F}, 0.03F);  // For the lamplighter's ladder.
    for (const float x : {-0.3F, 0.3F}) mesh.box(iron, {x - 0.025F, -0.025F, 2.455F}, {x + 0.025F, 0.025F, 2.505F});
    addTurned(mesh, iron, {{0.07F, 3.68F}, {0.025F, 3.74F}, {0.045F, 3.79F}, {0.002F, 3.9F}});
    mesh.light({.position = {0, 0, 3.15F}, .color = toRgba(rgb(0xffc888)), .radius = 12, .intensity = 1.5F});
    for (int side = 0; side < 4; ++side) {
        mesh.place(osg::Matrixf::rotate(side * fullTurn / 4, 0, 0, 1));
        addLanternSide(mesh, palette);
    }
    return mesh;
}

}  // namespace farshore::sources::procedural
