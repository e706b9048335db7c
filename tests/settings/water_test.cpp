#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "components/settings/layers.hpp"
#include "components/settings/schema.hpp"
#include "components/settings/waterini.hpp"
#include "tests/support/files.hpp"

namespace farshore::settings {
namespace {

using core::Rgba;
using test::errorOf;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr double foot = 0.3048;

IniFile cfg(const std::string& lines) {
    return parseIni("[Water]\n" + lines, "a.cfg");
}

IniFile ini(const std::string& lines, const std::string& name = "Water.ini") {
    return parseWaterIni("WaterTransparency\n" + lines + "\nEnd", name);
}

Resolved resolveAll(std::vector<IniFile> files) {
    return resolve({.user = std::move(files)});
}

Water waterOf(std::vector<IniFile> files) {
    const Resolved resolved = resolveAll(std::move(files));
    EXPECT_THAT(resolved.errors, IsEmpty());
    EXPECT_THAT(resolved.warnings, IsEmpty());
    return resolved.settings.water;
}

std::string originOf(const Resolved& resolved, const std::string& key) {
    return std::ranges::find(resolved.origins, "Water/" + key, &Origin::name)->origin;
}

std::vector<std::string> changedKeys(const Water& before, const Water& after) {
    std::vector<std::string> keys;
    for (const Setting& setting : schema()) {
        if (setting.value({.water = before}) != setting.value({.water = after})) keys.emplace_back(setting.key);
    }
    return keys;
}

/// Any field as a number, so that one table holds them all: a colour is 0xrrggbb, and what is not set is -1.
struct Field {
    template <class Type>
    Field(Type Water::* member)  // NOLINT(google-explicit-constructor)
        : of([member](const Water& water) { return number(water.*member); }) {}

    static double number(double value) { return value; }
    static double number(Rgba color) { return color.r << 16 | color.g << 8 | color.b; }
    template <class Type>
    static double number(const std::optional<Type>& value) {
        return value ? number(*value) : -1;
    }

