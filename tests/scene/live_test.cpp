#include <latch>
#include <ranges>
#include <thread>

#include <fmt/core.h>

#include "components/settings/schema.hpp"
#include "tests/scene/waterside.hpp"

namespace farshore::test {
namespace {

/// Hills, blocks, grass, a lamp and a sea under a sky.
struct LiveSettings : Waterside {
    LiveSettings() {
        world = hills();
        world.facts.seaLevel = 25;
        world.facts.hasGroundcover = true;
        const world::ModelId tuft = world.addModel({box({blue}, {0, 0, 2}, {2, 2, 2})});
        for (const double x : {20, 40, 60})
            world.groundcover.push_back({.model = tuft, .position = {x, -190, world.height(x, -190)}, .sway = 1});
    }

    ~LiveSettings() override {  // Before the files that it watches.
        root->removeChild(scene);
        scene = nullptr;
    }

    void start() {
        open();
        aim(overHills);
        scene->setClockSpeed(0);
        scene->setLamp(1, {.position = {40, -150, 60}, .radius = 90});
    }

    /// Draws until the change has come through by itself.
    core::Image follow() {
        core::Image picture = frame();
        for (; scene->isChanging() || !scene->drawn(camera()).ready; picture = frame())
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        return picture;
    }

    /// A value for a file that differs from the present one.
    std::string another(const settings::Setting& setting) {
        const std::string present = setting.text(settings);
        const auto candidates = [&]<class Type>(Type* member) -> std::vector<std::string> {
            if constexpr (std::is_same_v<Type, bool>) {
                return {"true", "false"};
            } else if constexpr (std::is_arithmetic_v<Type>) {
                const auto numbers =
                    std::to_array<Type>({static_cast<Type>(*member / 2), 2, 1, 0, static_cast<Type>(*member * 2)});
                return {std::from_range,
                        numbers | std::views::transform([](Type one) { return fmt::format("{}", one); })};
            } else if constexpr (std::is_enum_v<Type>) {
                return {std::from_range,
                        choices(*member) | std::views::transform([](auto one) { return std::string(one); })};
            } else if constexpr (std::is_same_v<Type, settings::File>) {
                return {fileFor(setting.key)};
            } else {
                return {"exact", "#c04080", "0.5"};
            }
        };
        for (const std::string& value : std::visit(candidates, setting.member(settings))) {
            settings::Settings changed = settings;
            if (errorOf([&] { setting.assign(changed, {.value = value}); }) != "no error") continue;
            if (setting.text(changed) != present) return value;
        }
        throw std::logic_error("no other value for " + setting.name());
    }

    std::string fileFor(std::string_view key) const {
        if (!key.ends_with("shader")) {
            writeImage("picture.png", core::resized(halves(red, blue), 64, 32));
            return folder.path() / "picture.png";
        }
        const std::string_view slot = key.substr(0, key.find(' '));
        return folder.write(fmt::format("{}.glsl", slot),
                            fmt::format("vec3 {}Color({} given) {{ return vec3(1, 0, 0); }}", slot,
                                        slot == "water" ? "Water" : "Surface"));
    }

    /// For the keys of one section, or with none named, of all that have no test of their own.
    void expectEachEndsAsIfStartedWith(std::string_view section, const std::string& more = "") {
        const std::string base = common + more;
        settings = settingsOf(base);
        start();
        const core::Image first = settle();
        const osg::ref_ptr live = scene;
        int changedPictures = 0;
        int tried = 0;
        for (const settings::Setting& setting : settings::schema()) {
            const bool hasOwnTest =
                setting.section == "Water" || setting.section == "Look" || setting.section == "Shadows";
            if (section != (hasOwnTest ? setting.section : "")) continue;
            settings = settingsOf(base);
            const std::string line = fmt::format("\n[{}]\n{} = {}", setting.section, setting.key, another(setting));
            settings = settingsOf(base + line);
            start();
            const core::Image started = settle();

            root->replaceChild(scene, live);
            scene = live;
            scene->setSettings(settings);
            EXPECT_EQ(difference(follow(), started), 0) << line;
            changedPictures += difference(started, first) > 0 ? 1 : 0;
            ++tried;
        }
        EXPECT_GT(4 * changedPictures, tried) << "too few of them show in this view";
    }

