#include "components/sources/procedural/buildings.hpp"

namespace farshore::sources::procedural {
namespace {

using osg::Matrixf;

constexpr float storeyHeight = 2.8F;
constexpr float plinthHeight = 0.5F;
constexpr float foundationDepth = 3;
constexpr std::uint32_t stoneTint = 0xd8ccb8;
constexpr std::uint32_t timberTint = 0x5c4634;

Matrixf quarterTurns(int count) {
    return Matrixf::rotate(count * fullTurn / 4, 0, 0, 1);
}

/// A box with a gabled roof.
struct Hall {
    float length;
    float width;
    float eaves;
    float pitch;
    Finish walls;
    Finish roof;
    Matrixf placement;

    [[nodiscard]] float ridge() const { return eaves + pitch * width / 2; }

    /// Calls `add(side, half its length)` for each wall, with the mesh placed so that the wall is at y = 0, facing
    /// south. Side 0 is the front, and the odd sides are gables.
    template <class Add>
    void forEachWall(Mesh& mesh, Add&& add) const {
        for (int side = 0; side < 4; ++side) {
            const bool gable = side % 2 == 1;
            mesh.place(Matrixf::translate(0, -(gable ? length : width) / 2, 0) * quarterTurns(side) * placement);
            add(side, (gable ? width : length) / 2);
        }
        mesh.place(placement);
    }
};

/// One slope of a roof, over the wall that the mesh is placed at.
void addSlope(Mesh& mesh, const Hall& hall, const Palette& palette) {
    constexpr float overhang = 0.5F;
    const float x = hall.length / 2 + overhang;
    const Point foot(0, -overhang, hall.eaves - overhang * hall.pitch);
    const Point top(0, hall.width / 2, hall.ridge());
    const Point east(x, 0, 0);
    const Point thick(0, 0, 0.2F);
    const Finish boards{palette[planks], rgb(timberTint)};
    mesh.polygon(hall.roof, {foot - east + thick, foot + east + thick, top + east + thick, top - east + thick});
    mesh.polygon(boards, {foot + east, foot - east, top - east, top + east});
    for (const auto& [from, to] :
         {std::pair(top - east, foot - east), {foot - east, foot + east}, {foot + east, top + east}}) {
        mesh.polygon(boards, {from, to, to + thick, from + thick});
    }
}

void addHall(Mesh& mesh, const Hall& hall, const Palette& palette) {
    hall.forEachWall(mesh, [&](int side, float half) {
        std::vector<Point> wall{{-half, 0, 0}, {half, 0, 0}, {half, 0, hall.eaves}, {-half, 0, hall.eaves}};
        if (side % 2 == 1) {
            wall.insert(wall.begin() + 3, {0, 0, hall.ridge()});
        } else {
            addSlope(mesh, hall, palette);
        }
        mesh.polygon(hall.walls, wall);
    });
    const Point corner(hall.length / 2 + 0.1F, hall.width / 2 + 0.1F, 0);
    mesh.box({palette[masonry], rgb(stoneTint) * 0.8F}, -corner - Point(0, 0, foundationDepth),
             corner + Point(0, 0, plinthHeight));
    const float end = hall.length / 2 + 0.55F;
    mesh.beam(hall.roof, {-end, 0, hall.ridge() + 0.17F}, {end, 0, hall.ridge() + 0.17F}, 0.26F);
}

/// Stands just proud of the wall that the mesh is placed at. `x` is its middle and `z` its foot.
void addPanel(Mesh& mesh, const Finish& finish, float x, float z, const osg::Vec2f& size) {
    mesh.panel(finish, {x - size.x() / 2, -0.05F, z}, {size.x(), 0, 0}, {0, 0, size.y()});
}

/// A panel with a round top.
void addArch(Mesh& mesh, const Finish& finish, const Point& foot, const osg::Vec2f& size) {
    const float radius = size.x() / 2;
    std::vector<Point> corners{foot - Point(radius, 0, 0), foot + Point(radius, 0, 0)};
    for (int i = 0; i <= 6; ++i) {
        const osg::Vec2f rim = direction(fullTurn * i / 12) * radius;
        corners.push_back(foot + Point(rim.x(), 0, size.y() - radius + rim.y()));
    }
    mesh.polygon(finish, corners);
}

/// An arch in a surround of pale stone.
void addOpening(Mesh& mesh, const Palette& palette, const Color& tint, float x, float z, const osg::Vec2f& size) {
    addArch(mesh, {palette[plaster], rgb(0xf0e8d8)}, {x, -0.12F, z - 0.2F}, size + osg::Vec2f(0.5F, 0.45F));
    addArch(mesh, {palette[planks], tint}, {x, -0.16F, z}, size);
}

void addFacade(Mesh& mesh, const House& house, const Palette& palette, float half, bool door) {
    const Finish paint{palette[planks], house.shutterTint};
    const Finish timber{palette[planks], rgb(timberTint)};
    const int bays = std::max(1, static_cast<int>(half / 1.45F));
    const float bay = 2 * half / bays;
    for (int storey = 0; storey < house.storeys; ++storey) {
        const float floor = plinthHeight + storey * storeyHeight;
        const bool framed = house.walls == Walls::Timbered && storey == house.storeys - 1;
        for (int i = 0; i < bays; ++i) {
            const float x = (i + 0.5F) * bay - half;
            if (door && storey == 0 && i == bays / 2) {
                addOpening(mesh, palette, house.shutterTint, x, 0.25F, {1.2F, 2.4F});
                continue;
            }
            addPanel(mesh, {palette[glazing]}, x, floor + 0.8F, {0.95F, 1.3F});
            for (const float side : {-1.0F, 1.0F}) {
                if (!framed) addPanel(mesh, paint, x + side * 0.72F, floor + 0.8F, {0.46F, 1.3F});
                if (framed)
                    mesh.beam(timber, {x + side * bay / 2, 0, floor}, {x + side * 0.6F, 0, floor + 2.6F}, 0.16F);
            }
        }
        if (!framed) continue;
        for (const float z : {floor, floor + 2.6F}) mesh.beam(timber, {-half, 0, z}, {half, 0, z}, 0.24F);
        for (int i = 0; i < bays; ++i) {
            mesh.beam(timber, {i * bay - half, 0, floor}, {i * bay - half, 0, floor + storeyHeight}, 0.22F);
        }
    }
}

Hall addDwelling(Mesh& mesh, const House& house, const Palette& palette, const Matrixf& placement) {
    Hall hall{house.length,
              house.width,
              plinthHeight + house.storeys * storeyHeight,
              house.pitch,
              {palette[house.walls == Walls::Stone ? masonry : plaster], house.wallTint, 2.6F},
              {palette[roofTiles], house.roofTint, 3.6F},
              placement};
    addHall(mesh, hall, palette);
    hall.forEachWall(mesh, [&](int side, float half) { addFacade(mesh, house, palette, half, side == 0); });
    return hall;
}

void addBellTower(Mesh& mesh, const Hall& nave, const Palette& palette) {
    constexpr float half = 2.9F;
    constexpr float top = 21;
    const Hall tower{.length = 2 * half, .width = 2 * half, .placement = Matrixf::translate(0, -nave.length / 2, 0)};
    const Finish trim{palette[plaster], rgb(0xf0e8d8)};
    tower.forEachWall(mesh, [&](int side, float) {
        mesh.polygon(nave.roof, {{-half - 0.4F, -0.4F, top}, {half + 0.4F, -0.4F, top}, {0, half, top + 7.5F}});
        for (const float x : {-1.1F, 1.1F}) addOpening(mesh, palette, rgb(0x282420), x, 16.4F, {1.1F, 3.1F});
        addOpening(mesh, palette, rgb(0x282420), 0, 10.5F, {0.7F, 2});
        if (side == 0) addOpening(mesh, palette, rgb(timberTint), 0, 0.2F, {2.2F, 3.8F});
    });
    mesh.box(nave.walls, {-half, -half, -foundationDepth}, {half, half, top});
    for (const float z : {8.0F, 15.0F, top - 0.4F}) {
        mesh.box(trim, {-half - 0.3F, -half - 0.3F, z}, {half + 0.3F, half + 0.3F, z + 0.4F});
    }
    const Finish iron{palette[plaster], rgb(0x38342c)};
    mesh.beam(iron, {0, 0, top + 7}, {0, 0, top + 9.4F}, 0.14F);
    mesh.beam(iron, {-0.55F, 0, top + 8.7F}, {0.55F, 0, top + 8.7F}, 0.14F);
}

}  // namespace

Mesh build(const House& house, const Palette& palette) {
    Mesh mesh;
    const Hall hall = addDwelling(mesh, house, palette, {});
    const Point chimney(house.length * 0.3F, 0.8F, hall.ridge());
    mesh.box({palette[masonry], rgb(stoneTint)}, chimney - Point(0.45F, 0.35F, 1.5F), chimney + Point(0.45F, 0.35F, 1));
    mesh.box(hall.roof, chimney + Point(-0.55F, -0.45F, 1), chimney + Point(0.55F, 0.45F, 1.15F));
    if (house.wing) {
        House wing = house;
        wing.length = 6;
        wing.width = 5.4F;
        wing.storeys = 1;
        addDwelling(mesh, wing, palette,
                    quarterTurns(1) * Matrixf::translate(3.1F - house.length / 2, house.width / 2 + 2.8F, 0));
    }
    return mesh;
}

Mesh build(const Church& /*church*/, const Palette& palette) {
    Mesh mesh;
    const Hall nave{20,
                    10,
                    8,
                    0.75F,
                    {palette[masonry], rgb(0xfcecd0), 3.4F},
                    {palette[roofTiles], rgb(0xb46848), 3.6F},
                    quarterTurns(1)};
    addHall(mesh, nave, palette);
    nave.forEachWall(mesh, [&](int side, float half) {
        if (side % 2 == 1) return;
        for (int bay = 0; bay <= 4; ++bay) {
            const float x = mix(0.4F - half, half - 0.4F, bay / 4.0F);
            mesh.box(nave.walls, {x - 0.35F, -0.7F, -foundationDepth}, {x + 0.35F, 0, 6});
            if (bay < 4) addOpening(mesh, palette, rgb(0x2c3848), x + 2.4F, 3, {1.3F, 3.6F});
        }
    });
    addBellTower(mesh, nave, palette);
    return mesh;
}

Mesh build(const Lighthouse& /*lighthouse*/, const Palette& palette) {
    const Finish white{palette[plaster]};
    const Finish red{palette[plaster], rgb(0xb43c30)};
    const Finish iron{palette[plaster], rgb(0x383c40)};
    Mesh mesh;
    const auto drum = [&](const Finish& finish, float bottom, float top, float below, float above) {
        mesh.tube(finish, {{{0, 0, bottom}, below}, {{0, 0, top}, above}}, 14);
    };
    drum({palette[masonry], rgb(stoneTint)}, -2 * foundationDepth, 1, 4.2F, 3.3F);
    for (int band = 0; band < 5; ++band) {
        drum(band % 2 == 0 ? white : red, 1 + band * 3.8F, 4.8F + band * 3.8F, 3.3F - band * 0.24F,
             3.06F - band * 0.24F);
    }
    drum(white, 20, 20.8F, 2.1F, 3.1F);
    drum(iron, 20.8F, 21.1F, 3.1F, 3.1F);
    drum(iron, 21.1F, 21.3F, 3.1F, 1.6F);
    for (int pane = 0; pane < 10; ++pane) {
        const Point left(direction(fullTurn * pane / 10) * 1.6F, 21.3F);
        const Point right(direction(fullTurn * (pane + 1) / 10) * 1.6F, left.z());
        const Point up(0, 0, 2.6F);
        mesh.panel({palette[litPane]}, left, right - left, up);
        mesh.beam(iron, left, left + up, 0.1F);
    }
    mesh.light({.position = {0, 0, 22.6F}, .color = toRgba(rgb(0xffe0a8)), .radius = 45, .intensity = 2});
    drum(iron, 23.8F, 23.9F, 1.6F, 2);
    drum(red, 23.9F, 25.8F, 2, 0.03F);
    for (int post = 0; post < 10; ++post) {
        const Point top(direction(fullTurn * post / 10) * 3, 22.1F);
        mesh.beam(iron, top - Point(0, 0, 1), top, 0.08F);
        mesh.beam(iron, top, {direction(fullTurn * (post + 1) / 10) * 3, top.z()}, 0.08F);
    }
    mesh.box({palette[planks], rgb(timberTint)}, {-0.6F, -3.5F, 0}, {0.6F, -2.5F, 2.4F});
    return mesh;
}

}  // namespace farshore::sources::procedural
