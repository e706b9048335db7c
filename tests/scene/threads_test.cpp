#include <atomic>
#include <thread>

#include <gmock/gmock.h>
#include <osgUtil/SceneView>
#include <unistd.h>

#include "components/world/editableworld.hpp"
#include "tests/scene/stage.hpp"
#include "tests/support/files.hpp"

// These draw nothing, and so need no GL. `./dev sanitize` runs them under TSan.
namespace farshore::test {
namespace {

using namespace std::chrono_literals;

/// Hills in a sea, with every kind of page. A block stands at the origin, with its top at `blockTop`.
constexpr double blockTop = 209;
World islands() {
    World world = hills();
    world.facts.seaLevel = 25;
    world.facts.hasContactFoam = world.facts.hasGroundcover = true;
    world.place({.position = {0, 0, 200}});
    for (world::Object& object : world.objects) object.contactFoam = object.id % 8 == 0;
    world.groundcover = world.objects;
    return world;
}

/// A camera whose culls are never drawn.
class Eye {
public:
    explicit Eye(Scene& scene) {
        view_->setDefaults(0);
        view_->setSceneData(&scene);
        view_->setFrameStamp(new osg::FrameStamp);
        view_->setViewport(0, 0, 32, 24);
        view_->setProjectionMatrixAsPerspective(60, 4.0 / 3, 1, 1000);
        aim(overHills);
    }

    void aim(const Pose& pose) { view_->setViewMatrix(app::viewMatrix(pose)); }
    void cull() {
        osg::ref_ptr stamp = new osg::FrameStamp;
        stamp->setFrameNumber(++frames_);
        stamp->setSimulationTime(frames_ / 60.0);
        view_->setFrameStamp(stamp);
        view_->cull();
    }
    [[nodiscard]] const osg::Camera& camera() const { return *view_->getCamera(); }

private:
    osg::ref_ptr<osgUtil::SceneView> view_ = new osgUtil::SceneView;
    unsigned frames_ = 0;
};

struct SceneThreads : testing::Test {
    SceneThreads() { options.cacheFolder.reset(); }

    osg::ref_ptr<Scene> open(std::shared_ptr<const world::WorldSource> source) const {
        return new Scene(std::move(source), settings, options);
    }

    Warnings warnings;
    SceneOptions options{warnings.log};
    settings::Settings settings = Stage::settingsOf(
        "[Terrain]\nvertex lod mod = -2\ncomposite map resolution = 8\n[Camera]\nviewing distance = 300\n"
        "[Paging]\nworkers = 4\n[Groundcover]\nenabled = true\nrendering distance = 40");
};

TEST_F(SceneThreads, AGameChangesEverythingWhileOthersCullPickAndDig) {
    const auto ground = std::make_shared<world::EditableWorld>(std::make_shared<World>(islands()));
    const osg::ref_ptr<Scene> scene = open(ground);
    std::array eyes{Eye(*scene), Eye(*scene)};
    eyes[1].aim(above(90, 0, 80));
    const auto frame = [&] {
        static_cast<void>(scene->getBound());  // As a viewer does before its culls.
        const std::jthread other([&] { eyes[1].cull(); });
        eyes[0].cull();
        std::this_thread::sleep_for(2ms);
    };
    const world::Object moved{.id = 9999, .position = {9, -200, 25}, .contactFoam = true};
    {
        const std::jthread picker([&](const std::stop_token& stop) {
            for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms))
                EXPECT_EQ(scene->pick({0, 0, 300}, {0, 0, 190}).value_or(world::Hit()).position.z(), blockTop);
        });
        const std::jthread digger([&](const std::stop_token& stop) {
            for (int dab = 0; dab < 40 && !stop.stop_requested(); ++dab, std::this_thread::sleep_for(20ms))
                ground->apply({.centre = {5.0 * dab, -280}, .radius = 4, .height = -1});
        });
        for (int step = 0; step < 8; ++step) {
            settings.terrain.lodFactor = step % 2 == 0 ? 0.8 : 1;
            settings.paging.memoryBudget = step == 4 || step == 5 ? 16 : 512;
            settings.water.openReach = 20 + step;
            if (step % 3 == 1) scene->setSource(std::make_shared<World>(islands()), settings);
            if (step % 3 == 2) scene->setSource(ground, settings);
            scene->setSettings(settings);
            scene->setDebugView(step % 2 == 0 ? DebugView::Collision : DebugView::None);
            const auto door = scene->preload({.eye = {600.0 * (step % 2), 900, 80}});
            for (int i = 0; i < 10; ++i) {
                scene->place(moved);
                scene->setEnabled(i, step % 2 == 0);
                scene->remove(10 + step);
                scene->setSeaLevel(25 + 0.1 * i);
                scene->invalidate({{0, -300}, {9, -290}});
                static_cast<void>(scene->progress(door));
                frame();
            }
            // One change in three is overtaken by the next.
            while (step % 3 != 0 && scene->isChanging()) frame();
        }
    }
    scene->setSettings(settings);
    scene->place(moved);
    scene->load(eyes[0].camera(), Reach::AllRound);

