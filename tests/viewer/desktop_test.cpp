#include "tests/viewer/desktop.hpp"

#include <osgDB/ReadFile>

#include "tests/viewer/fixture.hpp"

namespace farshore::test {
namespace {

using testing::HasSubstr;

constexpr int allPixels = Desktop::width * Desktop::height;
const std::string playersFile =
    "# Mine\r\n[GUI]\r\nfont size = 18\r\n\r\n[Terrain]\r\nlod factor = 0.5  # slow laptop\r\n"
    "[Video]\r\nframerate limit = 30\r\n";

bool isGreen(core::Rgba pixel) {
    return pixel.g > 2 * pixel.r && pixel.g > 2 * pixel.b && pixel.g > 60;
}

bool isPale(core::Rgba pixel) {
    return std::min({pixel.r, pixel.g, pixel.b}) > 100;
}

/// The stripe of an error's banner.
bool isAlarm(core::Rgba pixel) {
    return pixel.r > 200 && pixel.g < 120;
}

/// The real program under Xvfb, with real key and mouse events. It fills the screen, and looks down on the plain.
class OnDesktop : public InFolder {
protected:
    void SetUp() override {
        save("s.cfg", playersFile);
        viewer.emplace(desktop.showing(
            fmt::format("'{}' view w.farshore --settings s.cfg --size {}x{} --eye 0,0,60 --look-at 0,1,0 "
                        "--set 'Video/overlay scale=0.5' >out.txt 2>err.txt",
                        FARSHORE_COMMAND, Desktop::width, Desktop::height)));
        // Before that, SDL makes and drops windows, and a search that meets one fails.
        ASSERT_TRUE(says("F1 shows all the keys")) << bytesOf("err.txt");
        ASSERT_TRUE(desktop.xdotool("search --sync --name flying windowfocus --sync"));
    }

    [[nodiscard]] static bool showsOnlyThePlain() {
        return eventually([] { return Desktop::count(isGreen) == allPixels; });
    }
    [[nodiscard]] static bool showsAPanel() {
        return eventually([] { return Desktop::count(isGreen) < allPixels * 0.85; });
    }
    [[nodiscard]] bool says(std::string_view text) const {
        return eventually([&] { return bytesOf("err.txt").contains(text); });
    }

    /// As `shot` takes it.
    std::string pose() {
        const std::size_t before = bytesOf("out.txt").size();
        desktop.xdotool("key p");
        EXPECT_TRUE(eventually([&] { return bytesOf("out.txt").size() > before; }));
        return bytesOf("out.txt").substr(before);
    }

    void quit() {
        desktop.xdotool("key Escape");
        ASSERT_TRUE(eventually([&] { return viewer->status().has_value(); })) << bytesOf("err.txt");
        EXPECT_EQ(viewer->status(), 0) << bytesOf("err.txt");
    }

    Desktop desktop;
    std::optional<Process> viewer;
};

TEST_F(OnDesktop, APlayerTogglesEachPanelAndSavesOneLine) {
    ASSERT_TRUE(showsOnlyThePlain());
    for (const std::string key : {"F1", "F2", "F3", "F4", "F5"}) {
        desktop.xdotool("key " + key);
        ASSERT_TRUE(showsAPanel()) << key;
        desktop.xdotool("key " + key);
        ASSERT_TRUE(showsOnlyThePlain()) << key;
    }
    desktop.xdotool("key F2");
    ASSERT_TRUE(showsAPanel());
    desktop.xdotool("mousemove 50 29 click 1 type 'terrain lod factor'");  // The search.
    desktop.xdotool("mousemove 155 59 click 1 type 0.75");                 // The value of what it finds.
    desktop.xdotool("key Return mousemove 30 163 click 1");                // Save.
    ASSERT_TRUE(says("Saved s.cfg")) << bytesOf("err.txt");
    EXPECT_THAT(pose(), HasSubstr("--eye 0.00,0.00,60.00")) << "typing a, d and e moves nothing";
    quit();

    std::string expected = playersFile;
    EXPECT_EQ(bytesOf("s.cfg"), expected.replace(expected.find("0.5"), 3, "0.75"));
}

TEST_F(OnDesktop, APlayerWalksTurnsMovesAndTakesAScreenshot) {
    desktop.xdotool("key f search --sync --name walking");
    const std::string start = pose();
    EXPECT_THAT(start, HasSubstr("--eye 0.00,0.00,11.70"));
    EXPECT_TRUE(eventually([&] {
        desktop.xdotool("mousemove 150 100 mousedown 1 mousemove_relative 20 0 mousemove_relative 20 0 mouseup 1");
        return pose() != start;
    }));
    desktop.xdotool("keydown w");
    EXPECT_TRUE(eventually([&] { return !pose().contains("--eye 0.00,0.00,"); }));
    desktop.xdotool("keyup w key F1 search --name walking windowsize --sync 160 100");
    EXPECT_TRUE(eventually([] { return Desktop::count(isGreen) < 160 * 100; }));
    desktop.xdotool("key F12");
    quit();

    const osg::ref_ptr picture = osgDB::readRefImageFile("farshore-1.png");
    ASSERT_TRUE(picture);
    EXPECT_EQ(picture->s(), 160);
    const osg::Vec4 middle = picture->getColor(osg::Vec2(0.5, 0.5));
    EXPECT_GT(middle.g(), 2 * middle.b()) << "the panel is left out";
}

TEST_F(OnDesktop, AClickedObjectIsExplainedAndADigitChoosesADebugView) {
    save("rock.csv", "model,x,y,scale\nrock.obj,0,0,1\n");
    save("rock.obj", "v -4 1 4\nv 4 1 4\nv 4 1 -4\nv -4 1 -4\nf 1 2 3 4\n");
    ASSERT_TRUE(showsOnlyThePlain());
    save("w.farshore", worldFile("#00ff00", "[Objects rock]\nplacements = rock.csv"));
    ASSERT_TRUE(eventually([] { return Desktop::count(isPale) > 200; }));
    desktop.xdotool("mousemove 165 85 click 1");
    EXPECT_TRUE(showsAPanel());
    desktop.xdotool("key 4");  // The ground is orange or blue.
    EXPECT_TRUE(eventually([] { return Desktop::count(isGreen) < allPixels / 10; }));
    quit();
}

TEST_F(OnDesktop, SavesShowAtOnceAndAnErrorShowsUntilItIsMended) {
    save("s.cfg", "[Video]\nresolution x = 160\nresolution y = 100\n[Terrain]\nlod factor = lots\n");
    ASSERT_TRUE(says("error: s.cfg:5: [Terrain] lod factor"));
    ASSERT_TRUE(eventually([] { return Desktop::count(isAlarm) > 0; }));
    EXPECT_TRUE(eventually([] { return Desktop::count(isGreen) > 2 * 160 * 100; })) << "the window keeps its size";

    save("s.cfg", "[Video]\nresolution x = 160\nresolution y = 100\n");
    EXPECT_TRUE(eventually([] { return Desktop::count(isGreen) == 160 * 100 && Desktop::count(isAlarm) == 0; }));
    quit();
}

}  // namespace
}  // namespace farshore::test
