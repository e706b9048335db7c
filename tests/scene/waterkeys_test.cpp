#include <cctype>
#include <ranges>
#include <set>

#include <fmt/core.h>

#include "components/settings/layers.hpp"
#include "components/settings/waterini.hpp"
#include "components/settings/waterschema.hpp"
#include "tests/scene/waterside.hpp"

namespace farshore::test {
namespace {

using core::Image;

struct View {
    Pose pose;
    double hour = 12;
    std::optional<double> laterBy;  ///< With it, the picture is of what changes in so many seconds.
};

Pose gaze(const osg::Vec3d& eye, double degreesFromNorth, double degreesDown) {
    return {eye, eye + app::direction(osg::DegreesToRadians(degreesFromNorth), -osg::DegreesToRadians(degreesDown))};
}

// A red, striped bed falls 1 in 10 to the east of x = 0. A cliff is far to the south, and so is the sun.
const View beach{above(9, 0, 12)};
const View shallows{above(22, 0, 12)};
const View bay{above(30, 0, 20)};
const View deep{above(400, 0, 20)};
const View high{above(400, -50, 190)};
const View moving{deep.pose, 12, 0.1};
const View nextFrame{deep.pose, 12, 0};
const View sunward{gaze({400, 0, 6}, 180, 38)};
const View besideSun{gaze({400, 0, 6}, 110, 38)};
const View sunBehind{gaze({400, 0, 6}, 0, 38)};
const View cliff{above(200, -249, 3)};
const View worldsEdge{above(512, 0, 20)};
const View underWater{gaze({60, 0, -2}, 270, 20)};
const View post{above(300, 0, 8)};
const View wallsImage{gaze({300, 85, 10}, 0, 65)};
const View wallsShadow{above(300, 120, 10)};
const View shadowsEdge{above(320, 110, 6)};
const View shore{gaze({12, 0, 4}, 200, 30)};

View deepAt(double hour) {
    return {deep.pose, hour};
}

View towards(double degreesFromNorth) {
    return {gaze({400, 0, 6}, degreesFromNorth, 30)};
}

double light(const Image& picture) {
    return meanColor(picture) * osg::Vec3d(1, 1, 1) / 3;
}

double redness(const Image& picture) {
    return meanColor(picture) * osg::Vec3d(1, -0.5, -0.5);
}

double greenness(const Image& picture) {
    return meanColor(picture) * osg::Vec3d(-0.5, 1, -0.5);
}

/// Over the red bed, only foam has much green.
double foam(const Image& picture) {
    return meanColor(picture).y();
}

/// The brightness of the brightest pixels.
double peaks(const Image& picture) {
    std::vector<core::Rgba> sorted = picture.pixels;
    std::ranges::nth_element(sorted, sorted.begin() + 20, std::greater{}, brightness);
    return brightness(sorted[20]);
}

double stepsOver(const Image& picture, int right, int up) {
    const int columns = picture.width - right;
    const int rows = picture.height - up;
    return difference(cropped(picture, 0, 0, columns, rows), cropped(picture, right, up, columns, rows));
}

double changeAcross(const Image& picture) {
    return stepsOver(picture, 3, 0);
}

double changeUpwards(const Image& picture) {
    return stepsOver(picture, 0, 3);
}

/// How much of all change happens within a few pixels, in percent.
double fineness(const Image& picture) {
    return 100 * (stepsOver(picture, 4, 0) + stepsOver(picture, 0, 4)) /
           (stepsOver(picture, 30, 0) + stepsOver(picture, 0, 30));
}

/// The mean over all rows of the largest step between neighbours.
double sharpness(const Image& picture) {
    double sum = 0;
    for (int y = 0; y < picture.height; ++y) {
        double most = 0;
        for (int x = 1; x < picture.width; ++x)
            most = std::max(most, std::abs(brightness(picture.at(x, y)) - brightness(picture.at(x - 1, y))));
        sum += most;
    }
    return sum / picture.height;
}

/// Going from one value to the other raises a measure of the picture.
struct Row {
    std::string key;  ///< With a capital it is of a Water.ini, and after a time of day of that `WaterSet`.
    std::string from;
    std::string to;
    View view = shore;
    double (*measure)(const Image&) = nullptr;  ///< With none, the picture stays the same.
    std::string with;                           ///< `[Water]` lines.
};

const std::string iniRed = "R:200 G:0 B:0";
const std::string iniBlue = "R:0 G:0 B:200";
const std::string iniWhite = "R:255 G:255 B:255";
const std::string pale = "color = #808080\n";
const std::string smooth = "wave strength = 0\nfoam strength = 0\n" + pale;
const std::string swell = smooth + "wave length = 12\n";
const std::string clear =
    "absorption distance = 20\ncaustics = 0\nspecks = 0\nfoam strength = 0\nwave shading = 0\nauto measure = false\n";
const std::string straightBed = clear + "stochastic seabed = false\n";
const std::string mirror = "planar strength = 0.8\nspecks = 0\nwave shading = 0\nwave height = 0\n";
const std::string striped = smooth + "wave height = 0\ntexture = stripes.png\nwave scale = 6\n";
const std::string blueSky =
    "sky reflection = 60\nsky north = blue.png\nsky east = blue.png\nsky south = blue.png\nsky west = blue.png\n"
    "sky top = blue.png\n";
const std::string stylised = "style = stylised\n";
const std::string level = stylised + "wave height = 0\nwave strength = 0\ndirect specular intensity = 0\n";
const std::string even = level + "ripple contrast = 0\n";
const std::string patches = level + "ripple contrast = 1\n";
const std::string waves = even + "wave height = 1\nwave shading = 2\nfoam strength = 0\n";
const std::string stars = even + "sparkle intensity = 1\nsparkle size = 1.2\nsparkle cone half angle radians = 0.4\n";
const std::string glow = stars + "sparkle glow intensity = 4\n";

const std::vector<Row> rows{
    {"ShaderWaterOpacity", "1", "0.4", shallows, redness},
    {"ShaderWaterClarity", "1", "10", shallows, redness},
    {"ShaderWaterDeepColor", iniBlue, iniRed, deep, redness},
    {"ShaderWaterWaveScale", "800", "160", deep, fineness, pale + "zoom compensation = false"},
    {"ShaderWaterWaveStrength", "0.05", "0.4", deep, contrast},
    {"ShaderWaterSpecular", "0", "1", sunward, light},
    {"ShaderWaterSparkle", "0", "2", sunBehind, peaks},
    {"ShaderWaterReflection", "0", "3", towards(0), light},
    {"ShaderWaterSwellHeight", "0", "3", deep, contrast, swell},
    {"ShaderWaterFoamStrength", "0", "1", beach, foam},
    {"ShaderWaterAutoMeasure", "Yes", "No", bay, contrast, pale + "foam strength = 0\nopacity = 1"},
    {"ShaderWaterEnclosedCalm", "1", "0", bay, contrast, pale + "foam strength = 0\nopacity = 1"},
    {"ShaderWaterZoomCompensation", "No", "Yes", high, changeAcross, pale + "wave scale = 3\nwave height = 0"},
    {"TransparentWaterDepth", "3", "30", shallows, redness},
    {"TransparentWaterMinOpacity", "1", "0.4", shallows, redness, "opacity = 0"},
    {"TransparentWaterMinOpacity", "1", "0.4", shallows, redness, "level of detail = 1"},
    {"TransparentWaterMinOpacity", "1", "0.4"},
    {"ShaderWaterTexturePattern", "0", "1", deep, contrast, striped},
    {"ShaderWaterFoamDepth", "0", "6", beach, foam},
    {"ShaderWaterFoamDepth", "6", "30", shallows, foam},
    {"ShaderWaterFoamDepth", "0", "6", cliff, foam, "foam strength = 1"},
    {"ShaderWaterShoreFoamDepth", "1", "5", beach, foam},
    {"ShaderWaterShoreFoamSurge", "0.9", "0", beach, foam, "shore foam depth = 1.5"},
    {"ShaderWaterSpecularSpread", "1", "5", besideSun, light},
    {"ShaderWaterVirtualSun", "No", "Yes", sunBehind, light},
    {"ShaderWaterRefraction", "0", "0.05", shallows, changeUpwards, straightBed},
    {"ShaderWaterWaveShading", "0", "2", deep, contrast, pale},
    {"ShaderWaterOpenReach", "400", "30", bay, contrast, pale + "foam strength = 0\nopacity = 1"},
    {"ShaderWaterStochasticSize", "0", "20", deep, changeAcross, striped + "texture pattern = 1"},
    {"ShaderWaterStochasticSeabed", "No", "Yes", shallows, changeUpwards, clear + smooth + "stochastic size = 5"},
    {"WaterAnimationFps", "30", "60", moving, light, pale + "wave shading = 3"},
    {"WaterAnimationFps", "30", "0", nextFrame, light, pale + "wave shading = 4"},
    {"ShaderWaterSwellScale", "80", "20", deep, fineness, swell},
    {"ShaderWaterSwellSpeed", "0", "30", moving, light, swell},
    {"ShaderWaterClearReflections", "No", "Yes", wallsShadow, light, "sky reflection = 30\nreflection detail = 0"},
    {"ShaderWaterSoftShadows", "Yes", "No", shadowsEdge, sharpness, smooth + "reflection detail = 0"},
    {"ShaderWaterPlanarStrength", "0", "0.8", wallsImage, greenness},
    {"ShaderWaterPlanarDistortion", "0", "0.1", wallsImage, changeUpwards, mirror},

    {"StandingWaterColor", iniWhite, iniRed, deep, redness, pale},
    {"StandingWaterColor", iniWhite, "R:0 G:0 B:0", deepAt(0), light, pale},
    {"StandingWaterTexture", "blue.png", "red.png", deep, redness},
    {"AdditiveBlending", "No", "Yes", shallows, redness, "level of detail = 1\nabsorption distance = 50"},
    {"IsWater", "No", "Yes", deep, changeAcross, pale},
    {"SkyboxTextureN", "blue.png", "red.png", towards(0), redness, blueSky},
    {"SkyboxTextureE", "blue.png", "red.png", towards(90), redness, blueSky},
    {"SkyboxTextureS", "blue.png", "red.png", towards(180), redness, blueSky},
    {"SkyboxTextureW", "blue.png", "red.png", towards(270), redness, blueSky},
    {"SkyboxTextureT", "blue.png", "red.png", deep, redness, blueSky},
    {"MORNING DiffuseColor", iniWhite, iniRed, deepAt(7), redness, pale},
    {"AFTERNOON DiffuseColor", iniWhite, iniRed, deepAt(13), redness, pale},
    {"EVENING DiffuseColor", iniWhite, iniRed, deepAt(18), redness, pale},
    {"NIGHT DiffuseColor", iniWhite, iniRed, deepAt(0), redness, pale},
    {"NIGHT DiffuseColor", iniWhite, iniRed},

    {"ShaderWaterShallowColor", iniBlue, iniRed},
    {"ShaderWaterSparkleSize", "1", "9"},
    {"ShaderWaterSparkleSpread", "0.1", "0.9"},
    {"ShaderWaterEnclosedWaves", "0.1", "0.9"},
    {"ShaderWaterEnclosedWaveScale", "0.1", "0.9"},
    {"ShaderWaterEnclosedSwell", "0.1", "0.9"},
    {"ShaderWaterEnclosedColor", iniBlue, iniRed},
    {"ShaderWaterStochasticSharpness", "1", "9"},
    {"ShaderWaterStochasticRandom", "0", "1"},
    {"ShaderWaterStochasticRotation", "0", "1"},
    {"ShaderWaterFoamReach", "1", "90"},
    {"ShaderWaterFoamScale", "1", "90"},
    {"ShaderWaterPlanarFade", "1", "90"},
    {"RadarWaterColor", iniBlue, iniRed},
    {"AFTERNOON TransparentDiffuseColor", iniBlue, iniRed},
    {"AFTERNOON SkyTexture", "blue.png", "red.png"},
    {"AFTERNOON WaterTexture", "blue.png", "red.png"},
    {"AFTERNOON Vertex00Color", iniBlue, iniRed},
    {"AFTERNOON Vertex10Color", iniBlue, iniRed},
    {"AFTERNOON Vertex01Color", iniBlue, iniRed},
    {"AFTERNOON Vertex11Color", iniBlue, iniRed},
    {"AFTERNOON UScrollPerMS", "0", "0.1"},
    {"AFTERNOON VScrollPerMS", "0", "0.1"},
    {"AFTERNOON SkyTexelsPerUnit", "0.1", "0.9"},
    {"AFTERNOON WaterRepeatCount", "1", "32"},

    {"absorption distance", "0", "3", shallows, redness, stylised},
    {"color", "#0000c8", "#c80000", deep, redness, stylised},
    {"contact foam width", "0", "1.5", post, light, even},
    {"contact foam width", "1.5", "3", post, light, even},
    {"contact shallow width", "0", "4", post, redness, even + "shallow color = #c80000"},
    {"direct specular intensity", "0", "1", sunward, light, stylised},
    {"facet size", "0", "2", deep, contrast, even},
    {"facet size", "8", "1", deep, fineness, even},
    {"facet contrast", "0.07", "0.3", deep, contrast, even + "facet size = 2"},
    {"facet contrast", "0.07", "0.3", deep, nullptr, even},
    {"foam color", "#0000c8", "#c80000", beach, redness, stylised},
    {"foam depth", "0", "1", beach, light, stylised},
    {"horizon color", "none", "#c80000", towards(0), redness, stylised},
    {"horizon color", "none", "#c80000", deep, nullptr, stylised},
    {"infinite", "true", "false", worldsEdge, redness, stylised},
    {"ripple size", "12", "2", deep, fineness, patches},
    {"ripple speed", "0", "10", moving, light, patches},
    {"shallow color", "#0000c8", "#c80000", beach, redness, stylised},
    {"shallow depth", "1.4", "6", shallows, light, stylised},
    {"shallow edge softness", "1", "0.3", beach, light, stylised},
    {"shallow edge softness", "1", "0", shallows, sharpness, even + "shallow depth = 2"},
    {"sparkle intensity", "0", "1", sunward, peaks, stars},
    {"sparkle intensity", "0", "1", sunBehind, nullptr, stars},
    {"sparkle size", "3", "0.6", sunward, fineness, stars + "sky reflection = 0"},
    {"sparkle spread radians", "0.05", "0.7", besideSun, peaks, stars},
    {"sparkle cone half angle radians", "0.05", "0.8", sunward, light, stars},
    {"sparkle glow intensity", "0", "4", sunward, light, stars},
    {"sparkle glow color", "#0000ff", "#ff0000", sunward, redness, glow},
    {"sparkle glow scale", "1", "2", sunward, light, glow},
    {"sparkle glow scale", "2", "3", sunward, light, glow},
    {"sparkle glow scale", "1", "3", sunward, nullptr, stars},
    {"wave direction radians", "1.5708", "0", deep, changeUpwards, waves},
    {"wave height", "0.1", "1", deep, contrast, waves},
    {"wave length", "24", "6", deep, fineness, waves},
    {"wave speed", "0", "1", moving, light, waves},

    {"style", "realistic", "stylised", deep, light},
    {"level of detail", "1", "2", deep, changeAcross, "sky reflection = 30\nwave strength = 0.5"},
    {"level of detail", "2", "3", wallsImage, greenness},
    {"underwater visibility", "5", "100", underWater, redness},
    {"caustics", "0", "2", shallows, changeUpwards, straightBed + smooth},
    {"ripple contrast", "0", "0.5", deep, contrast, level},
    {"reflection detail", "1", "2", wallsImage, greenness},
    {"rtt size", "16", "512", wallsImage, sharpness, mirror + "planar distortion = 0"},
    {"refraction", "false", "true", shallows, changeUpwards, straightBed},
    {"foam line depth", "0", "0.3", beach, light, stylised},
};

Image changeBetween(Image a, const Image& b) {
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const auto step =
            static_cast<std::uint8_t>(std::ceil(std::abs(brightness(a.pixels[i]) - brightness(b.pixels[i]))));
        a.pixels[i] = {step, step, step};
    }
    return a;
}

struct WaterKeys : Waterside {
    WaterKeys() {
        writeImage("red.png", {4, 4, red});
        writeImage("blue.png", {4, 4, blue});
        writeImage("stripes.png", halves({60, 60, 60}, {200, 200, 200}));
    }

