#include "tests/assets/fixtures.hpp"
#include "tests/support/dds.hpp"

namespace farshore::sources::assets {
namespace {

using test::dds;
using Words = std::uint32_t;

std::string errorOfImage(std::string_view bytes) {
    return test::errorOf([&] { return decodeImage(bytes, "a.img"); });
}

TEST(Images, EveryFormatStartsAtTheBottomLeft) {
    for (const char* extension : {"png", "jpg", "tga", "bmp"}) {
        const core::Image image = decodeImage(encoded(*halves(red, blue, GL_RGB), extension), extension);
        ASSERT_EQ(image.width, 16);
        EXPECT_NEAR(image.at(3, 1).r, 255, 8) << extension;
        EXPECT_NEAR(image.at(3, 14).b, 255, 8) << extension;
        EXPECT_EQ(image.at(3, 14).a, 255) << extension;
    }
}

TEST(Images, GreyAndSixteenBitsBecomeRgba) {
    const osg::ref_ptr<osg::Image> grey = halves({}, {}, GL_LUMINANCE, GL_UNSIGNED_SHORT);
    std::fill_n(grey->data(), grey->getTotalSizeInBytes(), 100);
    EXPECT_EQ(decodeImage(encoded(*grey, "png"), "a.png").at(0, 0), (Rgba{100, 100, 100, 255}));
}

TEST(Images, APaletteIsLookedUp) {
    const std::string tga =
        bytesOf<std::uint8_t>({0, 1, 1, 0, 0, 2, 0, 24, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0, 255, 0, 0, 0, 0, 255, 1, 0});
    EXPECT_THAT(decodeImage(tga, "a.tga").pixels, ElementsAre(red, blue));
}

TEST(Images, Dxt1HasFourColoursOrThreeAndClear) {
    const core::Image four = decodeImage(dds(1, 4, "DXT1", bytesOf<Words>({0x001ff800, 0x03020100})), "a.dds");
    EXPECT_THAT(four.pixels, ElementsAre(Rgba{85, 0, 170}, Rgba{170, 0, 85}, blue, red));
    const core::Image three = decodeImage(dds(4, 1, "DXT1", bytesOf<Words>({0xf800001f, 0xe4})), "a.dds");
    EXPECT_THAT(three.pixels, ElementsAre(blue, red, Rgba{128, 0, 128}, clear));
}

TEST(Images, Dxt3AndDxt5HaveAlpha) {
    const core::Image stored = decodeImage(dds(2, 1, "DXT3", bytesOf<Words>({0x5a, 0, 0xf800, 0})), "a.dds");
    EXPECT_THAT(stored.pixels, ElementsAre(Rgba{255, 0, 0, 170}, Rgba{255, 0, 0, 85}));
    const core::Image ramp = decodeImage(dds(2, 1, "DXT5", bytesOf<Words>({0x110046, 0, 0xf800, 0})), "a.dds");
    EXPECT_THAT(ramp.pixels, ElementsAre(Rgba{255, 0, 0, 0}, Rgba{255, 0, 0, 60}));
}

TEST(Images, Bc5IsANormalMapWhoseBlueIsWorkedOut) {
    // 204 stands for 0.6, and 229.5 for 0.8.
    const std::string block = bytesOf<Words>({0x080000 | 128 << 8 | 204, 0, 0x080000 | 255 << 8 | 128, 0});
    const auto normals = ElementsAre(Rgba{204, 128, 229}, Rgba{128, 255, 128});
    EXPECT_THAT(decodeImage(dds(2, 1, "ATI2", block), "a.dds").pixels, normals);
    EXPECT_THAT(decodeImage(dds(2, 1, "DX10", bytesOf<Words>({83, 3, 0, 1, 0}) + block), "a.dds").pixels, normals);
}

TEST(Images, PlainDdsFollowsItsMasks) {
    const std::string format = bytesOf<Words>({32, 0x41, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000});
    const core::Image image = decodeImage(dds(1, 2, format, bytesOf<Words>({0x04010203, 0xffff0000})), "a.dds");
    EXPECT_THAT(image.pixels, ElementsAre(red, Rgba{1, 2, 3, 4}));
}

TEST(Images, DamageIsNamedAndNothingIsPrinted) {
    testing::internal::CaptureStderr();
    for (const char* extension : {"png", "jpg", "tga", "bmp"}) {
        const std::string whole = encoded(*halves(red, blue, GL_RGB), extension);
        for (std::size_t size = 0; size < whole.size() * 3 / 4; size += 7) {
            EXPECT_THAT(errorOfImage(whole.substr(0, size)), HasSubstr("a.img: ")) << extension << size;
        }
    }
    EXPECT_THAT(errorOfImage(dds(8, 8, "DXT1", "short")), HasSubstr("cut short"));
    EXPECT_THAT(errorOfImage(dds(8, 8, "ATI1", "")), HasSubstr("save it as DXT1"));
    EXPECT_THAT(errorOfImage(dds(1U << 31, 8, "DXT1", "")), HasSubstr("the limit is 16384"));
    EXPECT_THAT(errorOfImage("<html>Not found</html>"), HasSubstr("is not a PNG"));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace farshore::sources::assets
