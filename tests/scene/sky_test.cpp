#include <osgDB/WriteFile>

#include "components/look/day.hpp"
#include "tests/scene/stage.hpp"
#include "tests/support/files.hpp"

namespace farshore::test {
namespace {

struct Sky : Stage {
    Sky() {
        settings.camera.viewingDistance = 300;
        settings.look.sky = true;
        settings.look.cloudCover = 0;
    }

    core::Image towards(const osg::Vec3d& direction, double hour = 12, double fieldOfView = 60) {
        open();
        scene->setHour(hour);
        aim({eye, eye + direction});
        camera().setProjectionMatrixAsPerspective(fieldOfView, static_cast<double>(width) / height, 1, 1000);
        return settle();
    }
    core::Rgba colorTowards(const osg::Vec3d& direction, double hour = 12) {
        return towards(direction, hour).at(width / 2, height / 2);
    }

    std::string writeImage(core::Image picture) const {
        const osg::ref_ptr image = new osg::Image;
        image->setImage(picture.width, picture.height, 1, GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, &picture.pixels[0].r,
                        osg::Image::NO_DELETE);
        std::string path = folder.path() / "sky.png";
        EXPECT_TRUE(osgDB::writeImageFile(*image, path));
        return path;
    }

    const osg::Vec3d eye{0, 0, 50};
    TempFolder folder;
};

int brighterThan(const core::Image& picture, double least) {
    return static_cast<int>(std::ranges::count_if(picture.pixels, [&](auto one) { return brightness(one) > least; }));
}

TEST_F(Sky, ItRunsFromTheHorizonsColourToTheZenithsAndIsBrighterNearTheSun) {
    EXPECT_GT(brightness(colorTowards({-0.3, -0.8, 0.5})), brightness(colorTowards({0.3, 0.8, 0.5})) + 5);
    settings.look.zenithColor = blue;
    settings.look.horizonColor = red;
    EXPECT_EQ(hueOf(colorTowards({0.86, 0.5, 0.002})), Hue::Red);
    EXPECT_EQ(hueOf(colorTowards({0.2, 0.2, 1})), Hue::Blue);
}

TEST_F(Sky, TheSunIsAddedSmoothlyAndKeepsItsColour) {
    settings = settingsOf(
        "[Look]\nlook = exact\nsky = true\ncloud cover = 0\nsun color = #000000\n"
        "zenith color = #8080c0\nhorizon color = #8080c0");
    const osg::Vec3d sun(-0.6755, -0.4059, 0.6157);
    EXPECT_EQ(colorTowards(sun).r, 128);
    settings.look.sunColor = {255, 128, 0};
    const core::Rgba disc = towards(sun, 12, 5).at(width / 2, height / 2);
    EXPECT_EQ(disc.r, 255);
    EXPECT_NEAR(disc.g, 128 + 127 / 2.0, 10) << "plain adding gives 255";
    EXPECT_EQ(disc.b, 192);
}

TEST_F(Sky, ALowSunWarmsItsSideOfTheSky) {
    const core::Rgba west = colorTowards({-1, 0.4, 0.05}, 18.3);
    const core::Rgba east = colorTowards({1, -0.4, 0.05}, 18.3);
    EXPECT_GT(west.r, west.b + 40);
    EXPECT_GT(west.r, east.r + 30);
}

TEST_F(Sky, TheMoonIsARoughSphereLitFromOneSide) {
    const core::Image moon = towards(look::TimeOfDay(settings.look, 0).towardsMoon, 0, 3);
    EXPECT_GT(meanColor(cropped(moon, 90, 45, 30, 30)).y(), meanColor(cropped(moon, 30, 45, 15, 30)).y() + 50);
    EXPECT_GT(difference(cropped(moon, 50, 40, 20, 40), cropped(moon, 50, 42, 20, 40)), 4);
}

TEST_F(Sky, StarsShowAtNightAndTurnWithIt) {
    const osg::Vec3d away(1, 1, 2);
    const core::Image midnight = towards(away, 0, 20);
    EXPECT_LT(meanColor(midnight).length(), 90);
    EXPECT_GT(brighterThan(midnight, 70), 4);
    EXPECT_LT(brighterThan(midnight, 70), pixels / 20);
    const core::Image later = towards(away, 0.2, 20);
    int stillThere = 0;
    for (int i = 0; i < pixels; ++i)
        stillThere += brightness(midnight.pixels[i]) > 70 && brightness(later.pixels[i]) > 70;
    EXPECT_LT(stillThere, brighterThan(midnight, 70) / 2);
}

TEST_F(Sky, CloudCoverRunsFromClearToOvercastAndCloudsDrift) {
    const auto cloudyShare = [&](double cover) {
        settings.look.cloudCover = cover;
        const core::Image picture = towards({1, 1, 3}, 12, 80);
        return static_cast<double>(std::ranges::count_if(picture.pixels, [](auto one) { return one.b < one.r + 50; })) /
               pixels;
    };
    EXPECT_EQ(cloudyShare(0), 0);
    EXPECT_GT(cloudyShare(1), 0.99);
    EXPECT_NEAR(cloudyShare(0.5), 0.5, 0.35);
    const core::Image before = frame();
    seconds = 60;
    EXPECT_GT(difference(frame(), before), 5);
}

TEST_F(Sky, AnOvercastOneIsGreyDownToTheHorizon) {
    const auto blueness = [&](double cover) {
        settings.look.cloudCover = cover;
        const core::Rgba low = colorTowards({1, 1, 0.08});
        return low.b - low.r;
    };
    EXPECT_LT(blueness(1), blueness(0) / 2);
}

TEST_F(Sky, UnderAFixedSunItIsAsBrightAtSixAsAtNoon) {
    settings.look.movingSun = false;
    EXPECT_NEAR(brightness(colorTowards({1, 1, 1}, 6)), brightness(colorTowards({1, 1, 1}, 12)), 1);
}

TEST_F(Sky, TheWorldHasNoEdgeUnderEitherLook) {
    for (const char* look : {"exact", "modern"}) {
        settings = settingsOf(std::string("[Fog]\nuse distant fog = false\n[Look]\nquality = low\nsky = true\n"
                                          "cloud cover = 0\nlook = ") +
                              look);
        settings.camera.viewingDistance = 160;
        const core::Image picture = towards({0, 1, -0.5});
        double steepest = 0;
        for (int row = 1; row < height; ++row) {
            steepest =
                std::max(steepest, difference(cropped(picture, 0, row, 2, 1), cropped(picture, 0, row - 1, 2, 1)));
        }
        EXPECT_EQ(hueOf(picture.at(width / 2, 0)), Hue::Green) << look;
        EXPECT_LT(steepest, 30) << look;
    }
}

TEST_F(Sky, MistLiesLowAndPeaksStandOutOfIt) {
    world = loneHill();
    settings.camera.viewingDistance = 2000;
    const Pose pose{{0, -400, 110}, {0, 0, 40}};
    show(pose);
    const core::Rgba peak = colorAt({0, -12, 88});
    settings.look.mistDistance = 20;
    settings.look.mistHeight = 10;
    show(pose);
    EXPECT_NEAR(colorAt({0, -12, 88}).b, peak.b, 15);
    EXPECT_GT(colorAt({0, -110, 0}).b, 180);
}

TEST_F(Sky, ASkyboxIsACrossOrAPanorama) {
    settings.look.lighting = settings::Lighting::Clamped;
    core::Image cross(64, 48, {0, 0, 0});
    const auto paint = [&](int column, int row, core::Rgba color) {
        for (int i = 0; i < 256; ++i) cross.at(16 * column + i % 16, 16 * row + i / 16) = color;
    };
    paint(0, 1, red);
    paint(1, 1, green);
    paint(2, 1, blue);
    paint(3, 1, grey);
    paint(1, 2, white);
    settings.look.skybox.path = writeImage(cross);
    EXPECT_EQ(colorTowards({-1, 0, 0.3}), red);
    EXPECT_EQ(colorTowards({0, 1, 0.3}), green);
    EXPECT_EQ(colorTowards({1, 0, 0.3}), blue);
    EXPECT_EQ(colorTowards({0, -1, 0.3}), grey);
    EXPECT_EQ(colorTowards({0, 0.1, 1}), white);

    settings.look.skybox.path = writeImage(core::resized(halves(red, blue), 64, 32));
    EXPECT_EQ(colorTowards({-1, 0, 0.3}), red);
    EXPECT_EQ(colorTowards({1, 0, 0.3}), blue);
}

TEST_F(Sky, ASkyboxOfAnotherShapeIsOneWarningAndTheSkyShows) {
    const core::Image plain = towards({0, 1, 1});
    Warnings warnings;
    options.log = warnings.log;
    settings.look.skybox.path = writeImage(halves(red, blue));
    EXPECT_EQ(difference(towards({0, 1, 1}), plain), 0);
    ASSERT_EQ(warnings.lines.size(), 1U);
    EXPECT_NE(warnings.lines[0].find("sky.png: is 32 x 32 pixels"), std::string::npos);
}

}  // namespace
}  // namespace farshore::test
