#include "components/physics/collision.hpp"

#include <deque>

#include <benchmark/benchmark.h>
#include <btBulletDynamicsCommon.h>

#include "components/core/random.hpp"
#include "components/physics/buoyancy.hpp"
#include "components/sources/open.hpp"
#include "components/water/surface.hpp"

namespace farshore {
namespace {

const sources::OpenedWorld& demo() {
    static const sources::OpenedWorld opened = sources::openWorld("demo", {}, {});
    return opened;
}

/// Crates on the demo. With no workers, all the work is on the thread that is timed.
struct Game {
    Game() { dynamics.setGravity({0, 0, -9.81F}); }

    btRigidBody& addCrate(const osg::Vec3d& place) {
        btRigidBody& crate = crates.emplace_back(500, nullptr, &shape, btVector3(83, 83, 83));
        crate.translate(collision.toBullet(place));
        dynamics.addRigidBody(&crate);
        return crate;
    }

    /// On land, within 1 km of the middle.
    osg::Vec3d somewhere() {
        for (;;) {
            const osg::Vec2d point{random.between(-1000, 1000), random.between(-1000, 1000)};
            if (const float height = demo().source->heightAt(point); height > 0) return {point, height + 1};
        }
    }

    core::Random random{1};
    btBoxShape shape{{0.5F, 0.5F, 0.5F}};
    std::deque<btRigidBody> crates;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
    physics::Collision collision{demo().source, dynamics, {.workers = 0}};
};

/// With nothing to add or remove. The argument is the number of bodies.
void collisionUpdate(benchmark::State& state) {
    Game game;
    for (int i = 0; i < state.range(0); ++i) game.addCrate(game.somewhere());
    game.collision.load();
    while (state.KeepRunning()) game.collision.update();
    state.counters["statics"] = static_cast<double>(game.dynamics.getNumCollisionObjects() - state.range(0));
}
BENCHMARK(collisionUpdate)->Arg(1)->Arg(100)->Unit(benchmark::kMicrosecond);

void collisionTeleport(benchmark::State& state) {
    Game game;
    btRigidBody& crate = game.addCrate({});
    while (state.KeepRunning()) {
        crate.getWorldTransform().setOrigin(game.collision.toBullet(game.somewhere()));
        game.collision.load();
    }
}
BENCHMARK(collisionTeleport)->Iterations(200)->Unit(benchmark::kMillisecond);

/// The water's push on one crate in the open sea.
void buoyancyUpdate(benchmark::State& state) {
    Game game;
    physics::Buoyancy buoyancy(game.collision, {demo().source, demo().settings.settings});
    btRigidBody& crate = game.addCrate({demo().source->info().area.max, 0});
    buoyancy.add(crate);
    while (state.KeepRunning()) {
        crate.clearForces();
        buoyancy.update(0);
    }
    state.counters["newtons"] = crate.getTotalForce().z();
}
BENCHMARK(buoyancyUpdate)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace farshore
