#include <gmock/gmock.h>

#include "components/settings/layers.hpp"
#include "tests/support/files.hpp"

namespace farshore::settings {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Looks : testing::Test {
    Resolved withWorld(const std::string& text, const std::string& user = "") const {
        return resolve({{readIni(folder.write("world/w.farshore", text))}, {parseIni(user, "settings.cfg")}});
    }

    test::TempFolder folder;
};

TEST_F(Looks, TheDefaultIsModernAtHighQualityAndEveryPairResolves) {
    const Settings plain = resolve({}).settings;
    EXPECT_EQ(plain.look.look.path, "modern");
    EXPECT_EQ(plain.look.quality, Quality::High);
    for (const std::string look : {"Exact", "modern"}) {
        for (const std::string quality : {"low", "medium", "high", "ULTRA"}) {
            const Resolved resolved = withWorld("[Look]\nlook = " + look, "[Look]\nquality = " + quality);
            EXPECT_THAT(resolved.errors, IsEmpty());
            EXPECT_THAT(resolved.warnings, IsEmpty());
            EXPECT_EQ(resolved.settings.shadows.enableShadows, look == "modern" && quality != "low");
        }
    }
}

TEST_F(Looks, AFileLiesOverTheLookThatItNamesAndUnderThePlayer) {
    folder.write("world/moods/dusty.cfg", "[Look]\nlook = exact\nsun color = #f80\nsaturation = 0.5\nskybox = sky.png");
    const std::filesystem::path sky = folder.write("world/moods/sky.png", "");
    const Resolved resolved = withWorld("[Look]\nlook = moods\\dusty.cfg", "[Look]\nsaturation = 2");
    EXPECT_THAT(resolved.errors, IsEmpty());
    EXPECT_THAT(resolved.warnings, IsEmpty());
    EXPECT_EQ(resolved.settings.look.lighting, Lighting::Clamped);
    EXPECT_EQ(resolved.settings.look.sunColor, (core::Rgba{255, 136, 0}));
    EXPECT_EQ(resolved.settings.look.saturation, 2);
    EXPECT_EQ(resolved.settings.look.skybox.path, sky);
}

TEST_F(Looks, AFaultIsNamedWithBothFiles) {
    const auto errorsIn = [&](const std::string& text) {
        folder.write("world/mood.cfg", text);
        return withWorld("[Look]\nlook = mood.cfg").errors;
    };
    EXPECT_THAT(withWorld("[Look]\nlook = modren").errors,
                ElementsAre(AllOf(HasSubstr("w.farshore:2: "), HasSubstr("modren: cannot be read"))));
    EXPECT_THAT(errorsIn("[Look]\nsun colour = #fff"),
                ElementsAre(AllOf(HasSubstr("w.farshore:2: "), HasSubstr("mood.cfg:2: "), HasSubstr("sun color?"))));
    EXPECT_THAT(errorsIn("[Paging]\nworkers = 1"), ElementsAre(HasSubstr("is no part of a look")));
    EXPECT_THAT(errorsIn("[Look]\nlook = mood.cfg"), ElementsAre(HasSubstr("must be exact or modern in a look file")));
    EXPECT_THAT(errorsIn("[Look]\nsun color = red"), ElementsAre(HasSubstr("mood.cfg:2: [Look] sun color must be")));
}

TEST_F(Looks, AFileIsFoundInAnyLetterCase) {
    folder.write("world/Looks/Autumn.cfg", "[Look]\nsun elevation = 20");
    const Resolved resolved = withWorld("[Look]\nlook = looks\\AUTUMN.CFG");
    EXPECT_THAT(resolved.errors, IsEmpty());
    EXPECT_EQ(resolved.settings.look.sunElevation, 20);
}

TEST_F(Looks, AMissingShaderIsAWarningAndNoneTakesOneAway) {
    const std::string world = "[Look]\nterrain shader = ground.glsl";
    EXPECT_THAT(withWorld(world).warnings, ElementsAre(AllOf(HasSubstr("w.farshore:2: "), HasSubstr("ground.glsl"))));
    EXPECT_EQ(withWorld(world, "[Look]\nterrain shader = None").settings.look.terrainShader.path, "");
}

}  // namespace
}  // namespace farshore::settings
