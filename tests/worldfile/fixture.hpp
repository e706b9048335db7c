#pragma once

#include <atomic>
#include <functional>

#include <gmock/gmock.h>

#include "components/sources/worldfile/worldfile.hpp"
#include "tests/support/files.hpp"

namespace farshore::sources::worldfile {

/// Heights from a formula, over 20 x 20 km.
struct Formula final : HeightField {
    std::function<double(double x, double y)> height = [](double, double) { return 100; };
    Extent facts{{{-10000, -10000}, {10000, 10000}}, -5000, 5000, 30};
    mutable std::atomic<int> lookUps = 0;

    const Extent& extent() const override { return facts; }
    float at(const osg::Vec2d& point) const override {
        ++lookUps;
        return static_cast<float>(height(point.x(), point.y()));
    }
    void read(const core::Grid& grid, std::span<float> heights) const override {
        for (int y = 0; y < grid.side; ++y) {
            for (int x = 0; x < grid.side; ++x) heights[grid.index(x, y)] = at(grid.point(x, y));
        }
    }
};

/// A world whose first layer is blue, on a Formula. The sections given to `open` start on line 5.
class WorldTest : public testing::Test {
protected:
    WorldTest() {
        // An octahedron of radius 1.
        folder.write("ball.obj",
                     "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n"
                     "f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n");
    }

    void openText(const std::string& text) {
        const Description description = describe(settings::parseIni(text, "w"), folder.path() / "w", warnings.log);
        opened = worldfile::open(description, land, {}, warnings.log);
    }
    void open(const std::string& sections) {
        openText("[World]\nheights = formula\n[Ground blue]\ncolor = #0000ff\n" + sections);
    }

    /// Pixels from the top left.
    void writeImage(const std::string& name, int width, const std::vector<core::Rgba>& pixels) const {
        std::string tga("\0\0\2\0\0\0\0\0\0\0\0\0", 12);
        const int height = static_cast<int>(pixels.size()) / width;
        for (const int byte : {width, 0, height, 0, 24, 0}) tga += static_cast<char>(byte);
        for (int y = height - 1; y >= 0; --y) {
            for (const core::Rgba pixel : std::span(pixels).subspan(y * width, width)) {
                for (const int byte : {pixel.b, pixel.g, pixel.r}) tga += static_cast<char>(byte);
            }
        }
        folder.write(name, tga);
    }

    [[nodiscard]] std::vector<int> weights(int layer, const core::Grid& grid) const {
        for (const world::LayerWeights& plane : opened.source->readGround(grid).layers) {
            if (plane.layer == layer) return {plane.weights.begin(), plane.weights.end()};
        }
        return std::vector<int>(grid.count());
    }
    [[nodiscard]] int weightAt(int layer, double x, double y) const { return weights(layer, {{x, y}, 0.25, 1})[0]; }
    [[nodiscard]] double share(int layer, const core::Grid& grid) const {
        double sum = 0;
        for (const int weight : weights(layer, grid)) sum += weight;
        return sum / 255 / static_cast<double>(grid.count());
    }
    [[nodiscard]] std::vector<world::Object> objects(const core::Rect& area, float minRadius = 0) const {
        return opened.source->readObjects({area, minRadius}).value();
    }

    test::TempFolder folder;
    test::Warnings warnings;
    std::shared_ptr<Formula> land = std::make_shared<Formula>();
    OpenedWorld opened;
};

}  // namespace farshore::sources::worldfile
