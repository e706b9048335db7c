#include "apps/farshore/viewer/viewer.hpp"

#include <imgui.h>

#include "apps/farshore/inputs.hpp"
#include "tests/viewer/fixture.hpp"

namespace farshore::app {
namespace {

enum Channel { Red, Green, Blue };

/// A viewer in this process and off screen, which looks down on the plain.
class Offscreen : public test::InFolder {
protected:
    template <class Condition>
    [[nodiscard]] bool drawsUntil(const Condition& holds) {
        return test::eventually([&] { return viewer.frame() && holds(); });
    }

    void press(SDL_Keycode key) {
        for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
            SDL_Event event{.key = {.type = type, .keysym = {.sym = key}}};
            SDL_PushEvent(&event);
            viewer.frame();
        }
    }

    static void drop(const char* path) {
        SDL_Event event{.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}};
        SDL_PushEvent(&event);
    }

    /// Whether the picture's lower middle is mostly that colour.
    [[nodiscard]] bool shows(Channel channel) {
        const osg::Vec4 color = host.drawPicture(0)->getColor(osg::Vec2(0.5, 0.1));
        return color[channel] > color[(channel + 1) % 3] + color[(channel + 2) % 3];
    }

    Viewer viewer{Arguments({"w.farshore", "--size", "48x32", "--eye", "0,0,60", "--look-at", "0,10,0"},
                            withSettingsOptions({sizeOption, eyeOption, lookAtOption}), {}),
                  Screen::Offscreen};
    Host& host = viewer.world().host();
};

TEST_F(Offscreen, TheOverlayDoesNothingWhileItIsHidden) {
    const auto isAsleep = [&] { return host.window().getSwapCallback() == nullptr; };
    press(SDLK_F3);
    ASSERT_FALSE(isAsleep());
    EXPECT_TRUE(host.camera().getStats()->collectStats("gpu"));
    press(SDLK_F3);
    ASSERT_TRUE(drawsUntil(isAsleep));

    const int overlayFrames = ImGui::GetFrameCount();
    for (int frame = 0; frame < 10; ++frame) viewer.frame();
    EXPECT_EQ(ImGui::GetFrameCount(), overlayFrames);
    EXPECT_TRUE(isAsleep()) << "the callback is the only way from the overlay to GL";
    EXPECT_FALSE(host.camera().getStats()->collectStats("gpu"));
}

TEST_F(Offscreen, TheHostsOwnSettingsFollowTheUsersFile) {
    save("farshore/settings.cfg",
         "[Camera]\nfield of view = 30\nnear clip = 2\nviewing distance = 400\n[Look]\nsky = true\n");
    osg::Vec4d lens;
    ASSERT_TRUE(drawsUntil([&] {
        host.camera().getProjectionMatrixAsPerspective(lens[0], lens[1], lens[2], lens[3]);
        return lens[0] < 59 && host.camera().getClearMask() == GL_DEPTH_BUFFER_BIT;
    }));
    EXPECT_NEAR((lens - osg::Vec4d(30, 1.5, 2, 400)).length(), 0, 1e-6);
    EXPECT_EQ(host.scene().currentSettings().camera.viewingDistance, 400);

    save("farshore/settings.cfg", "[Look]\nsky = false\n");
    EXPECT_TRUE(drawsUntil([&] { return (host.camera().getClearMask() & GL_COLOR_BUFFER_BIT) != 0; }));
}

TEST_F(Offscreen, FullscreenFollowsItsKey) {
    EXPECT_FALSE(host.window().isFullScreen());
    save("farshore/settings.cfg", "[Video]\nfullscreen = true\n");
    ASSERT_TRUE(drawsUntil([&] { return host.settings().video.fullscreen; }));
    EXPECT_TRUE(host.window().isFullScreen());
}

TEST_F(Offscreen, OverlayScaleSizesTheText) {
    press(SDLK_F1);
    const float plain = ImGui::GetFontSize();
    save("farshore/settings.cfg", "[Video]\noverlay scale = 2\n");
    ASSERT_TRUE(drawsUntil([&] { return host.settings().video.overlayScale == 2; }));
    EXPECT_NEAR(ImGui::GetFontSize() / plain, 2, 0.1);
}

TEST_F(Offscreen, FramerateLimitHoldsFramesBack) {
    save("farshore/settings.cfg", "[Video]\nframerate limit = 1\n");
    ASSERT_TRUE(drawsUntil([&] { return host.settings().video.framerateLimit == 1; }));
    const Clock::time_point start = Clock::now();
    for (int frame = 0; frame < 2; ++frame) viewer.frame();
    EXPECT_GE(Clock::now() - start, std::chrono::seconds(1)) << "a least wait, which no slow machine can miss";
}

TEST_F(Offscreen, TheOldWorldShowsUntilTheSavedOneDoesAndTheEyeStays) {
    save("w.farshore", worldFile("#0000ff"));
    ASSERT_TRUE(drawsUntil([&] { return !shows(Green); }));
    EXPECT_TRUE(shows(Blue));
    EXPECT_EQ(host.pose().eye, osg::Vec3d(0, 0, 60));
}

TEST_F(Offscreen, ADroppedWorldOpensAtItsOwnViewAndABadOneChangesNothing) {
    save("bad.farshore", "[World]\nheights = absent.asc\n");
    save("red.farshore", worldFile("#ff0000", "eye = 5 5 80\nlook at = 5 15 0"));
    drop("bad.farshore");
    drop("red.farshore");
    ASSERT_TRUE(drawsUntil([&] { return !shows(Green); }));
    EXPECT_TRUE(shows(Red));
    EXPECT_EQ(host.pose().eye, osg::Vec3d(5, 5, 80));
}

TEST_F(Offscreen, ADroppedFlightIsPlayedAndCanBeRecorded) {
    save("f.csv", "t,x,y,z,look_x,look_y,look_z\n0,0,0,60,0,10,0\n0.3,40,0,60,40,10,0\n");
    press(SDLK_r);
    drop("f.csv");
    ASSERT_TRUE(drawsUntil([&] { return host.pose().eye.x() == 40 && !viewer.world().navigator().played(); }));
    press(SDLK_r);
    press(SDLK_ESCAPE);
    const Flight recorded = readFlight("flight-1.csv", {});
    EXPECT_EQ(recorded.front().pose.eye, osg::Vec3d(0, 0, 60));
    EXPECT_NEAR(recorded.back().pose.eye.x(), 40, 2);
}

TEST_F(Offscreen, QuittingWithUnsavedSettingsTakesTwoPresses) {
    viewer.world().edits().set(*settings::findSetting("Camera", "field of view"), "50");
    press(SDLK_ESCAPE);
    EXPECT_TRUE(viewer.frame());
    press(SDLK_ESCAPE);
    EXPECT_FALSE(viewer.frame());
    EXPECT_EQ(bytesOf("farshore/settings.cfg"), "");
}

}  // namespace
}  // namespace farshore::app