    const std::string common =
        "[Look]\nquality = low\nsky = true\nhaze distance = 3000\n[Camera]\nviewing distance = 400\n"
        "[Groundcover]\nenabled = true\nrendering distance = 200\n"
        "[Shadows]\nshadow map resolution = 128\nterrain shadow resolution = 64\n";
};

TEST_F(LiveSettings, EachKeyOfTheWaterEndsInThePictureOfStartingWithIt) {
    expectEachEndsAsIfStartedWith("Water", "[Water]\nlevel of detail = 3");
}

TEST_F(LiveSettings, EachKeyOfTheLookEndsInThePictureOfStartingWithIt) {
    expectEachEndsAsIfStartedWith("Look");
}

TEST_F(LiveSettings, EachKeyOfTheShadowsEndsInThePictureOfStartingWithIt) {
    world.facts.seaLevel.reset();
    expectEachEndsAsIfStartedWith("Shadows", "enable shadows = true");
}

TEST_F(LiveSettings, EachOtherKeyEndsInThePictureOfStartingWithIt) {
    expectEachEndsAsIfStartedWith("");
}

struct Change : Stage {
    /// With what a short move would show.
    core::Image buildAll() {
        do {
            waitForWorkers();
            frame();
        } while (scene->paging().building + scene->paging().uploading > 0);
        return frame();
    }
};

TEST_F(Change, OfTheLookShowsInTheNextFrameAndBuildsNothing) {
    world = hills();
    show(overHills);
    const core::Image before = buildAll();
    const std::size_t builds = scene->paging().builds;

    settings.look.exposure = 0.3;
    scene->setSettings(settings);
    EXPECT_FALSE(scene->isChanging());
    const core::Image after = frame();
    EXPECT_EQ(scene->paging().builds, builds);
    EXPECT_GT(difference(after, before), 10);
    EXPECT_EQ(difference(after, show(overHills)), 0);
}

TEST_F(Change, KeepsTheOldPictureUpUntilTheNewOneIsWhole) {
    world = hills();
    const core::Image old = show(overHills);
    std::latch reading(1);
    world.setLayers({plainLayer(red), plainLayer(red)});
    world.beforeRead = [&](const core::Grid&) { reading.wait(); };
    scene->setSource(std::make_shared<World>(world), settings);
    for (int i = 0; i < 5; ++i) EXPECT_EQ(difference(frame(), old), 0);
    EXPECT_TRUE(scene->isChanging());
    EXPECT_GT(scene->paging().compositeMaps, 0U);

    reading.count_down();
    core::Image picture = frame();
    for (; scene->isChanging(); picture = frame()) ASSERT_EQ(difference(picture, old), 0);
    EXPECT_GT(count(picture, Hue::Red), pixels / 4);
    EXPECT_EQ(difference(picture, show(overHills)), 0);
    buildAll();
    EXPECT_EQ(scene->paging().compositeMaps, 0U);
}

TEST_F(Change, ThatIsTakenBackCostsNothingAndKeepsEditsMadeMeanwhile) {
    world.addModel({box({red}, {0, 0, 5}, {20, 20, 5})});
    world.place({});
    show(above(0, 0, 100));
    settings::Settings finer = settings;
    finer.terrain.lodFactor = 2;
    scene->setSettings(finer);
    EXPECT_TRUE(scene->isChanging());
    scene->remove(world.objects.front().id);
    EXPECT_EQ(count(frame(), Hue::Red), 0);

    scene->setSettings(settings);
    EXPECT_EQ(scene->currentSettings().terrain.lodFactor, 1);
    EXPECT_FALSE(scene->isChanging());
    scene->setSettings(finer);
    EXPECT_EQ(count(settle(), Hue::Red), 0);
}

}  // namespace
}  // namespace farshore::test