    void buildCoast() {
        makeBeach(0.1);
        world.height = [beach = world.height](double x, double y) { return y < -250 ? 2 : beach(x, y); };
        world.facts.area = core::Rect().grown(512);
        world.facts.hasContactFoam = true;
        world.setLayers({{halves(red, {90, 0, 0})}}, 2);
        addBlock({0, 0, 0}, {300, 0, -10}, {0.5, 0.5, 11});
        world.objects.back().contactFoam = true;
        for (int i = 0; i < 10; ++i) addBlock(i % 2 == 0 ? green : grey, {282.0 + 4 * i, 100, 10}, {2, 1, 30});

        settings.look.sky = true;
        settings.look.cloudCover = 0;
        settings.look.sunAzimuth = 180;
        settings.look.windDirection = 0;
        settings.shadows = {.terrainShadows = false,
                            .contactShadows = false,
                            .numberOfShadowMaps = 1,
                            .shadowMapResolution = 512,
                            .maximumShadowMapDistance = 16};
    }

    [[nodiscard]] settings::Settings settingsFor(const Row& row, const std::string& value) const {
        std::vector<settings::IniFile> layers;
        for (const auto line : std::views::split(row.with, '\n'))
            layers.push_back(
                settings::parseIni("[Water]\n" + std::string(std::string_view(line)), folder.path() / "with.cfg"));
        if (std::islower(row.key.front()) != 0) {
            layers.push_back(settings::parseIni(fmt::format("[Water]\n{} = {}", row.key, value), "row.cfg"));
        } else {
            std::string key = row.key;
            std::ranges::replace(key, ' ', '\n');
            const char* block = key == row.key ? "WaterTransparency\n" : "WaterSet ";
            const std::string text = fmt::format("{}{} = {}\nEnd\n", block, key, value);
            layers.push_back(settings::parseWaterIni(text, folder.path() / "Water.ini"));
        }
        settings::Resolved resolved = settings::resolve({.user = layers});
        EXPECT_EQ(resolved.errors, std::vector<std::string>{});
        EXPECT_EQ(resolved.warnings, std::vector<std::string>{});
        resolved.settings.water.iniFiles.clear();
        return resolved.settings;
    }

