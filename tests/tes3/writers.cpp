#include "tests/tes3/writers.hpp"

namespace farshore::sources::tes3::write {
namespace {

using Short = std::uint16_t;

template <class Sized>
std::string sizeOf(const Sized& sized) {
    return bytes(static_cast<std::uint32_t>(sized.size()));
}

std::string links(const std::vector<int>& blocks) {
    std::string result = sizeOf(blocks);
    for (const int block : blocks) result += bytes(block);
    return result;
}

std::string start(const std::string& kind, const Placed& placed) {
    return string(kind) + string(placed.name) +
           bytes(placed.extraData, -1, Short{placed.hidden}, placed.translation, placed.rotation, placed.scale,
                 osg::Vec3f()) +
           links(placed.properties) + bytes(0);
}

}  // namespace

std::string field(const std::string& tag, const std::string& body) {
    return tag + string(body);
}

std::string text(const std::string& tag, const std::string& value) {
    return field(tag, value + '\0');
}

std::string record(const std::string& tag, const std::string& fields) {
    return tag + sizeOf(fields) + bytes(0, 0) + fields;
}

std::string plugin(const std::vector<std::string>& records, const std::vector<std::string>& masters) {
    std::string header = field("HEDR", bytes(1.3F, 0) + std::string(32 + 256, '\0') + sizeOf(records));
    for (const std::string& master : masters) header += text("MAST", master) + field("DATA", bytes(0, 0));
    std::string result = record("TES3", header);
    for (const std::string& next : records) result += next;
    return result;
}

std::string object(const std::string& id, const std::string& model, const std::string& kind) {
    return record(kind, text("NAME", id) + text("MODL", model));
}

std::string landTexture(const std::string& id, int index, const std::string& file) {
    return record("LTEX", text("NAME", id) + field("INTV", bytes(index)) + text("DATA", file));
}

std::string reference(int number, const std::string& id, osg::Vec3f position, osg::Vec3f angles, float scale) {
    return field("FRMR", bytes(number)) + text("NAME", id) + (scale == 1 ? "" : field("XSCL", bytes(scale))) +
           field("DATA", bytes(position, angles));
}

std::string cell(int x, int y, const std::string& references, int flags) {
    return record("CELL", text("NAME", "") + field("DATA", bytes(flags, x, y)) + references);
}

std::string heights(const Over<int>& units) {
    std::string body = bytes(static_cast<float>(units(0, 0)) / 8);
    for (int row = 0; row < 65; ++row) {
        for (int column = 0; column < 65; ++column) {
            const int before = column > 0 ? units(column - 1, row) : units(0, std::max(row - 1, 0));
            body += static_cast<char>((units(column, row) - before) / 8);
        }
    }
    return field("VHGT", body + std::string(3, '\0'));
}

std::string triples(const std::string& tag, const Over<std::array<int, 3>>& values) {
    std::string body;
    for (int at = 0; at < 65 * 65; ++at) {
        for (const int value : values(at % 65, at / 65)) body += static_cast<char>(value);
    }
    return field(tag, body);
}

std::string tiles(const Over<int>& textures) {
    std::string body;
    for (int block = 0; block < 16; ++block) {
        for (int at = 0; at < 16; ++at) {
            body += bytes(static_cast<Short>(textures(block % 4 * 4 + at % 4, block / 4 * 4 + at / 4)));
        }
    }
    return field("VTEX", body);
}

std::string land(int x, int y, const std::string& fields) {
    return record("LAND", field("INTV", bytes(x, y)) + field("DATA", bytes(7)) + fields);
}

std::string archive(const std::vector<std::pair<std::string, std::string>>& files) {
    std::string extents;
    std::string nameOffsets;
    std::string names;
    std::string data;
    for (const auto& [name, content] : files) {
        extents += sizeOf(content) + sizeOf(data);
        nameOffsets += sizeOf(names);
        names += name + '\0';
        data += content;
    }
    const std::string directory = extents + nameOffsets + names;
    return bytes(0x100) + sizeOf(directory) + sizeOf(files) + directory + std::string(8 * files.size(), '\0') + data;
}

std::string targa(const std::vector<core::Rgba>& pixels) {
    std::string file = bytes(0x020000, 0, 0, Short{1}, static_cast<Short>(pixels.size()), Short{0x2820});
    for (const core::Rgba pixel : pixels) file += bytes(pixel.b, pixel.g, pixel.r, pixel.a);
    return file;
}

std::string string(const std::string& value) {
    return sizeOf(value) + value;
}

std::string node(const std::vector<int>& children, const Placed& placed, const std::string& kind) {
    return start(kind, placed) + links(children) + links({});
}

std::string shape(int data, const Placed& placed, const std::string& kind) {
    return start(kind, placed) + bytes(data, -1);
}

std::string corners(float side, bool red) {
    std::string positions;
    std::string normals;
    std::string colors;
    std::string uvs;
    for (const float y : {0.0F, 1.0F}) {
        for (const float x : {0.0F, 1.0F}) {
            positions += bytes(x * side, y * side, 0.0F);
            normals += bytes(0.0F, 0.0F, 1.0F);
            if (red) colors += bytes(1.0F, 0.0F, 0.0F, 1.0F);
            uvs += bytes(x, y);
        }
    }
    return bytes(Short{4}, 1) + positions + bytes(1) + normals + bytes(osg::Vec3f(), side, int{red}) + colors +
           bytes(Short{1}, 1) + uvs;
}

std::string square(float side, bool red) {
    return string("NiTriShapeData") + corners(side, red) +
           bytes(Short{2}, 6, std::array<Short, 6>{0, 1, 2, 1, 3, 2}, Short{0});
}

std::string property(const std::string& kind, std::uint16_t flags, const std::string& rest) {
    return string(kind) + string("") + bytes(-1, -1, flags) + rest;
}

std::string texturing(int source) {
    return property("NiTexturingProperty", 0, bytes(2, 2, 1, source, 3, 2, 0, std::array<Short, 3>{}, 0));
}

std::string sourceTexture(const std::string& file) {
    return string("NiSourceTexture") + string("") + bytes(-1, -1, '\1') + string(file) + bytes(5, 1, 3, '\1');
}

std::string nif(const std::vector<std::string>& blocks) {
    std::string file = "NetImmerse File Format, Version 4.0.0.2\n" + bytes(0x04000002) + sizeOf(blocks);
    for (const std::string& block : blocks) file += block;
    return file + links({0});
}

std::string squareModel(float side, const std::string& texture) {
    return nif({node({1}), shape(2, {.properties = {3}}), square(side), texturing(4), sourceTexture(texture)});
}

std::string modelWithPixels(int format, const std::string& pixels, const std::string& palette) {
    return nif({shape(1, {.properties = {2}}), square(1), texturing(3),
                string("NiSourceTexture") + string("") + bytes(-1, -1, '\0', '\1', 4, 5, 1, 3, '\1'),
                string("NiPixelData") + bytes(format, std::array<int, 7>{}, 5, 1, 0, 1, 2, 0) + string(pixels),
                string("NiPalette") + bytes('\0', static_cast<int>(palette.size() / 4)) + palette});
}

}  // namespace farshore::sources::tes3::write