    const osg::ref_ptr<Scene> fresh = open(std::make_shared<World>(islands()));
    fresh->place(moved);
    for (int id = 0; id < 10; ++id) fresh->setEnabled(id, false);
    fresh->remove(17);
    const Eye same(*fresh);
    fresh->load(same.camera(), Reach::AllRound);
    EXPECT_EQ(scene->selected(eyes[0].camera()).chunks, fresh->selected(same.camera()).chunks);
    EXPECT_EQ(scene->selected(eyes[0].camera()).objects, fresh->selected(same.camera()).objects);
    EXPECT_THAT(warnings.lines, testing::IsEmpty());
}

/// Destroys a scene, within the second that is promised.
void destroy(osg::ref_ptr<Scene>& scene) {
    const auto start = std::chrono::steady_clock::now();
    ASSERT_EQ(scene->referenceCount(), 1);
    scene = nullptr;
    EXPECT_LT(std::chrono::steady_clock::now() - start, 1s);
}

void waitUntilFreed(const std::weak_ptr<World>& source) {
    while (!source.expired()) std::this_thread::sleep_for(1ms);
}

TEST_F(SceneThreads, AWorldComesAndGoes200TimesWithJobsRunning) {
    auto source = std::make_shared<World>(islands());
    for (int round = 0; round < 200; ++round) {
        osg::ref_ptr<Scene> scene = open(source);
        {
            Eye eye(*scene);
            for (eye.cull(); std::cmp_less(scene->paging().builds, round % 8); eye.cull())
                std::this_thread::sleep_for(1ms);
            scene->place({.id = 9999, .position = overHills.target});
            scene->invalidate(source->facts.area);
            eye.cull();
        }
        ASSERT_GT(scene->paging().building + scene->paging().uploading, 0U);
        destroy(scene);
    }
    const std::weak_ptr<World> left = std::exchange(source, nullptr);
    waitUntilFreed(left);
    EXPECT_THAT(warnings.lines, testing::IsEmpty());
}

struct StalledSource : SceneThreads {
    struct Gate {
        std::atomic<bool> isShut = true;
        std::atomic<int> waiting = 0;
    };

    /// Both the director that is shown and the one that is to follow it are stuck in the source.
    osg::ref_ptr<Scene> openStalled() {
        const auto made = std::make_shared<World>();
        source = made;
        made->beforeRead = [gate = gate](const core::Grid&) {
            ++gate->waiting;
            gate->isShut.wait(true);
            throw std::runtime_error("the disk is back, and bad");
        };
        settings.paging.workers = 1;
        osg::ref_ptr<Scene> scene = open(made);
        Eye eye(*scene);
        for (int directors = 1; directors <= 2; ++directors) {
            settings.terrain.lodFactor = directors;
            scene->setSettings(settings);
            for (; gate->waiting < directors; std::this_thread::sleep_for(1ms)) eye.cull();
        }
        return scene;
    }

    std::shared_ptr<Gate> gate = std::make_shared<Gate>();
    std::weak_ptr<World> source;
};

TEST_F(StalledSource, OutlivesItsSceneUntilTheCallEndsAndIsNotHeardFromAgain) {
    osg::ref_ptr<Scene> scene = openStalled();
    destroy(scene);
    EXPECT_FALSE(source.expired());
    gate->isShut = false;
    gate->isShut.notify_all();
    waitUntilFreed(source);
    EXPECT_THAT(warnings.lines, testing::IsEmpty());
}

TEST_F(StalledSource, LetsTheProcessExit) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(
        {
            openStalled();
            alarm(10);  // The wait for work that is only slow is longer.
            std::exit(7);
        },
        testing::ExitedWithCode(7), "");
}

}  // namespace
}  // namespace farshore::test
