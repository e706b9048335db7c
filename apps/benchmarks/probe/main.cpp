// farshore-probe WORLD [PLUGIN]: what the library's calls cost on a world that has just been opened, as JSON. It gives
// the CPU time of all threads, and needs no GL. scripts/measure_scaling.py makes a table of it.

#include <ctime>

#include <btBulletDynamicsCommon.h>
#include <fmt/core.h>
#include <osg/Camera>
#include <osgDB/ReadFile>

#include "apps/farshore/bench/machine.hpp"
#include "apps/farshore/overview.hpp"
#include "components/core/random.hpp"
#include "components/physics/collision.hpp"
#include "components/scene/scene.hpp"
#include "components/sources/open.hpp"
#include "components/world/queries.hpp"

namespace farshore {
namespace {

/// The mean of some calls.
template <class Call>
double millisecondsOf(int calls, Call call) {
    const std::clock_t start = std::clock();
    for (int made = 0; made < calls; ++made) call();
    return 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / calls;
}

/// Places all over a world, the same ones in each run.
class Places {
public:
    explicit Places(const world::WorldSource& source) : source_(source) {}

    osg::Vec2d next() {
        const core::Rect& area = source_.info().area;
        return area.min + osg::Vec2d{random_.unit() * area.size().x(), random_.unit() * area.size().y()};
    }

    osg::Vec3d nextAbove(double metres) {
        const osg::Vec2d point = next();
        return {point, source_.heightAt(point) + metres * source_.info().unitsPerMetre};
    }

private:
    const world::WorldSource& source_;
    core::Random random_{1};
};

double timeLoad(const sources::OpenedWorld& world) {
    const settings::Camera& lens = world.settings.settings.camera;
    const osg::ref_ptr camera = new osg::Camera;
    camera->setViewport(0, 0, 1920, 1080);
    camera->setProjectionMatrixAsPerspective(lens.fieldOfView, 1920.0 / 1080, lens.nearClip, lens.viewingDistance);
    osg::ref_ptr<Scene> scene;
    return millisecondsOf(1, [&] {
        camera->setViewMatrix(app::viewMatrix(app::openingPose(*world.source)));
        scene = new Scene(world.source, world.settings.settings, {.cacheFolder = std::nullopt});
        scene->load(*camera);
    });
}

/// From 30 m up, and 10 degrees down.
double timePick(const world::WorldSource& source, Places& places, int calls) {
    const osg::Vec3d reach = app::direction(1, -0.17) * 1e5 * source.info().unitsPerMetre;
    return millisecondsOf(calls, [&] {
        const osg::Vec3d eye = places.nextAbove(30);
        static_cast<void>(world::pick(source, eye, eye + reach));
    });
}

/// Of one body, with all round it made solid.
double timeTeleport(const std::shared_ptr<const world::WorldSource>& source, Places& places) {
    btBoxShape shape({0.5F, 0.5F, 0.5F});
    btRigidBody crate(500, nullptr, &shape);
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics(&dispatcher, &broadphase, &solver, &configuration);
    dynamics.addRigidBody(&crate);
    physics::Collision collision(source, dynamics, {.workers = 0});
    return millisecondsOf(50, [&] {
        crate.getWorldTransform().setOrigin(collision.toBullet(places.nextAbove(1)));
        collision.load();
    });
}

app::Report probe(const char* path) {
    const auto low = settings::parseAssignment("Look/quality=low", {"farshore-probe"}).value();
    sources::OpenedWorld world;
    app::Report costs;
    costs["`openWorld`, ms"] = millisecondsOf(1, [&] { world = sources::openWorld(path, {low}, {}); });
    costs["`Scene::load`, ms"] = timeLoad(world);
    costs["Peak by then, MiB"] = app::peakResidentBytes() >> 20;

    Places places(*world.source);
    const world::Queries queries(world.source);
    costs["`heightAt`, ms"] = millisecondsOf(200, [&] { static_cast<void>(queries.heightAt(places.next())); });
    costs["First `pick`, ms"] = timePick(*world.source, places, 1);
    costs["`pick`, ms"] = timePick(*world.source, places, 50);
    costs["`Collision::load`, ms"] = timeTeleport(world.source, places);
    return costs;
}

/// In a process of its own, since a host's first read also loads the plugin and GDAL.
app::Report probePlugin(std::string path, const char* plugin) {
    if (!path.ends_with(".farshore")) path += ".farshore";
    osg::ref_ptr<osg::Node> node;
    const double cost = millisecondsOf(1, [&] {
        osgDB::Registry::instance()->loadLibrary(plugin);
        node = osgDB::readRefNodeFile(path);
    });
    if (!node) throw std::runtime_error("the plugin cannot read " + path);
    return {{"`readNodeFile`, ms", cost}};
}

}  // namespace
}  // namespace farshore

int main(int argc, char** argv) try {
    if (argc != 2 && argc != 3) throw std::invalid_argument("give one world, and the plugin's file to time only that");
    fmt::print("{}\n", (argc == 2 ? farshore::probe(argv[1]) : farshore::probePlugin(argv[1], argv[2])).dump(2));
} catch (const std::exception& error) {
    fmt::print(stderr, "farshore-probe: {}\n", error.what());
    return 1;
}
