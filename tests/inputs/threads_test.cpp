#include <future>
#include <latch>

#include <fmt/core.h>

#include "tests/inputs/download.hpp"
#include "tests/tes3/writers.hpp"

namespace farshore::sources {
namespace {

using namespace tes3::write;

/// A sum for each kind of answer, at sizes from the finest to the whole world.
std::vector<double> survey(const world::WorldSource& source) {
    const core::Rect area = source.info().area;
    std::vector<double> sums;
    const auto add = [&](const auto& values, auto number) {
        double& sum = sums.emplace_back();
        for (const auto& value : values) sum += number(value);
    };
    for (double width = area.size().x(); width > source.info().cellSize / 16; width /= 4) {
        const core::Grid grid{area.min, width / 16, 17};
        const world::Ground ground = source.readGround(grid);
        add(ground.heights, std::identity());
        add(ground.canopy, [](core::Rgba color) { return color.a; });
        for (const world::LayerWeights& layer : ground.layers) {
            add(layer.weights, std::identity());
            add(source.readLayer(layer.layer).color.pixels, [](core::Rgba color) { return color.r; });
        }
        add(source.readObjects({.area = grid.area(), .minRadius = 0.1}).value(), [&](const world::Object& object) {
            return object.position.x() + source.readModel(object.model)->bound.radius();
        });
    }
    return sums;
}

/// What a source reads on first use, and keeps, is what threads can fight over.
struct SourceThreads : Download {
    static void expectEightToGetWhatOneDoes(const std::filesystem::path& path) {
        test::Warnings warnings;
        const std::vector<double> alone = survey(*openWorld(path, {}, warnings.log).source);
        EXPECT_GT(std::ranges::count_if(alone, [](double sum) { return sum != 0; }), 8);

        const OpenedWorld world = openWorld(path, {}, warnings.log);
        std::vector<std::future<std::vector<double>>> together(8);
        std::latch start(std::ssize(together));
        for (auto& one : together)
            one = std::async(std::launch::async, [&] { return start.arrive_and_wait(), survey(*world.source); });
        for (auto& one : together) EXPECT_EQ(one.get(), alone);
        EXPECT_THAT(warnings.lines, testing::IsEmpty());
    }
};

TEST_F(SourceThreads, EightGetWhatOneDoesFromMorrowindsFiles) {
    std::vector<std::string> records{landTexture("rock", 0, "rock.tga")};
    std::vector<std::pair<std::string, std::string>> files{{"textures\\rock.tga", targa({{9, 9, 9}})},
                                                           {"textures\\_land_default.dds", targa({{}})}};
    for (int i = 0; i < 16; ++i) {
        const std::string name = fmt::format("thing{}", i);
        const osg::Vec3f position(8192.0F * static_cast<float>(i % 4) + 9, 8192.0F * static_cast<float>(i >> 2) + 9, 0);
        files.emplace_back("meshes\\" + name + ".nif", squareModel(100.0F * static_cast<float>(i + 1), "rock.tga"));
        records.push_back(object(name, name + ".nif"));
        records.push_back(land(
            i % 4, i / 4, heights([i](int c, int) { return 8 * (i + c); }) + tiles([](int c, int) { return c % 2; })));
        records.push_back(
            cell(i % 4, i / 4, reference(2 * i + 1, name, position) + reference(2 * i + 2, "thing0", position)));
    }
    folder.write("a.esm", plugin(records));
    folder.write("a.bsa", archive(files));
    expectEightToGetWhatOneDoes(folder.write("openmw.cfg", "data=.\nfallback-archive=a.bsa\ncontent=a.esm\n"));
}

TEST_F(SourceThreads, EightGetWhatOneDoesFromAWorldFile) {
    folder.write("pine.obj", "v 0 0 0\nv 2 0 0\nv 0 1 5\nf 1 2 3\n");
    folder.write("hut.obj", "v 0 0 0\nv 3 0 0\nv 0 1 2\nf 1 2 3\n");
    folder.write("huts.csv", "model,x,y\nhut.obj,-90,-90\nhut.obj,5,5\npine.obj,40,-9\n");
    folder.write("mask.tga", targa({{}, {99, 99, 99}}));
    expectEightToGetWhatOneDoes(
        folder.write("w.farshore",
                     "[World]\nheights = hill.asc\ntexture size = 16\n"
                     "[Ground a]\ncolor = #808080\n[Ground b]\ncolor = #204020\nmask = mask.tga\n"
                     "[Scatter s]\nmodels = pine.obj\nper hectare = 50\nmask = mask.tga\n"
                     "[Objects o]\nplacements = huts.csv\n"));
}

}  // namespace
}  // namespace farshore::sources
