#include "components/water/tuning.hpp"

#include <atomic>
#include <chrono>
#include <thread>

#include <gmock/gmock.h>

#include "components/settings/layers.hpp"
#include "components/settings/waterini.hpp"
#include "tests/support/files.hpp"

namespace farshore::water {
namespace {

using namespace std::chrono_literals;
using core::Rgba;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Rgba red{200, 0, 0};
constexpr Rgba green{0, 200, 0};
constexpr Rgba blue{0, 0, 200};

/// Patient, for a busy machine.
bool eventually(const std::function<bool()>& holds) {
    for (int tries = 0; tries < 2000 && !holds(); ++tries) std::this_thread::sleep_for(5ms);
    return holds();
}

struct WaterTuning : testing::Test {
    /// One row of pixels.
    settings::File image(const std::string& name, const std::vector<Rgba>& pixels) const {
        std::string tga("\0\0\2\0\0\0\0\0\0\0\0\0", 12);
        for (const int byte : {static_cast<int>(pixels.size()), 0, 1, 0, 24, 0}) tga += static_cast<char>(byte);
        for (const Rgba pixel : pixels) tga.append_range(std::array{pixel.b, pixel.g, pixel.r});
        return {folder.write(name, tga)};
    }

    std::filesystem::path save(const std::string& name, const std::string& lines) const {
        return folder.write(name, "WaterTransparency\n" + lines + "\nEnd\n");
    }

    void open(const std::string& waterIni, const std::string& mapIni) {
        const settings::Layers layers{
            {settings::readWaterIni(save("Water.ini", waterIni)), settings::readWaterIni(save("map.ini", mapIni))}};
        tuning = std::make_unique<Tuning>(settings::resolve(layers).settings.water, log);
    }

    std::shared_ptr<const Tuned> afterSaving(const std::string& name, const std::string& lines) const {
        const auto before = tuning->latest();
        save(name, lines);
        EXPECT_TRUE(eventually([&] { return tuning->latest() != before; }));
        return tuning->latest();
    }

    test::TempFolder folder;
    std::vector<std::string> warnings;
    std::atomic<int> warningCount = 0;
    core::Log log{[this](const std::string& message) {
        warnings.push_back(message);
        ++warningCount;
    }};
    std::unique_ptr<Tuning> tuning;
};

TEST_F(WaterTuning, TheDeepColourIsTheOneGivenElseTheTexturesMeanElseBlue) {
    settings::Water options;
    Tuning own(options, log);
    EXPECT_EQ(own.latest()->deepColor, (Rgba{0x12, 0x40, 0x5c}));
    EXPECT_FALSE(own.latest()->texture || own.latest()->sky);

    options.texture = image("a.tga", {red, red, red, blue});
    own.set(options);
    const auto textured = own.latest();
    EXPECT_EQ(textured->deepColor, (Rgba{150, 0, 50}));

    options.color = green;
    own.set(options);
    EXPECT_EQ(own.latest()->deepColor, green);
    EXPECT_EQ(own.latest()->textureMean, (Rgba{150, 0, 50}));
    EXPECT_EQ(own.latest()->texture, textured->texture);
}

TEST_F(WaterTuning, ABrokenImageIsAWarning) {
    const Tuning own({.texture = {folder.write("a.png", "junk")}, .skyTop = {folder.write("b.png", "junk")}}, log);
    EXPECT_FALSE(own.latest()->texture || own.latest()->sky);
    EXPECT_THAT(warnings, testing::UnorderedElementsAre(HasSubstr("a.png"), HasSubstr("b.png")));
}

TEST_F(WaterTuning, TheSkyHasNorthInItsMiddleAndFillsInMissingFaces) {
    const auto face = [&](const char* name, Rgba color) { return image(name, std::vector(8, color)); };
    const Tuning own({.skyNorth = face("n.tga", red),
                      .skyEast = face("e.tga", green),
                      .skyWest = face("w.tga", blue),
                      .skyTop = face("t.tga", {})},
                     log);
    const core::Image& sky = own.latest()->sky->front();
    ASSERT_EQ(sky.width, 32);
    ASSERT_EQ(sky.height, 16);
    EXPECT_THAT((std::array{sky.at(16, 8), sky.at(24, 8), sky.at(0, 8), sky.at(8, 8), sky.at(5, 15), sky.at(5, 0)}),
                ElementsAre(red, green, green, blue, Rgba{}, Rgba{114, 114, 114}));
}

TEST_F(WaterTuning, ASavedValueWinsOverTheMapsAndADeletedKeyKeepsItsValue) {
    open("ShaderWaterSparkle 1\nShaderWaterReflection 1", "ShaderWaterSparkle 5\nShaderWaterFoamStrength 0.1");
    EXPECT_EQ(tuning->latest()->options.specks, 5);
    const settings::Water options = afterSaving("Water.ini", "ShaderWaterSparkle 1")->options;
    EXPECT_EQ(options.specks, 1);
    EXPECT_EQ(options.skyReflection, 1);
    EXPECT_EQ(options.foamStrength, 0.1);
}

TEST_F(WaterTuning, ClarityOutlastsItsKeyAndADepthOfZero) {
    open("", "ShaderWaterClarity 2\nTransparentWaterDepth 0");
    EXPECT_DOUBLE_EQ(afterSaving("Water.ini", "TransparentWaterDepth 15")->options.absorptionDistance, 3.048);
    EXPECT_DOUBLE_EQ(afterSaving("map.ini", "TransparentWaterDepth 1.5")->options.absorptionDistance, 0.3048);
}

TEST_F(WaterTuning, AFileWithAnErrorIsSkippedWholeWithOneWarning) {
    open("", "");
    const auto before = tuning->latest();
    save("Water.ini", "ShaderWaterSparkle 7\nShaderWaterClarity 9\nShaderWaterOpacity thick");
    ASSERT_TRUE(eventually([&] { return warningCount > 0; }));
    EXPECT_EQ(tuning->latest(), before);
    const settings::Water options = afterSaving("map.ini", "TransparentWaterDepth 3")->options;
    EXPECT_EQ(options.specks, 2);
    EXPECT_DOUBLE_EQ(options.absorptionDistance, 0.3048);
    EXPECT_EQ(afterSaving("Water.ini", "ShaderWaterSparkle 7")->options.specks, 7);
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("Water.ini:4"), HasSubstr("ShaderWaterOpacity"))));
}

TEST_F(WaterTuning, AnySaveReloadsTheTextureAndNotTheSky) {
    image("a.tga", {red});
    open("StandingWaterTexture A.TGA", "");
    EXPECT_EQ(tuning->latest()->deepColor, red);
    image("a.tga", {blue});
    std::this_thread::sleep_for(20ms);  // A file's time is no finer than the system's tick.
    EXPECT_EQ(afterSaving("Water.ini", "StandingWaterTexture A.TGA")->deepColor, blue);
    const auto tuned = afterSaving("map.ini", "SkyboxTextureN a.tga");
    EXPECT_FALSE(tuned->sky);
    EXPECT_EQ(tuned->options.skyNorth.path, "");
}

TEST_F(WaterTuning, ASaveLiesOverWhatTheGameHasSetInTheFilesThatItNames) {
    open("", "");
    tuning->set({.caustics = 3, .specks = 9, .iniFiles = {{save("other.ini", "")}}});
    save("Water.ini", "ShaderWaterReflection 0");
    const settings::Water options = afterSaving("other.ini", "ShaderWaterSparkle 4")->options;
    EXPECT_THAT((std::array{options.caustics, options.specks, options.skyReflection}), ElementsAre(3, 4, 3));
}

}  // namespace
}  // namespace farshore::water
