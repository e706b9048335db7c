#include "components/objects/texels.hpp"
#include "components/sources/assets/library.hpp"
#include "tests/scene/stage.hpp"
#include "tests/support/dds.hpp"
#include "tests/support/files.hpp"

namespace farshore::test {
namespace {

using objects::texelsOf;

struct Textures : Stage {
    world::Texture read(const std::string& bytes, int maxSide = 1024) {
        const sources::assets::Library library(warnings.log, {.maxTextureSide = maxSide});
        return library.texture(folder.write("a.dds", bytes).string());
    }

    /// From so near that only the largest mipmap shows.
    core::Image closeUp(const world::Material& material) {
        settings.camera.viewingDistance = 300;
        world = {};
        world.addModel({card(material, {0, 0, 1}, {20, 0, 0}, {0, 20, 0})});
        world.place({});
        return show(above(5, 7, 4));
    }

    TempFolder folder;
    Warnings warnings;
};

TEST_F(Textures, BlocksLookLikeTheirPixels) {
    for (const char* format : {"DXT1", "DXT3", "DXT5"}) {
        const world::Texture blocks = read(noiseDds(512, 256, format, 6));
        ASSERT_TRUE(blocks.original->readBlocks());
        const auto plain = std::make_shared<core::Image>(blocks.original->readPixels());
        const core::Image expected = closeUp({.texture = plain, .alpha = world::Alpha::Blend});
        EXPECT_LT(difference(closeUp({.texture = blocks, .alpha = world::Alpha::Blend}), expected), 1) << format;
        EXPECT_GT(difference(closeUp({.texture = plain}), expected), 2) << "alpha counts in " << format;
    }
}

TEST_F(Textures, ADxtFileStaysCompressedAndWithinTheLimit) {
    const auto bytes = [&](const char* format, int mipmaps, float cutoff) {
        const world::Texture texture = read(noiseDds(512, 512, format, mipmaps), 256);
        return core::byteSize(std::get<core::Blocks>(texelsOf(texture, cutoff)));
    };
    constexpr std::size_t blocks = 64 * 64 + 32 * 32 + 16 * 16 + 8 * 8 + 4 * 4 + 2 * 2 + 3;
    EXPECT_EQ(bytes("DXT1", 10, 0), 8 * blocks);
    EXPECT_EQ(bytes("DXT1", 10, 0.5F), 16 * blocks) << "a cut-out's mipmaps are made";
    EXPECT_EQ(bytes("DXT3", 1, 0), 16 * blocks);
}

TEST_F(Textures, AnyOtherIsHalvedUntilItFits) {
    const core::Mipmaps levels = std::get<core::Mipmaps>(texelsOf(read(noiseDds(512, 256, "ATI2", 1), 200), 0));
    EXPECT_EQ(std::pair(levels.front().width, levels.front().height), std::pair(128, 64));
    EXPECT_EQ(levels.size(), 8U);
}

}  // namespace
}  // namespace farshore::test