    std::function<double(const Water&)> of;
};

struct Row {
    std::string key;
    Field field;
    double byDefault;
    std::string text;
    double then;
    std::size_t changes = 1;
};

void expectRows(const std::vector<Row>& rows, const IniFile& style,
                const std::function<IniFile(const std::string&)>& file) {
    const Water before = waterOf({style});
    for (const Row& row : rows) {
        SCOPED_TRACE(row.key);
        const Water after = waterOf({style, file(row.key + " = " + row.text)});
        EXPECT_NEAR(row.field.of(before), row.byDefault, 1e-4);
        EXPECT_NEAR(row.field.of(after), row.then, 1e-4);
        EXPECT_THAT(changedKeys(before, after), testing::SizeIs(row.changes));
    }
}

TEST(WaterIni, EveryKeyHasItsDocumentedDefaultAndReachesItsField) {
    expectRows(
        {
            {"ShaderWaterOpacity", &Water::opacity, 0.95, "0.5", 0.5},
            {"ShaderWaterClarity", &Water::absorptionDistance, 3.0 * 1.0 / 3 * foot, "4", 4 * foot},
            {"ShaderWaterDeepColor", &Water::color, -1, "R:1 G:2 B:3", 0x010203},
            {"ShaderWaterWaveScale", &Water::waveScale, 160 * foot, "50", 50 * foot},
            {"ShaderWaterWaveStrength", &Water::waveStrength, 0.2, "0.7", 0.7},
            {"ShaderWaterSpecular", &Water::directSpecularIntensity, 1, "2.5", 2.5},
            {"ShaderWaterSparkle", &Water::specks, 2, "0", 0},
            {"ShaderWaterReflection", &Water::skyReflection, 3, "1", 1},
            {"ShaderWaterSwellHeight", &Water::waveHeight, 3 * foot, "10", 10 * foot},
            {"ShaderWaterFoamStrength", &Water::foamStrength, 0.5, "1", 1},
            {"ShaderWaterAutoMeasure", &Water::autoMeasure, 1, "No", 0},
            {"ShaderWaterEnclosedCalm", &Water::enclosedCalm, 1, "0.3", 0.3},
            {"ShaderWaterZoomCompensation", &Water::zoomCompensation, 1, "No", 0},
            {"TransparentWaterDepth", &Water::shoreFade, 3 * foot, "5", 5 * foot, 2},
            {"TransparentWaterMinOpacity", &Water::minOpacity, 1, "0.6", 0.6},
            {"ShaderWaterTexturePattern", &Water::texturePattern, 0, "0.4", 0.4},
            {"ShaderWaterFoamDepth", &Water::foamDepth, 6 * foot, "2", 2 * foot},
            {"ShaderWaterShoreFoamDepth", &Water::shoreFoamDepth, 2 * foot, "7", 7 * foot},
            {"ShaderWaterShoreFoamSurge", &Water::shoreFoamSurge, 0.4, "0.1", 0.1},
            {"ShaderWaterSpecularSpread", &Water::specularSpread, 1, "3", 3},
            {"ShaderWaterVirtualSun", &Water::virtualSun, 0, "Yes", 1},
            {"ShaderWaterRefraction", &Water::refractionDistortion, 0.015, "0.05", 0.05},
            {"ShaderWaterWaveShading", &Water::waveShading, 1, "2", 2},
            {"ShaderWaterOpenReach", &Water::openReach, 400 * foot, "900", 900 * foot},
            {"ShaderWaterStochasticSize", &Water::stochasticSize, 420 * foot, "0", 0},
            {"ShaderWaterStochasticSeabed", &Water::stochasticSeabed, 1, "No", 0},
            {"WaterAnimationFps", &Water::animationFps, 30, "45", 45},
            {"ShaderWaterSwellScale", &Water::waveLength, 700 * foot, "100", 100 * foot, 2},
            {"ShaderWaterSwellSpeed", &Water::waveSpeed, 0.501, "60", 1.002},
            {"ShaderWaterClearReflections", &Water::clearReflections, 1, "No", 0},
            {"ShaderWaterSoftShadows", &Water::softShadows, 1, "No", 0},
            {"ShaderWaterPlanarStrength", &Water::planarStrength, 0.3, "0.8", 0.8},
            {"ShaderWaterPlanarDistortion", &Water::planarDistortion, 0.02, "0", 0},
            {"StandingWaterColor", &Water::tint, 0xffffff, "R:0 G:0 B:0", 0},
            {"AdditiveBlending", &Water::additiveBlending, 0, "Yes", 1},
            {"IsWater", &Water::isWater, 1, "No", 0},
        },
        {}, [](const std::string& line) { return ini(line); });
}

TEST(WaterSettings, EverySeaOptionHasItsDocumentedDefaultAndReachesItsField) {
    expectRows(
        {
            {"absorption distance", &Water::absorptionDistance, 0, "6", 6},
            {"color", &Water::color, 0x1f6f8b, "none", -1},
            {"contact foam width", &Water::contactFoamWidth, 0.8, "4", 4},
            {"contact shallow width", &Water::contactShallowWidth, 2, "0", 0},
            {"direct specular intensity", &Water::directSpecularIntensity, 1, "0.2", 0.2},
            {"facet contrast", &Water::facetContrast, 0.07, "0.3", 0.3},
            {"facet size", &Water::facetSize, 0, "2", 2},
            {"foam color", &Water::foamColor, 0xf0f8ff, "#102030", 0x102030},
            {"foam depth", &Water::foamDepth, 0.22, "0.4", 0.4},
            {"horizon color", &Water::horizonColor, -1, "#0080ff", 0x0080ff},
            {"infinite", &Water::infinite, 1, "false", 0},
            {"ripple size", &Water::rippleSize, 3, "4", 4},
            {"ripple speed", &Water::rippleSpeed, 1, "0", 0},
            {"shallow color", &Water::shallowColor, 0x5bb3b7, "#00ffcc", 0x00ffcc},
            {"shallow depth", &Water::shallowDepth, 1.4, "3", 3},
            {"shallow edge softness", &Water::shallowEdgeSoftness, 1, "0.3", 0.3},
            {"sparkle cone half angle radians", &Water::sparkleConeHalfAngleRadians, std::acos(0.992), "0.001", 0.001},
            {"sparkle glow color", &Water::sparkleGlowColor, 0xffffff, "#ffcc00", 0xffcc00},
            {"sparkle glow intensity", &Water::sparkleGlowIntensity, 0, "100", 100},
            {"sparkle glow scale", &Water::sparkleGlowScale, 1, "3", 3},
            {"sparkle intensity", &Water::sparkleIntensity, 0, "1", 1},
            {"sparkle size", &Water::sparkleSize, 0.5, "2", 2},
            {"sparkle spread radians", &Water::sparkleSpreadRadians, 0.16, "0", 0},
            {"wave direction radians", &Water::waveDirectionRadians, -1, "1.5", 1.5},
            {"wave height", &Water::waveHeight, 0.25, "2", 2},
            {"wave length", &Water::waveLength, 12, "40", 40},
            {"wave speed", &Water::waveSpeed, 1, "0", 0},
        },
        cfg("style = stylised"), cfg);
}

TEST(WaterSettings, TheOtherKeysReachTheirFields) {
    expectRows({{"level of detail", &Water::levelOfDetail, 3, "2", 2},
                {"shader", &Water::levelOfDetail, 3, "false", 1},
                {"reflection detail", &Water::reflectionDetail, 2, "5", 5},
                {"rtt size", &Water::rttSize, 512, "2048", 2048},
                {"refraction", &Water::refraction, 1, "false", 0},
                {"underwater visibility", &Water::underwaterVisibility, 30, "5", 5},
                {"caustics", &Water::caustics, 1, "0", 0},
                {"ripple contrast", &Water::rippleContrast, 0, "0.5", 0.5},
                {"foam line depth", &Water::foamLineDepth, 0, "0.1", 0.1},
                {"animation fps", &Water::animationFps, 30, "0", 0}},
               {}, cfg);
}

TEST(WaterSettings, ValuesOutOfRangeAreRefused) {
    for (const char* line :
         {"level of detail = 4", "animation fps = 29", "animation fps = 61", "wave length = 0", "open reach = 778",
          "sparkle spread radians = 1.5708", "sparkle cone half angle radians = 0", "sparkle glow scale = 0.9",
          "contact foam width = 4.1", "rtt size = 15", "style = cartoon", "color = blue", "shader = 3"}) {
        EXPECT_THAT(resolveAll({cfg(line)}).errors, ElementsAre(HasSubstr("a.cfg:2: [Water] "))) << line;
    }
}

TEST(WaterSettings, OpenMwsKeysKeepTheirMeaningOrAreLeftAlone) {
    EXPECT_EQ(waterOf({cfg("level of detail = 2"), cfg("shader = true")}).levelOfDetail, 3);
    EXPECT_EQ(waterOf({cfg("shader = false"), cfg("level of detail = 2")}).levelOfDetail, 2);
    EXPECT_EQ(waterOf({*parseAssignment("Water/shader=off", {"--set"})}).levelOfDetail, 1);
    EXPECT_EQ(waterOf({parseIni("[Look]\nquality = low", "a.cfg")}).levelOfDetail, 2);
    EXPECT_THAT(changedKeys({}, waterOf({cfg("refraction scale = 1\nrain ripple detail = 2\nwobbly shores = true\n"
                                             "small feature culling pixel size = 20\nsunlight scattering = true\n"
                                             "[GUI]\ncolor = red\nstyle = dark")})),
                IsEmpty());
    EXPECT_THAT(resolveAll({cfg("colour = #fff")}).warnings, ElementsAre(HasSubstr("did you mean [Water] color?")));
}

TEST(WaterSettings, AStyleLiesUnderTheLookAndTheWorldWhoeverChoosesIt) {
    const Resolved chosenLast = resolve({{cfg("wave height = 2")}, {cfg("style = Stylized")}});
    EXPECT_EQ(chosenLast.settings.water.waveHeight, 2);
    EXPECT_THAT(originOf(chosenLast, "wave length"), HasSubstr("water/stylised.cfg:"));

    const test::TempFolder folder;
    const auto look = folder.write("toon.cfg", "[Water]\nwave length = 7\nstyle = stylised");
    const IniFile world = parseIni("[Look]\nlook = " + look.string(), "w");
    EXPECT_EQ(waterOf({world}).waveLength, 7);
    EXPECT_EQ(waterOf({world}).waveHeight, 0.25);
    EXPECT_THAT(changedKeys({}, waterOf({world, cfg("style = realistic")})), ElementsAre("wave length"));
}

TEST(WaterIni, RetiredKeysLoadAndDoNothing) {
    std::string lines = "RadarWaterColor = R:1 G:2 B:3\n";
    for (const char* key : {"ShallowColor", "SparkleSize", "SparkleSpread", "EnclosedWaves", "EnclosedWaveScale",
                            "EnclosedSwell", "EnclosedColor", "StochasticSharpness", "StochasticRandom",
                            "StochasticRotation", "FoamReach", "FoamScale", "PlanarFade"}) {
        lines += std::string("ShaderWater") + key + " = 7\n";
    }
    EXPECT_THAT(changedKeys({}, waterOf({ini(lines)})), IsEmpty());
}

TEST(WaterIni, ValuesAreClampedAsInTheGame) {
    const Water low =
        waterOf({ini("ShaderWaterWaveScale 0\nShaderWaterSwellScale -5\nShaderWaterOpenReach 0.5\n"
                     "ShaderWaterEnclosedCalm -1\nShaderWaterShoreFoamSurge -1\nWaterAnimationFps 10")});
    EXPECT_THAT((std::array{low.waveScale, low.waveLength, low.openReach}), testing::Each(foot));
    EXPECT_THAT((std::array{low.enclosedCalm, low.shoreFoamSurge, low.animationFps}), ElementsAre(0, 0, 30));
    const Water high =
        waterOf({ini("ShaderWaterOpenReach 9999\nShaderWaterTexturePattern 2\nWaterAnimationFps 144\n"
                     "ShaderWaterShoreFoamSurge 1\nTransparentWaterMinOpacity 3")});
    EXPECT_THAT(
        (std::array{high.openReach, high.texturePattern, high.animationFps, high.shoreFoamSurge, high.minOpacity}),
        ElementsAre(777.24, 1, 60, 0.9, 1));
    EXPECT_EQ(waterOf({ini("WaterAnimationFps 0")}).animationFps, 0);
}

TEST(WaterIni, DerivedFieldsComeOutTheSameInAnyOrderAndAcrossFiles) {
    std::vector<std::string> lines{"ShaderWaterClarity 2", "ShaderWaterSwellScale 175", "ShaderWaterSwellSpeed 45",
                                   "TransparentWaterDepth 15"};
    do {
        const Water water = waterOf({ini("TransparentWaterDepth 0\n" + lines[0]), ini(lines[1] + '\n' + lines[2]),
                                     cfg("specks = 1"), ini(lines[3])});
        EXPECT_DOUBLE_EQ(water.absorptionDistance, 10 * foot);
        EXPECT_NEAR(water.waveSpeed, 0.501 * 2 * 1.5, 1e-3) << "a quarter of the length runs at half the speed";
    } while (std::ranges::next_permutation(lines).found);
    EXPECT_NEAR(waterOf({ini("ShaderWaterSwellScale 175")}).waveSpeed, 0.501 * 2, 1e-3);
}

TEST(WaterIni, IsALayerWithOrigins) {
    const Resolved resolved = resolve(
        {{ini("ShaderWaterSparkle 1\nShaderWaterReflection 1\nShaderWaterClarity 5", "map.ini")},
         {cfg("specks = 4\nsky reflection = 4\nopacity = 0.4"), ini("ShaderWaterReflection 5\nShaderWaterOpacity 0.5"),
          *parseAssignment("Water/opacity=0.6", {"--set"})}});
    EXPECT_EQ(originOf(resolved, "absorption distance"), "map.ini:4");
    EXPECT_EQ(originOf(resolved, "specks"), "a.cfg:2");
    EXPECT_EQ(originOf(resolved, "sky reflection"), "Water.ini:2");
    EXPECT_EQ(originOf(resolved, "opacity"), "--set");
    EXPECT_THAT(resolved.settings.water.iniFiles,
                ElementsAre(testing::Field(&File::path, "map.ini"), testing::Field(&File::path, "Water.ini")));
}

TEST(WaterIni, IsReadAsModsWriteIt) {
    const Water water = waterOf({parseWaterIni(
        "\xef\xbb\xbf; \xcf\xee\r\nObject Boat\r\n Draw = W3D Tag\r\n  DiffuseColor = x\r\n End\r\nEnd\r\n"
        "watertransparency;c\r\n\tSHADERWATEROPACITY\t0.1\r\nShaderWaterOpacity=.5f;c\r\n"
        " StandingWaterColor = r : 250 G: 70 B :30 A:255\r\nEND\r\n"
        "WaterSet morning\rDiffuseColor R:1 G:1 B:1\rVertex00Color R:9 G:9 B:9\rEnd\r"
        "WaterSet AFTERNOON\nDiffuseColor R:2 G:2 B:2 A:0\nEnd\nWaterSet = Evening\nDiffuseColor R:3 G:3 B:3\nEnd\n"
        "WaterSet NIGHT\nDiffuseColor R:4 G:4 B:4\nEnd",
        "map.ini")});
    EXPECT_EQ(water.opacity, 0.5);
    EXPECT_EQ(water.tint, (Rgba{250, 70, 30}));
    EXPECT_THAT((std::array{water.morningTint, water.afternoonTint, water.eveningTint, water.nightTint}),
                ElementsAre(Rgba{1, 1, 1}, Rgba{2, 2, 2}, Rgba{3, 3, 3}, Rgba{4, 4, 4}));
}

TEST(WaterIni, ABadValueNamesFileLineAndKey) {
    for (const std::string line :
         {"ShaderWaterOpacity = high", "ShaderWaterOpacity", "ShaderWaterClarity = inf", "ShaderWaterClarity = -1",
          "ShaderWaterSwellHeight = 1e9", "IsWater = maybe", "StandingWaterColor = R:256 G:0 B:0",
          "StandingWaterColor = R:1 G:2", "StandingWaterColor = R:1 G:2 B:3.5", "StandingWaterTexture ="}) {
        const Resolved resolved = resolveAll({ini(line)});
        EXPECT_THAT(resolved.errors, ElementsAre(AllOf(HasSubstr("Water.ini:2: "),
                                                       HasSubstr(line.substr(0, line.find(' ')) + " must be"))));
        EXPECT_THAT(changedKeys({}, resolved.settings.water), IsEmpty()) << line;
    }
}

TEST(WaterIni, ABrokenBlockIsAnErrorAndAStrayKeyAWarning) {
    const auto errorIn = [](const char* text) { return errorOf([&] { return parseWaterIni(text, "f"); }); };
    EXPECT_THAT(errorIn("\nWaterTransparency\nIsWater No"), HasSubstr("f:2: WaterTransparency has no End"));
    EXPECT_THAT(errorIn("WaterSet NIGHT\nWaterTransparency\nEnd"), HasSubstr("f:1: WaterSet NIGHT has no End"));
    EXPECT_THAT(errorIn("WaterSet NOON\nEnd"), HasSubstr("f:1: WaterSet must be MORNING"));
    EXPECT_THAT(resolveAll({ini("ShaderWaterOpasity 1")}).warnings,
                ElementsAre(AllOf(HasSubstr("Water.ini:2: "), HasSubstr("did you mean \"ShaderWaterOpacity\"?"))));
    EXPECT_THAT(resolveAll({parseWaterIni("WaterTransparancy\nIsWater No\nEnd", "f")}).warnings,
                ElementsAre("f:2: IsWater counts only in a WaterTransparency block"));
}

TEST(WaterIni, TexturesAreBesideItInAnyCaseAndAMissingOneIsAWarning) {
    const test::TempFolder folder;
    const auto texture = folder.write("mod/Art/twwater01.TGA", "");
    std::vector<std::string> faces;
    for (const char* name : {"n.dds", "e.dds", "s.dds", "w.dds"})
        faces.push_back(folder.write(std::string("mod/") + name, ""));
    const Resolved resolved =
        resolveAll({ini("StandingWaterTexture art\\TWWater01.tga\nSkyboxTextureN N.tga\n"
                        "SkyboxTextureE E.dds\nSkyboxTextureS S.dds\nSkyboxTextureW W.dds\n"
                        "SkyboxTextureT T.dds",
                        folder.path() / "mod/map.ini")});
    const Water& water = resolved.settings.water;
    EXPECT_EQ(water.texture.path, texture);
    EXPECT_EQ((std::vector{water.skyNorth.path, water.skyEast.path, water.skySouth.path, water.skyWest.path}), faces);
    EXPECT_THAT(resolved.warnings, ElementsAre(AllOf(HasSubstr("map.ini:7: [Water] sky top"), HasSubstr("T.dds"))));
    EXPECT_THAT(resolved.errors, IsEmpty());
}

TEST(WaterIni, RealMapsLoad) {
    SKIP_WITHOUT_REAL_DATA();
    for (const auto& [name, depth, tint] : {std::tuple{"cross_country_map.ini", 5, Rgba{66, 71, 45}},
                                            {"lost_coast_zh_map.ini", 5, {66, 71, 45}},
                                            {"rank_black_hell_zh_v1_map.ini", 1, {250, 70, 30}}}) {
        const Resolved resolved = resolveAll({readWaterIni(test::realData("waterini") / name)});
        EXPECT_THAT(resolved.errors, IsEmpty());
        EXPECT_THAT(resolved.warnings, testing::Each(HasSubstr("is not a file")));
        EXPECT_DOUBLE_EQ(resolved.settings.water.shoreFade, depth * foot);
        EXPECT_EQ(resolved.settings.water.tint, tint);
    }
}

/// As French does.
TEST(WaterIniInALocale, ThatPutsSpacesBetweenThousandsColoursAreRead) {
    struct Spaced : std::numpunct<char> {
        [[nodiscard]] char do_thousands_sep() const override { return ' '; }
        [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
    const IniFile file = parseWaterIni("WaterTransparency\nStandingWaterColor = R:20 G:80 B:120\nEnd", "Water.ini");
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Spaced));
    const Resolved resolved = resolve({.user = {file}});
    std::locale::global(before);
    EXPECT_THAT(resolved.errors, testing::IsEmpty());
    EXPECT_EQ(resolved.settings.water.tint, (core::Rgba{20, 80, 120}));
}

}  // namespace
}  // namespace farshore::settings
