#include "components/sources/procedural/grounds.hpp"

#include <cstdlib>

#include "components/sources/procedural/canvas.hpp"

namespace farshore::sources::procedural {
namespace {

using core::Random;
using core::smoothstep;

constexpr int side = 512;

/// Bare ground, mottled between two colours.
struct Soil {
    Color dark;
    Color light;
    float lumps = 1;     ///< Their height in pixels.
    float grain = 0.1F;  ///< How much one pixel's brightness differs from the next.
};

Canvas paintSoil(const Soil& soil, Random& random) {
    const Field mottle = clouds(side, random.bits(), {.across = 16, .octaves = 4, .gain = 0.95F});
    const Field lumps = clouds(side, random.bits(), {.across = 20, .octaves = 4, .gain = 0.55F});
    Canvas canvas(side);
    canvas.shade([&](int x, int y, Color& color, float& height) {
        const float speck = random.between(-soil.grain, soil.grain);
        color = mix(soil.dark, soil.light, 0.5F + 0.22F * mottle(x, y)) * (1 + speck);
        height = lumps(x, y) * soil.lumps + speck * 2;
    });
    return canvas;
}

/// Things of one kind, strewn evenly.
struct Litter {
    int count = 0;
    float size = 1;  ///< In pixels: the longest stroke, or the radius of the largest stone.
    Color from;
    Color to;
    float halfWidth = 0.7F;
    float height = 1;
};

void strewStones(Canvas& canvas, const Litter& litter, Random& random) {
    for (int i = 0; i < litter.count; ++i) {
        const float share = random.unit();
        const float radius = litter.size * (0.35F + 0.65F * share * share * share);
        canvas.paint({.centre = canvas.anywhere(random),
                      .radii = {radius * random.between(0.7F, 1.2F), radius * random.between(0.7F, 1.2F)},
                      .color = pick(random, litter.from, litter.to, 0.12F),
                      .height = litter.height * random.unit(),
                      .thickness = radius * 0.45F},
                     random);
    }
}

void strewStrokes(Canvas& canvas, const Litter& litter, Random& random) {
    for (int i = 0; i < litter.count; ++i) {
        const float length = litter.size * random.between(0.5F, 1);
        canvas.paint({.from = canvas.anywhere(random),
                      .along = direction(random.unit() * fullTurn) * length,
                      .halfWidth = litter.halfWidth,
                      .color = pick(random, litter.from, litter.to, 0.15F),
                      .height = litter.height * random.between(0.4F, 1),
                      .rise = 1});
    }
}

/// Blades that spring from shared roots and lean one way.
void strewTufts(Canvas& canvas, const Litter& litter, Random& random) {
    constexpr int blades = 12;
    const Field vigour = clouds(side, random.bits(), {.across = 14, .octaves = 3, .gain = 0.9F});
    for (int i = 0; i < litter.count; ++i) {
        const osg::Vec2f root = canvas.anywhere(random);
        const float lush = vigour.sample(root.x(), root.y());
        const Color color = mix(litter.from, litter.to, random.between(0.2F, 0.8F) - 0.24F * lush);
        const osg::Vec2f lean = direction(random.unit() * fullTurn) * 0.4F;
        for (int blade = 0; blade < blades; ++blade) {
            const osg::Vec2f outward = direction(random.unit() * fullTurn);
            canvas.paint({.from = root + outward * random.between(0, 4),
                          .along = (outward + lean) * litter.size * random.between(0.4F, 0.8F),
                          .halfWidth = litter.halfWidth,
                          .color = color * random.between(0.86F, 1.14F),
                          .height = 1 + 0.6F * lush,
                          .rise = litter.height * random.between(0.4F, 1)});
        }
    }
}

struct Blocks {
    int across;
    int up;
};

/// Voronoi cells, each a tilted plane at a height of about -1 to 1.
Field fractured(const Blocks& blocks, Random& random) {
    struct Block {
        osg::Vec2f centre;
        osg::Vec2f tilt;
        float height;
    };
    std::vector<Block> all(static_cast<std::size_t>(blocks.across) * blocks.up);
    for (Block& block : all) {
        block = {{random.unit(), random.unit()},
                 {random.between(-1, 1), random.between(-1, 1)},
                 random.between(-0.6F, 0.6F)};
    }
    const osg::Vec2f size = osg::componentDivide(osg::Vec2f(side, side), osg::Vec2f(blocks.across, blocks.up));
    Field heights(side);
    Field nearest(side, 9);
    for (int i = 0; i < std::ssize(all); ++i) {
        const std::div_t cell = std::div(i, blocks.across);
        const osg::Vec2f centre = osg::componentMultiply(osg::Vec2f(cell.rem, cell.quot) + all[i].centre, size);
        forEachPixel(centre, size * 1.2F, [&](int x, int y, const osg::Vec2f& pixels) {
            const osg::Vec2f offset = osg::componentDivide(pixels, size);
            if (offset.length2() >= nearest(x, y)) return;
            nearest(x, y) = offset.length2();
            heights(x, y) = all[i].height + offset * all[i].tilt * 1.4F;
        });
    }
    return heights;
}

}  // namespace

world::LayerImages paintGrass() {
    Random random(1);
    Canvas canvas = paintSoil({rgb(0x465628), rgb(0x5a6032)}, random);
    strewTufts(canvas, {3400, 11, rgb(0x526a34), rgb(0x7a8848), 0.8F, 5}, random);
    strewStrokes(canvas, {1500, 12, rgb(0x858a48), rgb(0x9c9860), 0.55F, 5}, random);
    strewStrokes(canvas, {900, 5, rgb(0x426630), rgb(0x58803c), 1.6F, 6}, random);
    strewStrokes(canvas, {70, 3.5F, rgb(0xd8d8c4), rgb(0xd8c860), 1.1F, 9}, random);
    canvas.occlude(5, 0.05F);
    return canvas.images(0.35F);
}

world::LayerImages paintDryGrass() {
    Random random(2);
    Canvas canvas = paintSoil({rgb(0x5c5836), rgb(0x7c704c)}, random);
    strewStones(canvas, {250, 5, rgb(0x827a68), rgb(0x9a9484), 0, 3}, random);
    strewTufts(canvas, {1900, 16, rgb(0x70783c), rgb(0xa49a60), 0.7F, 5}, random);
    strewTufts(canvas, {220, 12, rgb(0x526630), rgb(0x6c783c), 0.8F, 7}, random);
    canvas.occlude(5, 0.045F);
    return canvas.images(0.35F);
}

world::LayerImages paintForestFloor() {
    Random random(3);
    Canvas canvas = paintSoil({rgb(0x2c3a20), rgb(0x3e3e28), 1, 0.18F}, random);
    strewStrokes(canvas, {7000, 11, rgb(0x403c28), rgb(0x585234), 0.55F, 2}, random);
    strewStrokes(canvas, {2400, 10, rgb(0x464028), rgb(0x645a38), 2.1F, 3}, random);
    strewStrokes(canvas, {90, 44, rgb(0x40362a), rgb(0x6a604e), 1, 4}, random);
    strewTufts(canvas, {1300, 11, rgb(0x304826), rgb(0x4a5e30), 1.1F, 6}, random);
    canvas.occlude(5, 0.06F);
    return canvas.images(0.45F);
}

world::LayerImages paintDirt() {
    Random random(4);
    Canvas canvas = paintSoil({rgb(0x80745c), rgb(0x9a8e74), 1.4F, 0.07F}, random);
    strewStones(canvas, {4500, 3.2F, rgb(0x7a6c58), rgb(0xa49882), 0, 2}, random);
    strewStones(canvas, {260, 8, rgb(0x80786a), rgb(0xa09888), 0, 1}, random);
    canvas.occlude(3, 0.09F);
    return canvas.images(0.7F);
}

world::LayerImages paintSand() {
    Random random(5);
    Canvas canvas = paintSoil({rgb(0xc0b494), rgb(0xccc2a6), 0.9F, 0.045F}, random);
    const Field wander = clouds(side, 50, {.across = 9, .octaves = 3, .gain = 0.4F});
    const Field rippled = clouds(side, 51, {.across = 10, .octaves = 2});
    canvas.shade([&](int x, int y, Color&, float& height) {
        const float phase = (7.0F * x + 24.0F * y) / side + 0.55F * wander(x, y);
        height += std::sin(phase * fullTurn) * 0.7F * smoothstep(-1.5F, 1.5F, rippled(x, y));
    });
    strewStones(canvas, {260, 2.6F, rgb(0x9a8c74), rgb(0xe4dcc8), 0, 2}, random);
    canvas.occlude(4, 0.03F);
    return canvas.images(0.7F);
}

world::LayerImages paintRock() {
    Random random(6);
    const Field ledges = fractured({.across = 6, .up = 7}, random);
    const Field columns = fractured({.across = 17, .up = 9}, random);
    const Field chips = fractured({.across = 37, .up = 53}, random);
    const Field bendX = clouds(side, random.bits(), {.across = 8, .octaves = 6, .gain = 0.55F});
    const Field bendY = clouds(side, random.bits(), {.across = 6, .octaves = 6, .gain = 0.5F});
    const Field strata = clouds(side, random.bits(), {.across = 5, .up = 40, .octaves = 3, .gain = 0.7F});
    const Field stains = clouds(side, random.bits(), {.across = 36, .up = 9, .octaves = 3, .gain = 0.8F});
    const Field grit = clouds(side, random.bits(), {.across = 36, .octaves = 4, .gain = 0.75F});
    Canvas canvas(side);
    canvas.shade([&](int x, int y, Color& color, float& height) {
        const auto bent = [&](const Field& field) { return field.sample(x + 5 * bendX(x, y), y + 9 * bendY(x, y)); };
        const float bed = bent(strata);
        const float blocks = 9 * bent(ledges) + 6 * bent(columns);
        height = blocks + 1.8F * bent(chips) + 0.45F * bed + 0.45F * grit(x, y);
        color = mix(rgb(0x727478), rgb(0x7e7c76), 0.5F + 0.3F * bed + 0.2F * stains(x + 200, y));
        color *= 1 + 0.009F * blocks + 0.045F * stains(x, y) + 0.035F * grit(y, x) + random.between(-0.04F, 0.04F);
        color = mix(color, rgb(0x5e6440), 0.55F * smoothstep(1.2F, 2.4F, grit(x + 99, y) - 0.12F * blocks));
    });
    canvas.occlude(4, 0.085F);
    return canvas.images(0.85F);
}

world::LayerImages paintScree() {
    Random random(7);
    Canvas canvas = paintSoil({rgb(0x686256), rgb(0x847c6e), 1, 0.14F}, random);
    strewStones(canvas, {7000, 7, rgb(0x827e78), rgb(0x989082), 0, 3}, random);
    strewStones(canvas, {500, 18, rgb(0x86837e), rgb(0x9a9386), 0, 4}, random);
    canvas.occlude(4, 0.09F);
    return canvas.images(0.7F);
}

world::LayerImages paintSnow() {
    Random random(8);
    Canvas canvas = paintSoil({rgb(0xe2e7ee), rgb(0xeaedf2), 0.7F, 0.015F}, random);
    const Field drifts = clouds(side, 80, {.across = 11, .up = 16, .octaves = 3, .gain = 0.45F});
    canvas.shade([&](int x, int y, Color&, float& height) { height -= 1.6F * std::abs(drifts(x, y)); });
    return canvas.images(0.6F);
}

}  // namespace farshore::sources::procedural
