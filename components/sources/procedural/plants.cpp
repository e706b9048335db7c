#include "components/sources/procedural/plants.hpp"

namespace farshore::sources::procedural {
namespace {

using core::Random;

constexpr int side = 256;
constexpr int tuftRows = side / 2;
/// Pictures repeat, so these rows stay clear: filtering would carry the roots round to the top.
constexpr float rootRow = 8;
constexpr float north = fullTurn / 4;
const Point up(0, 0, 1);

struct Sward {
    Color root;
    Color from;  ///< The tips' colours lie between these two.
    Color to;
    int blades = 0;
};

const Sward green{rgb(0x506232), rgb(0x648440), rgb(0x9cac60), 150};
const Sward straw{rgb(0x6c6c42), rgb(0x788448), rgb(0xb8ac70), 130};

struct Stem {
    osg::Vec2f root;
    float length = 0;
    float lean = 0;  ///< Radians from upright, at the root.
    float bend = 0;  ///< How many more by the tip.
    float halfWidth = 1;
    Color rootColor;
    Color tipColor;
    float depth = 0;  ///< Greater is in front.
};

/// Returns its tip.
osg::Vec2f paintStem(Canvas& canvas, const Stem& stem) {
    constexpr int joints = 8;
    osg::Vec2f at = stem.root;
    for (int joint = 0; joint < joints; ++joint) {
        const float along = (joint + 0.5F) / joints;
        const osg::Vec2f step = direction(north + stem.lean + stem.bend * along * along) * (stem.length / joints);
        canvas.paint({.from = at,
                      .along = step * 1.1F,
                      .halfWidth = std::max(0.55F, stem.halfWidth * (1 - along * along)),
                      .color = mix(stem.rootColor, stem.tipColor, along),
                      .height = stem.depth,
                      .taper = 0});
        at += step;
    }
    return at;
}

/// Anywhere along a tuft's foot, and shorter towards its sides, so that the card's outline does not show.
Stem anyStem(const Sward& sward, Random& random) {
    const float across = random.between(-1, 1) * random.between(0.8F, 1);
    const float depth = random.unit();
    const float lean = random.between(-0.25F, 0.25F) - 0.15F * across;
    return {.root = {side / 2.0F + 104 * across, rootRow},
            .length = 112 * (1 - 0.62F * across * across),
            .lean = lean,
            .bend = lean * 2 + random.between(-0.5F, 0.5F),
            .halfWidth = random.between(0.7F, 1.3F),
            .rootColor = sward.root * (0.66F + 0.42F * depth),
            .tipColor = pick(random, sward.from, sward.to, 0.06F) * (0.74F + 0.36F * depth),
            .depth = depth * 20};
}

Canvas paintSward(const Sward& sward, float tallest, Random& random) {
    Canvas canvas(side);
    for (int blade = 0; blade < sward.blades; ++blade) {
        Stem stem = anyStem(sward, random);
        const float vigour = random.unit();
        stem.length *= tallest * mix(0.3F, 1.0F, vigour * std::sqrt(vigour));
        stem.tipColor = mix(sward.root, stem.tipColor, 0.5F + 0.5F * vigour);
        paintStem(canvas, stem);
    }
    return canvas;
}

/// A bare stalk that stands over the blades. Returns its tip.
osg::Vec2f paintStalk(Canvas& canvas, const Sward& sward, Random& random) {
    Stem stem = anyStem(sward, random);
    stem.length *= random.between(0.6F, 0.96F);
    stem.bend /= 3;
    stem.halfWidth = 0.7F;
    return paintStem(canvas, stem);
}

struct Bloom {
    int count = 0;
    float radius = 0;  ///< In pixels.
    Color petals;
    Color heart;
};

void paintBlooms(Canvas& canvas, const Sward& sward, const Bloom& bloom, Random& random) {
    constexpr int petals = 9;
    for (int i = 0; i < bloom.count; ++i) {
        const osg::Vec2f centre = paintStalk(canvas, sward, random);
        const osg::Vec2f radii =
            osg::Vec2f(1, random.between(0.55F, 0.95F)) * bloom.radius * random.between(0.8F, 1.1F);
        for (int petal = 0; petal < petals; ++petal) {
            canvas.paint({.from = centre,
                          .along = osg::componentMultiply(direction(fullTurn * petal / petals), radii),
                          .halfWidth = bloom.radius * 0.36F,
                          .color = bloom.petals * random.between(0.88F, 1),
                          .height = 30,
                          .taper = 0.6F});
        }
        forEachPixel(centre, radii * 0.28F,
                     [&](int x, int y, const osg::Vec2f&) { canvas.put(x, y, bloom.heart, 40); });
    }
}

/// A world tints its groundcover through the team colour.
world::Material tintable(core::Image picture) {
    world::Material material = cutOut(std::move(picture));
    material.team = true;
    return material;
}

world::Material tuftPicture(const Canvas& canvas) {
    core::Image image = canvas.colors();
    image.height = tuftRows;
    image.pixels.resize(std::size_t{side} * tuftRows);
    return tintable(std::move(image));
}

/// Where a frond is widest, as a share of its length.
constexpr float frondWaist = 0.42F;

/// It fits in a kite from the middle of the bottom edge to that of the top.
world::Material frond() {
    constexpr int pairs = 11;
    Random random(5);
    Canvas canvas(side);
    for (int i = 0; i < 2 * pairs; ++i) {
        const float along = mix(0.16F, 0.96F, static_cast<float>(i) / (2 * pairs));
        const osg::Vec2f from(side / 2.0F, side * along);
        const float reach = side * 0.44F * std::min(along / frondWaist, (1 - along) / (1 - frondWaist) / 1.2F);
        const float angle = north + (i % 2 == 0 ? 1.34F : -1.34F);
        const Color color = mix(rgb(0x2a3c22), rgb(0x4c6a34), along) * random.between(0.85F, 1.15F);
        canvas.paint({.from = from, .along = direction(angle) * reach, .halfWidth = 1.6F, .color = color, .taper = 0});
        for (int lobe = 0; 6.0F * static_cast<float>(lobe) < reach; ++lobe) {
            const float out = 6.0F * static_cast<float>(lobe);
            for (const float turn : {1.0F, -1.0F}) {
                canvas.paint({.from = from + direction(angle) * out,
                              .along = direction(angle + turn) * (9.5F - 6.5F * out / reach),
                              .halfWidth = 2.6F,
                              .color = color * (1 + 0.15F * out / reach)});
            }
        }
    }
    canvas.paint({.from = {side / 2.0F, 4},
                  .along = {0, side - 10},
                  .halfWidth = 1.8F,
                  .color = rgb(0x384224),
                  .height = 5,
                  .taper = 0});
    return tintable(canvas.colors());
}

}  // namespace

world::Material grassBlades() {
    Random random(1);
    return tuftPicture(paintSward(green, 1, random));
}

world::Material dryGrassBlades() {
    Random random(2);
    Canvas canvas = paintSward(straw, 0.85F, random);
    for (int i = 0; i < 16; ++i) {
        const osg::Vec2f tip = paintStalk(canvas, straw, random);
        const osg::Vec2f ear = direction(north + random.between(-0.4F, 0.4F)) * 14;
        canvas.paint({tip - ear / 2, ear, 1.4F, pick(random, rgb(0xa0945c), rgb(0xbcb07c), 0.05F), 30});
    }
    return tuftPicture(canvas);
}

world::Material meadowFlowers() {
    Random random(3);
    Canvas canvas = paintSward(green, 0.75F, random);
    paintBlooms(canvas, green, {7, 5.5F, rgb(0xd8d8cc), rgb(0xd8b030)}, random);
    paintBlooms(canvas, green, {8, 3.6F, rgb(0xd0b838), rgb(0xc8a428)}, random);
    return tuftPicture(canvas);
}

world::Material fieldFlowers() {
    Random random(4);
    Canvas canvas = paintSward(straw, 0.75F, random);
    paintBlooms(canvas, straw, {4, 6, rgb(0xb03c2c), rgb(0x48241c)}, random);
    paintBlooms(canvas, straw, {5, 4, rgb(0x6870b0), rgb(0x584898)}, random);
    return tuftPicture(canvas);
}

/// The cards stand off the middle and lean across it, so that the clump shows from above and has no bare core.
Mesh build(const Tuft& tuft, const Palette& palette) {
    constexpr int cards = 5;
    constexpr float buried = 0.1F;  // The share of a card below the ground.
    Random random(6);
    Mesh mesh;
    for (int card = 0; card < cards; ++card) {
        const Point out(direction(fullTurn * (card + random.between(-0.2F, 0.2F)) / cards), 0);
        const Point right = (up ^ out) * random.between(0.5F, 0.66F);
        const Point rise = (up + out * (card % 2 == 0 ? 0.42F : -0.36F)) * tuft.height * random.between(0.85F, 1.1F);
        const Point root = out * random.between(0.12F, 0.5F);
        std::vector<world::Vertex> vertices;
        forEachPoint(2, [&](int x, int y) {
            vertices.push_back({root + right * (2 * x - 1) + rise * (y - buried), up, osg::Vec2f(x, y)});
        });
        mesh.sheet(palette[tuft.picture], vertices, 2);
    }
    return mesh;
}

/// Each frond is a kite, folded across its waist so that it arches.
Mesh build(const Fern&, const Palette& palette) {
    constexpr int fronds = 6;
    Random random(7);
    Mesh mesh;
    for (int i = 0; i < fronds; ++i) {
        const Point out(direction(fullTurn * (i + random.between(-0.2F, 0.2F)) / fronds), 0);
        const float lift = random.between(0.85F, 1.1F) * (i % 2 == 0 ? 1.3F : 0.85F);
        const Point waist = out * 0.22F + up * (0.3F * lift);
        const Point right = (out ^ up) * 0.19F + up * (i % 2 == 0 ? 0.04F : -0.09F);
        const Point tip = out * (0.95F - 0.25F * lift) + up * (0.42F * lift * lift - 0.12F);
        const std::array<world::Vertex, 4> kite{{{waist - right, up, {0, frondWaist}},
                                                 {up * -0.05F, up, {0.5F, 0}},
                                                 {tip, up, {0.5F, 1}},
                                                 {waist + right, up, {1, frondWaist}}}};
        mesh.sheet(palette[frond], kite, 2);
    }
    return mesh;
}

}  // namespace farshore::sources::procedural
