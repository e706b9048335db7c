#include "components/sources/procedural/palette.hpp"

namespace farshore::sources::procedural {
namespace {

using core::Random;
using core::smoothstep;

constexpr int side = 256;

world::Material solid(const Canvas& canvas, float relief) {
    world::LayerImages images = canvas.images(relief);
    return {.texture = std::make_shared<core::Image>(std::move(images.color)),
            .normalMap = std::make_shared<core::Image>(std::move(images.normalMap))};
}

/// One colour, with noise in its brightness and its height.
Canvas weathered(const Color& base, const Clouds& shape, float contrast) {
    const Field noise = clouds(side, shape.across, shape);
    Canvas canvas(side);
    canvas.shade([&](int x, int y, Color& color, float& height) {
        color = base * (1 + contrast * noise(x, y));
        height = noise(x, y);
    });
    return canvas;
}

/// A steady number from 0 to 1 for one tile, block or board.
float luck(int column, int row) {
    return Random(core::hash(column, row, 0)).unit();
}

/// A twig with needles down both sides, paler towards the tip where they are young.
void paintShoot(Canvas& canvas, const osg::Vec2f& from, float angle, float length, Random& random) {
    const float height = random.between(0, 8);
    const float shade = random.between(0.72F, 1.2F);
    for (float along = 0; along < length; along += 0.8F) {
        const float splay = random.between(-0.9F, 0.9F);
        canvas.paint(
            {.from = from + direction(angle) * along,
             .along = direction(angle + splay) * random.between(6, 10),
             .halfWidth = 1,
             .color = pick(random, rgb(0x3e5836), rgb(0x526a3c), 0.12F) * shade * (0.9F + 0.3F * along / length),
             .height = height + random.unit()});
    }
}

}  // namespace

world::Material cutOut(core::Image picture) {
    return {
        .texture = std::make_shared<core::Image>(std::move(picture)), .alpha = world::Alpha::CutOut, .twoSided = true};
}

world::Material needles() {
    constexpr float north = fullTurn / 4;
    Random random(1);
    Canvas canvas(side);
    canvas.paint(
        {.from = {128, 1}, .along = {0, 200}, .halfWidth = 2, .color = rgb(0x463a2a), .height = 3, .taper = 0});
    paintShoot(canvas, {128, 150}, north, 92, random);
    for (int i = 0; i < 28; ++i) {
        const float along = i / 28.0F;
        const osg::Vec2f from(128, 12 + 205 * along);
        const float angle = north + (i % 2 == 0 ? 1 : -1) * random.between(0.72F, 0.95F);
        const float length = 138 * std::min(0.45F + 2.2F * along, 1.4F * (1.08F - along)) * random.between(0.7F, 0.95F);
        paintShoot(canvas, from, angle, length, random);
        for (float fork = 14; fork < length - 16; fork += 13) {
            const float turn = random.unit() < 0.5F ? 0.65F : -0.65F;
            paintShoot(canvas, from + direction(angle) * fork, angle + turn, 8 + (length - fork) * 0.22F, random);
        }
    }
    return cutOut(canvas.colors());
}

world::Material leaves() {
    const osg::Vec2f centre(side / 2.0F, side / 2.0F);
    Random random(2);
    Canvas canvas(side);
    for (int sprig = 0; sprig < 44; ++sprig) {
        const float reach = 100 * std::sqrt((sprig + 0.5F) / 44) * random.between(0.88F, 1);
        const osg::Vec2f tip = direction(sprig * 2.4F + random.between(-0.3F, 0.3F)) * reach;
        canvas.paint({.from = centre, .along = tip, .color = rgb(0x423c28), .height = -5, .taper = 0});
        const float shade = random.between(0.78F, 1.15F);
        for (int leaf = 0; leaf < 24; ++leaf) {
            const osg::Vec2f outward = direction(random.unit() * fullTurn);
            const float height = random.unit();
            canvas.paint({.from = centre + tip + outward * random.between(0, 15),
                          .along = (outward + direction(random.unit() * fullTurn) * 0.4F) * 10.5F,
                          .halfWidth = 3.1F,
                          .color = pick(random, rgb(0x5c783e), rgb(0x7a904a), 0.06F) * shade * (0.6F + 0.58F * height),
                          .height = height * 20});
        }
    }
    return cutOut(canvas.colors());
}

world::Material bark() {
    Canvas canvas = weathered(rgb(0xc0b8ac), {.across = 20, .up = 5, .octaves = 4, .gain = 0.65F}, 0.04F);
    canvas.shade([](int, int, Color& color, float& height) {
        height = 3 * std::min(std::abs(height), 1.0F);
        color *= 0.66F + 0.13F * height;
    });
    return solid(canvas, 0.8F);
}

world::Material granite() {
    Random random(3);
    Canvas canvas = weathered(rgb(0x8c887e), {.across = 8, .octaves = 6, .gain = 0.7F}, 0.06F);
    const Field lichen = clouds(side, 30, {.across = 12, .octaves = 4, .gain = 0.8F});
    canvas.shade([&](int x, int y, Color& color, float& height) {
        color = mix(color, rgb(0xa8aa90), 0.6F * smoothstep(0.9F, 1.3F, lichen(x, y))) * random.between(0.92F, 1.08F);
        height = 3 * std::abs(height);
    });
    canvas.occlude(3, 0.1F);
    return solid(canvas, 0.7F);
}

world::Material plaster() {
    return solid(weathered(rgb(0xe0ded8), {.across = 6, .up = 3, .octaves = 6, .gain = 0.8F}, 0.03F), 0.4F);
}

world::Material masonry() {
    constexpr int course = 32;
    Canvas canvas = weathered(rgb(0xc8c2b6), {.across = 16, .octaves = 4, .gain = 0.8F}, 0.04F);
    canvas.shade([](int x, int y, Color& color, float& height) {
        const int row = y / course;
        const int blocks = 4 + static_cast<int>(luck(-1, row) * 3);
        const float along = static_cast<float>(x * blocks) / side + luck(-2, row);
        const auto column = static_cast<int>(along);
        const float fromJoint = std::min((0.5F - std::abs(along - column - 0.5F)) * side / blocks,
                                         course / 2.0F - std::abs(y % course - course / 2.0F));
        const float face = smoothstep(0.0F, 3.5F, fromJoint + 0.7F * height);
        color *= mix(0.66F, 0.8F + 0.28F * luck(column % blocks, row), face);
        height += 3 * face;
    });
    return solid(canvas, 0.6F);
}

world::Material roofTiles() {
    constexpr int width = 16;
    constexpr int length = 32;
    Canvas canvas = weathered(rgb(0xdcd8d0), {.across = 6, .octaves = 5, .gain = 0.8F}, 0.05F);
    canvas.shade([](int x, int y, Color& color, float& height) {
        const float across = (x % width + 0.5F) * 2 / width - 1;
        const float up = static_cast<float>(y % length) / length;
        const float arch = 1 - across * across;
        const float firing = luck(x / width, y / length);
        color *= (0.72F + 0.28F * arch) * (1 - 0.35F * smoothstep(0.75F, 1.0F, up)) * (0.8F + 0.36F * firing);
        color.y() *= 0.92F + 0.14F * luck(y / length, x / width);
        height = 4 * arch - 3 * up;
    });
    return solid(canvas, 0.6F);
}

world::Material planks() {
    constexpr int width = 32;
    Canvas canvas = weathered(rgb(0xd4d0c8), {.across = 48, .up = 3, .octaves = 3, .gain = 0.8F}, 0.06F);
    canvas.shade([](int x, int, Color& color, float& height) {
        const bool gap = x % width < 2;
        color *= gap ? 0.5F : 0.85F + 0.22F * luck(x / width, 0);
        height -= gap ? 3 : 0;
    });
    return solid(canvas, 0.4F);
}

world::Material glazing() {
    Canvas canvas(64);
    canvas.shade([](int x, int y, Color& color, float& height) {
        const bool frame = std::min({x, y, 63 - x, 63 - y}) < 5 || std::abs(x - 31.5F) < 2 || y % 22 > 19;
        color = frame ? rgb(0xd8d4c8) : mix(rgb(0x44586a), rgb(0x161c24), y / 63.0F);
        height = frame ? 1 : 0;
    });
    return solid(canvas, 1);
}

world::Material litPane() {
    Canvas canvas(32);
    canvas.shade([](int x, int y, Color& color, float&) {
        const float fromLamp = std::hypot((x - 15.5F) / 16, (y - 14.0F) / 22);
        color = mix(mix(rgb(0xfffae0), rgb(0xffd47c), smoothstep(0.1F, 0.55F, fromLamp)), rgb(0xe8963c),
                    smoothstep(0.45F, 1.25F, fromLamp));
    });
    return {.texture = std::make_shared<core::Image>(canvas.colors()), .unlit = true};
}

world::Material embers() {
    Canvas canvas(64);
    const Field noise = clouds(64, 5, {.across = 8, .octaves = 3});
    canvas.shade([&](int x, int y, Color& color, float&) {
        const float crack = std::abs(noise(x, y));
        color = mix(mix(rgb(0xffc050), rgb(0xd84c14), smoothstep(0.0F, 0.4F, crack)), rgb(0x40140c),
                    smoothstep(0.4F, 1.2F, crack));
    });
    return {.texture = std::make_shared<core::Image>(canvas.colors()), .unlit = true};
}

world::Material flame() {
    constexpr int pixels = 128;
    const Field draught = clouds(pixels, 6, {.across = 6, .up = 4, .octaves = 3, .gain = 0.45F});
    const Field tongues = clouds(pixels, 7, {.across = 12, .up = 3, .octaves = 2});
    core::Image image(pixels, pixels);
    forEachPoint(pixels, [&](int x, int y) {
        const float up = y / (pixels - 1.0F);
        const float across = 2 * x / (pixels - 1.0F) - 1;
        const float off = (across + 0.16F * up * draught(x, y)) / (0.9F - 0.45F * up);
        const float heat = 1 - off * off - up * (1.15F + 0.2F * tongues(x, y));
        const float clearBorder = smoothstep(0.0F, 0.12F, std::min({up, 1 - up, 1 - std::abs(across)}));
        image.at(x, y) = toRgba(mix(mix(rgb(0xe84808), rgb(0xff9424), smoothstep(0.05F, 0.45F, heat)), rgb(0xffd890),
                                    smoothstep(0.45F, 0.85F, heat)));
        image.at(x, y).a = core::toByte(0.7F * smoothstep(0.0F, 0.4F, heat) * clearBorder);
    });
    return {.texture = std::make_shared<core::Image>(std::move(image)),
            .alpha = world::Alpha::Add,
            .twoSided = true,
            .unlit = true};
}

}  // namespace farshore::sources::procedural
