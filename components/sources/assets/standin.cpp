#include "components/sources/assets/standin.hpp"

#include <cmath>

namespace farshore::sources::assets {

core::Image standInImage() {
    constexpr int side = 32;
    constexpr int square = 8;
    core::Image image(side, side, {255, 0, 255});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if ((x / square + y / square) % 2) image.at(x, y) = {128, 0, 128};
        }
    }
    return image;
}

world::Model standInModel(std::string name, float unitsPerMetre) {
    const float half = unitsPerMetre / std::sqrt(3.0F);
    world::Part box{std::make_shared<world::Material>(
        world::Material{.texture = std::make_shared<core::Image>(standInImage()), .unlit = true})};
    for (int face = 0; face < 6; ++face) {
        osg::Vec3f normal;
        osg::Vec3f right;
        normal[face / 2] = face % 2 ? -1 : 1;
        right[(face / 2 + 1) % 3] = 1;
        const osg::Vec3f up = normal ^ right;
        for (const osg::Vec2f uv : {osg::Vec2f(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
            const osg::Vec3f corner = normal + right * (2 * uv.x() - 1) + up * (2 * uv.y() - 1);
            box.vertices.push_back({(corner + osg::Z_AXIS) * half, normal, uv});
        }
        for (const int corner : {0, 1, 2, 0, 2, 3}) box.indices.push_back(4 * face + corner);
    }
    return {std::move(name), {std::move(box)}};
}

}  // namespace farshore::sources::assets
