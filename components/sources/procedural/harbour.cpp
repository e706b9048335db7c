#include "components/sources/procedural/harbour.hpp"

namespace farshore::sources::procedural {
namespace {

/// A point on the east side of a hull. `along` runs from 0 at the stern to 1 at the bow, `up` from keel to gunwale.
Point hullPoint(const Boat& boat, float along, float up) {
    const float beam = 0.18F * (1.01F - along * along * along) * std::min(1.0F, 0.75F + along);
    const float sheer = 0.1F + 0.16F * (along - 0.35F) * (along - 0.35F);
    return Point(0.002F + beam * up * (2 - up), 0.5F - along * (0.9F + 0.1F * up), mix(-0.06F, sheer, up)) *
           boat.length;
}

Point mirrored(const Point& point) {
    return {-point.x(), point.y(), point.z()};
}

}  // namespace

Mesh build(const Jetty& jetty, const Palette& palette) {
    const Finish wood{palette[planks], rgb(0xa8967c)};
    Mesh mesh;
    mesh.place(osg::Matrixf::rotate(-fullTurn / 4, 0, 0, 1));  // The planks lie across it.
    mesh.box(wood, {0, -1.6F, 1.1F}, {jetty.length, 1.6F, 1.35F});
    for (float x = jetty.length - 0.3F; x > 0; x -= 4) {
        for (const float y : {-1.65F, 1.65F}) {
            mesh.tube(wood, {{{x, y, -6}, 0.17F, 0.2F}, {{x, y, 2}, 0.16F, 0.8F}, {{x, y, 2.08F}, 0.01F}}, 5);
        }
    }
    return mesh;
}

Mesh build(const Boat& boat, const Palette& palette) {
    constexpr int stations = 8;
    const Finish wood{palette[planks], rgb(0xb08c60), 1};
    const Finish white{palette[plaster]};
    Mesh mesh;
    for (int station = 0; station < stations; ++station) {
        const float aft = static_cast<float>(station) / stations;
        const float fore = aft + 1.0F / stations;
        for (const auto& [low, high] : {std::pair(0.0F, 0.4F), {0.4F, 0.8F}, {0.8F, 1.0F}}) {
            const Finish finish = high < 1 ? Finish{palette[plaster], boat.paint} : white;
            const std::array<Point, 4> c{hullPoint(boat, fore, low), hullPoint(boat, aft, low),
                                         hullPoint(boat, aft, high), hullPoint(boat, fore, high)};
            mesh.polygon(finish, {c[0], c[1], c[2], c[3]});
            mesh.polygon(finish, {mirrored(c[1]), mirrored(c[0]), mirrored(c[3]), mirrored(c[2])});
            if (station == 0) mesh.polygon(finish, {mirrored(c[2]), c[2], c[1], mirrored(c[1])});
        }
        const Point back = hullPoint(boat, aft, 1);
        const Point front = hullPoint(boat, fore, 1);
        mesh.polygon(wood, {back, mirrored(back), mirrored(front), front});
    }
    const float size = boat.length;
    const float roof = boat.sail ? 0.16F : 0.28F;
    mesh.box(white, Point(-0.09F, -0.05F, 0.08F) * size, Point(0.09F, 0.22F, roof) * size);
    mesh.box({palette[plaster], rgb(0x28343c)}, Point(-0.093F, -0.053F, roof * 0.74F) * size,
             Point(0.093F, 0.16F, roof * 0.93F) * size);
    mesh.box(wood, Point(-0.1F, -0.07F, roof) * size, Point(0.1F, 0.24F, roof + 0.01F) * size);
    if (!boat.sail) return mesh;
    const Point foot = Point(0, -0.12F, 0.2F) * size;
    const Point head = Point(0, -0.12F, 1.25F) * size;
    const Point clew = Point(0.14F, 0.46F, 0.22F) * size;
    mesh.beam(wood, {0, foot.y(), 0}, head, 0.14F);
    mesh.beam(wood, foot, clew, 0.1F);
    for (const auto& [a, b] : {std::pair(foot, clew), {hullPoint(boat, 1, 1), Point(0.1F, -0.13F, 0.2F) * size}}) {
        mesh.polygon(white, {a, b, head});
        mesh.polygon(white, {b, a, head});
    }
    return mesh;
}

}  // namespace farshore::sources::procedural
