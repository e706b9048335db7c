#include "components/sources/procedural/trees.hpp"

namespace farshore::sources::procedural {
namespace {

using core::Random;

/// Successive things turned by this never line up.
constexpr float goldenAngle = 2.39996F;

Point upwards(float metres) {
    return {0, 0, metres};
}

/// The `index`th of `count` directions spread evenly from the top of a sphere down to a height of `lowest`.
Point spiral(int index, int count, float lowest, float turn) {
    const float z = mix(1.0F, lowest, (index + 0.5F) / count);
    return {direction(turn + index * goldenAngle) * std::sqrt(1 - z * z), z};
}

Point jitter(Random& random, float reach) {
    return {random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
}

void addTrunk(Mesh& mesh, const Finish& finish, const Point& top, float radius) {
    mesh.tube(finish,
              {{upwards(-1.5F), radius * 1.7F, 0.7F},
               {upwards(0.7F), radius * 1.1F, 0.9F},
               {{top.x() * 0.2F, top.y() * 0.2F, top.z() * 0.45F}, radius * 0.8F, 0.8F},
               {top, radius * 0.1F, 0.6F}},
              6);
}

/// A card folded along its spine like a roof, so that it shows from the side as well as from above.
/// `level` runs from 0 at the lowest branch to 1 at the top.
void addFrond(Mesh& mesh, const MaterialPtr& material, const Conifer& tree, float level, float angle, Random& random) {
    const float profile =
        mix(1 - level, std::sqrt(1 - level * level), tree.fullness) * std::min(1.0F, 0.7F + 3 * level);
    const float length = (0.85F + tree.radius * profile) * random.between(0.78F, 1.12F);
    const Point out(direction(angle), 0);
    const Point root = upwards(tree.height * mix(tree.bare, 0.95F, level) + tree.droop * length * 0.5F);
    const Point spine = (out + upwards(0.5F * level * level - tree.droop + random.between(-0.12F, 0.12F))) * length;
    const Point left = (upwards(1) ^ out) * (0.25F + length * 0.42F) + upwards(length * random.between(-0.1F, 0.1F));
    const Color tint = tree.tint * random.between(0.86F, 1) * mix(0.82F, 1.0F, level);

    std::vector<world::Vertex> vertices;
    for (const float along : {0.0F, 1.0F}) {
        for (const float across : {1.0F, 0.0F, -1.0F}) {
            const Point position =
                root + spine * along + left * across - upwards(std::abs(across) * (0.25F + length * 0.33F));
            const Point normal = out * (0.35F + 0.6F * along) + unit(left) * (across * 0.35F) + upwards(0.6F);
            const float open = mix(0.4F + 0.4F * level, 1.0F, along);
            vertices.push_back({position, normal, {0.5F - across / 2, along}, toRgba(tint * open)});
        }
    }
    mesh.sheet(material, vertices, 3);
}

struct Ellipsoid {
    Point centre;
    Point radii;

    /// Of length 1 on the surface.
    [[nodiscard]] Point outward(const Point& point) const { return osg::componentDivide(point - centre, radii); }
};

/// Cards round a clump, lit partly as the clump and partly as the crown, and darker deep inside either.
void addClump(Mesh& mesh, const MaterialPtr& material, const Broadleaf& tree, const Ellipsoid& crown,
              const Ellipsoid& clump, Random& random) {
    const Color tint =
        osg::componentMultiply(tree.tint, pick(random, {0.86F, 0.94F, 0.95F}, {0.97F, 0.95F, 0.8F}, 0.05F));
    const float turn = random.unit() * fullTurn;
    for (int card = 0; card < tree.cardsPerBough; ++card) {
        const Point out = spiral(card, tree.cardsPerBough, -0.7F, turn);
        const Point centre = clump.centre + osg::componentMultiply(out, clump.radii) * random.between(0.45F, 0.75F);
        const Point facing = unit(out + jitter(random, 0.55F));
        const Point right = unit(facing ^ jitter(random, 1)) * clump.radii.x() * random.between(0.74F, 0.9F);
        const Point up = facing ^ right;
        std::vector<world::Vertex> vertices;
        forEachPoint(2, [&](int x, int y) {
            const Point position = centre + right * (2 * x - 1) + up * (2 * y - 1);
            const Point inCrown = crown.outward(mix(centre, position, 0.6F));
            const Point inClump = unit(clump.outward(position));
            const float open = 0.42F + 0.42F * inCrown.length() + 0.15F * inCrown.z() + 0.13F * inClump.z();
            vertices.push_back({position, unit(inCrown) + inClump * 0.7F + upwards(0.5F), osg::Vec2f(x, y),
                                toRgba(tint * std::min(open, 1.0F))});
        });
        mesh.sheet(material, vertices, 2);
    }
}

}  // namespace

Mesh build(const Conifer& tree, const Palette& palette) {
    Random random(tree.seed);
    Mesh mesh;
    addTrunk(mesh, {palette[bark], rgb(0x7c6c5a), 1.2F}, upwards(tree.height * 0.95F), tree.height * 0.014F);
    for (int i = 0; i < tree.branches; ++i) {
        const float level = (i + 0.5F) / tree.branches;
        addFrond(mesh, palette[needles], tree, level, i * goldenAngle + random.between(-0.3F, 0.3F), random);
    }
    for (const Point& across : {Point(0.7F, 0, 0), Point(0, 0.7F, 0)}) {  // The leading shoot.
        std::vector<world::Vertex> vertices;
        forEachPoint(2, [&](int x, int y) {
            const Point out = across * (2 * x - 1);
            vertices.push_back({out + upwards(tree.height + mix(-2.0F, 0.6F, y)), out + upwards(1), osg::Vec2f(x, y),
                                toRgba(tree.tint * 0.9F)});
        });
        mesh.sheet(palette[needles], vertices, 2);
    }
    return mesh;
}

Mesh build(const Broadleaf& tree, const Palette& palette) {
    Random random(tree.seed);
    Mesh mesh;
    const float halfHeight = tree.height * (1 - tree.bare) / 2;
    const Ellipsoid crown{upwards(tree.height - halfHeight * 1.15F), {tree.radius, tree.radius, halfHeight * 1.15F}};
    const Finish wood{palette[bark], tree.barkTint, 1.2F};
    const float girth = 0.1F + tree.radius * 0.05F;
    if (tree.bare > 0) addTrunk(mesh, wood, crown.centre + upwards(halfHeight / 2) + jitter(random, 0.6F), girth);

    const float size = std::cbrt(tree.radius * tree.radius * halfHeight / tree.boughs) * (tree.bare > 0 ? 1.1F : 1.6F);
    for (int i = 0; i < tree.boughs; ++i) {
        const Point out = spiral(i, tree.boughs, -0.8F, 0) * random.between(0.55F, 0.78F) + jitter(random, 0.09F);
        const Ellipsoid clump{crown.centre + osg::componentMultiply(out, crown.radii),
                              Point(1, 1, 0.8F) * size * random.between(0.8F, 1.15F)};
        addClump(mesh, palette[leaves], tree, crown, clump, random);
        if (tree.bare == 0 || i < tree.boughs / 3) continue;
        const Point fork = upwards(mix(tree.height * tree.bare * 0.7F, clump.centre.z(), 0.25F));
        const Point elbow = mix(fork, clump.centre, 0.55F) + jitter(random, 0.4F);
        mesh.tube(wood, {{fork, girth * 0.55F, 0.8F}, {elbow, girth * 0.35F, 0.7F}, {clump.centre, 0.04F, 0.6F}}, 3);
    }
    return mesh;
}

}  // namespace farshore::sources::procedural
