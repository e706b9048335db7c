#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <osg/Vec3f>

#include "components/core/image.hpp"

// Write Morrowind's files, from their public descriptions.
namespace farshore::sources::tes3::write {

template <class... Values>
[[nodiscard]] std::string bytes(const Values&... values) {
    std::string result;
    (result.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
    return result;
}

[[nodiscard]] std::string field(const std::string& tag, const std::string& body);
[[nodiscard]] std::string text(const std::string& tag, const std::string& value);
[[nodiscard]] std::string record(const std::string& tag, const std::string& fields);
[[nodiscard]] std::string plugin(const std::vector<std::string>& records, const std::vector<std::string>& masters = {});

[[nodiscard]] std::string object(const std::string& id, const std::string& model, const std::string& kind = "STAT");
[[nodiscard]] std::string landTexture(const std::string& id, int index, const std::string& file);
[[nodiscard]] std::string reference(int number, const std::string& id, osg::Vec3f position, osg::Vec3f angles = {},
                                    float scale = 1);
[[nodiscard]] std::string cell(int x, int y, const std::string& references, int flags = 0);

/// A value for each column and row of a cell.
template <class Value>
using Over = std::function<Value(int column, int row)>;
[[nodiscard]] std::string heights(const Over<int>& units);
[[nodiscard]] std::string triples(const std::string& tag, const Over<std::array<int, 3>>& values);
[[nodiscard]] std::string tiles(const Over<int>& textures);
[[nodiscard]] std::string land(int x, int y, const std::string& fields);

[[nodiscard]] std::string archive(const std::vector<std::pair<std::string, std::string>>& files);
/// One pixel wide, from the top.
[[nodiscard]] std::string targa(const std::vector<core::Rgba>& pixels);

struct Placed {
    std::string name;
    osg::Vec3f translation;
    std::array<float, 9> rotation{1, 0, 0, 0, 1, 0, 0, 0, 1};
    float scale = 1;
    std::vector<int> properties;
    int extraData = -1;
    bool hidden = false;
};

[[nodiscard]] std::string string(const std::string& value);
[[nodiscard]] std::string node(const std::vector<int>& children, const Placed& placed = {},
                               const std::string& kind = "NiNode");
[[nodiscard]] std::string shape(int data, const Placed& placed = {}, const std::string& kind = "NiTriShape");
/// The corners of a square that faces up, row by row from (0, 0), with texture coordinates x and y over `side`.
[[nodiscard]] std::string corners(float side, bool red = false);
[[nodiscard]] std::string square(float side, bool red = false);
[[nodiscard]] std::string property(const std::string& kind, std::uint16_t flags, const std::string& rest);
[[nodiscard]] std::string texturing(int source);
[[nodiscard]] std::string sourceTexture(const std::string& file);
/// The first block is the root.
[[nodiscard]] std::string nif(const std::vector<std::string>& blocks);
[[nodiscard]] std::string squareModel(float side, const std::string& texture = {});
/// A square that holds its own texture, one pixel wide and two high.
[[nodiscard]] std::string modelWithPixels(int format, const std::string& pixels, const std::string& palette = {});

}  // namespace farshore::sources::tes3::write
