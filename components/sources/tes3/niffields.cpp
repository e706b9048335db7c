#include "components/sources/tes3/niffields.hpp"

#include <array>

#include <fmt/core.h>

namespace farshore::sources::tes3::nif {
namespace {

constexpr std::uint16_t hiddenFlag = 1;

void skipBoundingVolume(Reader& in) {
    enum class Volume : std::int32_t { None = -1, Sphere, Box, Capsule, Union = 4 };
    for (std::uint64_t pending = 1; pending > 0; --pending) {
        switch (const auto volume = in.read<Volume>()) {
            case Volume::None:
                break;
            case Volume::Sphere:
                in.skip(16);
                break;
            case Volume::Box:
                in.skip(60);
                break;
            case Volume::Capsule:
                in.skip(32);
                break;
            case Volume::Union:
                pending += in.u32();
                break;
            default:
                in.fail(fmt::format("{} is not a known kind of bounding volume", static_cast<int>(volume)));
        }
    }
}

}  // namespace

void skipNamed(Reader& in) {
    in.skip(in.u32());
    in.skip(2 * sizeof(Link));
}

std::uint16_t readProperty(Reader& in) {
    skipNamed(in);
    return in.u16();
}

Placed readPlaced(Reader& in) {
    Placed placed{.name = readString(in), .extraData = in.read<Link>()};
    in.skip(sizeof(Link));  // Controller.
    placed.hidden = (in.u16() & hiddenFlag) != 0;
    placed.transform.setTrans(in.read<osg::Vec3f>());
    const auto rows = in.read<std::array<osg::Vec3f, 3>>();
    const auto scale = in.read<float>();
    for (int row = 0; row < 3; ++row) {
        // The file's matrix acts on columns, and OpenSceneGraph's on rows.
        for (int column = 0; column < 3; ++column) placed.transform(column, row) = rows[row][column] * scale;
    }
    in.skip(sizeof(osg::Vec3f));  // Velocity.
    placed.properties = readLinks(in);
    if (readBool(in)) skipBoundingVolume(in);
    return placed;
}

Shape readShape(Reader& in) {
    Shape shape{readPlaced(in), in.read<Link>()};
    in.skip(sizeof(Link));  // Skin.
    return shape;
}

std::pair<Geometry, std::uint16_t> readVertices(Reader& in) {
    Geometry geometry;
    const std::uint16_t count = in.u16();
    if (readBool(in)) geometry.positions = in.readArray<osg::Vec3f>(count);
    if (readBool(in)) geometry.normals = in.readArray<osg::Vec3f>(count);
    in.skip(16);  // Bounding sphere.
    if (readBool(in)) geometry.colors = in.readArray<osg::Vec4f>(count);
    const int uvSets = in.u16() & 0x3f;
    if (readBool(in)) {
        for (int set = 0; set < uvSets; ++set) geometry.uvSets.push_back(in.readArray<osg::Vec2f>(count));
    }
    return {std::move(geometry), count};
}

}  // namespace farshore::sources::tes3::nif