    Image pictureFor(const Row& row, const std::string& value) {
        scene->setWaterOptions(settingsFor(row, value).water);
        scene->setHour(row.view.hour);
        aim(row.view.pose);
        seconds = 5;
        const Image picture = settle();
        if (!row.view.laterBy) return picture;
        seconds += *row.view.laterBy;
        return changeBetween(picture, frame());
    }
};

TEST_F(WaterKeys, EachChangesThePictureAsDocumented) {
    buildCoast();
    open();
    for (const Row& row : rows) {
        SCOPED_TRACE(fmt::format("{} from {} to {}", row.key, row.from, row.to));
        const Image before = pictureFor(row, row.from);
        const Image after = pictureFor(row, row.to);
        if (row.measure == nullptr) {
            EXPECT_EQ(difference(before, after), 0);
        } else {
            EXPECT_GT(row.measure(after), row.measure(before) + 0.5);
        }
    }
}

TEST_F(WaterKeys, EverySettingHasARow) {
    std::set<std::string_view> covered;
    for (const Row& row : rows) {
        if (row.measure == nullptr) continue;
        covered.insert(row.key);
        if (std::islower(row.key.front()) != 0) continue;
        const settings::Settings before = settingsFor(row, row.from);
        const settings::Settings after = settingsFor(row, row.to);
        for (const settings::Setting& setting : settings::waterSchema()) {
            if (setting.value(before) != setting.value(after)) covered.insert(setting.key);
        }
    }
    for (const settings::Setting& setting : settings::waterSchema())
        EXPECT_TRUE(covered.contains(setting.key)) << setting.key;
}

}  // namespace
}  // namespace farshore::test
