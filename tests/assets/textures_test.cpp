#include "components/sources/assets/dds.hpp"
#include "tests/assets/fixtures.hpp"
#include "tests/support/dds.hpp"

namespace farshore::sources::assets {
namespace {

using core::Blocks;
using core::Image;
using test::noiseDds;

/// What a GPU sees: its first row of blocks is the bottom one, where a file's is the top.
Image seen(const Blocks& blocks, std::size_t level) {
    const auto& [width, height, words] = blocks.levels.at(level);
    const std::string data(reinterpret_cast<const char*>(words.data()), 8 * words.size());
    const char* format = std::array{"DXT1", "DXT3", "DXT5"}[blocks.format];
    const Image turned = decodeImage(test::dds(width, height, format, data), "blocks");
    Image image(width, height);
    for (int y = 0; y < height; ++y) std::copy_n(&turned.at(0, height - 1 - y), width, &image.at(0, y));
    return image;
}

TEST(DxtMipmaps, AreTheFilesOwnFromTheLimitDownAndTheRightWayUp) {
    for (const char* format : {"DXT1", "DXT3", "DXT5"}) {
        const Blocks blocks = dxtMipmaps(noiseDds(128, 64, format, 8), 50).value();
        ASSERT_EQ(blocks.levels.size(), 6U);
        for (std::size_t level = 0; level < 6; ++level) {
            const int width = 32 >> level;
            const int height = std::max(width / 2, 1);
            const std::string alone = test::dds(width, height, format, test::noiseBlocks(width, height, format));
            EXPECT_EQ(seen(blocks, level).pixels, decodeImage(alone, "a.dds").pixels) << format << ' ' << level;
        }
    }
}

TEST(DxtMipmaps, MayStopOnceTheyAreSmall) {
    const auto count = [](const std::string& file) { return dxtMipmaps(file, 1024).value_or(Blocks()).levels.size(); };
    EXPECT_EQ(count(noiseDds(256, 256, "DXT1", 5)), 5U);
    EXPECT_EQ(count(noiseDds(256, 256, "DXT1", 4)), 0U);
    EXPECT_EQ(count(noiseDds(256, 256, "DXT1", 20)), 9U);
    EXPECT_EQ(count(noiseDds(192, 192, "DXT1", 8)), 5U) << "6 rows cannot be turned over block by block";
    EXPECT_EQ(count(noiseDds(200, 200, "DXT1", 8)), 0U);
    const std::string whole = noiseDds(256, 256, "DXT1", 9);
    EXPECT_EQ(count(whole.substr(0, whole.size() - 1)), 8U);
    EXPECT_EQ(count(whole.substr(0, 128 + 256 * 128 + 5)), 0U);
}

TEST(DxtMipmaps, StandInForAnImageOfMorePixelsThanAreWanted) {
    const Image third = decodeImage(test::dds(16, 16, "DXT5", test::noiseBlocks(16, 16, "DXT5")), "a.dds");
    EXPECT_EQ(decodeImage(noiseDds(64, 64, "DXT5", 7), "a.dds", 300).pixels, third.pixels);
    EXPECT_EQ(decodeImage(noiseDds(64, 64, "DXT5", 2), "a.dds", 300).width, 32);
}

TEST(Compressing, KeepsSolidColoursInHalfAByteEach) {
    Image image(8, 6, red);
    std::fill_n(image.pixels.begin(), 8, blue);
    const Blocks blocks = core::compressed({image}, 1);
    EXPECT_EQ(core::byteSize(blocks), 8U * 8 / 2);
    EXPECT_EQ(seen(blocks, 0).pixels, image.pixels);
}

TEST(Compressing, MovesNoAlphaFarOrAcrossTheCutoff) {
    Image image(64, 64);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i].a = core::hash(i) >> 56;
    for (const int passing : {1, 77, 128, 255}) {
        const Image after = seen(core::compressed({image}, passing), 0);
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            ASSERT_EQ(after.pixels[i].a >= passing, image.pixels[i].a >= passing);
            ASSERT_NEAR(after.pixels[i].a, image.pixels[i].a, 255.0 / 7 + 1);
        }
    }
}

struct Textures : Models {
    Library::Texture read(const std::string& bytes) { return library.texture(folder.write("a.dds", bytes).string()); }

    const std::string large = noiseDds(512, 256, "DXT1", 10);
    const Image whole = decodeImage(large, "a.dds");
};

TEST_F(Textures, ALargeOneKeepsASmallCopyAndReadsTheRestAgain) {
    const Library::Texture texture = read(large);
    EXPECT_EQ(std::pair(texture->width, texture->height), std::pair(128, 64));
    EXPECT_EQ(texture->at(10, 20), whole.at(42, 82));
    EXPECT_EQ(texture.original->readPixels().pixels, whole.pixels);
    EXPECT_EQ(texture.original->readBlocks().value().levels.size(), 10U);
}

TEST_F(Textures, ALongPaletteIsKeptWhole) {
    const Library::Texture texture = library.share(Image(1024, 4));
    EXPECT_EQ(texture->width, 1024);
    EXPECT_EQ(texture.original, nullptr);
}

TEST_F(Textures, AFileThatChangesOrGoesLeavesTheSmallCopyAndAWarning) {
    const Library::Texture texture = read(large);
    const auto path = folder.write("a.dds", "DDS ");
    EXPECT_FALSE(texture.original->readBlocks());
    EXPECT_EQ(texture.original->readPixels().pixels, texture->pixels);
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("a.dds: has changed")));
    std::filesystem::remove(path);
    EXPECT_EQ(texture.original->readPixels().pixels, texture->pixels);
    EXPECT_EQ(warnings.lines.size(), 2U);
}

TEST_F(Textures, OneInsideAModelIsReadFromItAgainIfItIsThereAsItIs) {
    const std::string model = "before" + large + "after";
    const std::string name = folder.write("a.glb", model).string();
    const Library other(warnings.log);
    const Library::Texture inside = library.embeddedTexture({name, model, library}, large, "image 0");
    const Library::Texture decoded = other.embeddedTexture({name, "base64", other}, large, "image 0");
    EXPECT_EQ(inside.original->readPixels().pixels, whole.pixels);
    folder.write("a.glb", "");
    EXPECT_EQ(inside.original->readPixels().width, 128);
    EXPECT_EQ(decoded.original->readPixels().pixels, whole.pixels);
}

TEST_F(Textures, AnEditReachesTheCopyAndTheOriginalAndIsShared) {
    const PixelEdit edit = [](Rgba& pixel) { pixel = blue; };
    const Library::Texture texture = library.edited(read(large), edit);
    EXPECT_THAT(texture->pixels, testing::Each(blue));
    EXPECT_EQ(texture.original->readPixels().pixels, Image(512, 256, blue).pixels);
    EXPECT_FALSE(texture.original->readBlocks());
    EXPECT_EQ(library.edited(read(large), edit), texture);
}

TEST_F(Textures, AHoleThatTheSmallCopyMissesStillMakesACutOut) {
    Image image(512, 512);
    image.at(0, 0) = clear;
    EXPECT_EQ(library.share({.texture = library.share(image)}, Alpha::CutOut, {})->alpha, Alpha::CutOut);
}

}  // namespace
}  // namespace farshore::sources::assets
