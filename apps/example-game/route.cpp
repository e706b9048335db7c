#include <chrono>
#include <print>
#include <thread>

#include "game.hpp"

namespace game {
namespace {

osg::Vec2d onMap(const osg::Vec3d& point) {
    return {point.x(), point.y()};
}

void play(Game& game, const Input& input, double seconds) {
    for (const double end = game.seconds + seconds; game.seconds < end;) game.step(input, true);
}

/// Until the player is there, has left for another place, or has tried for long enough. Gives how far off that is.
double goTo(Game& game, const osg::Vec2d& target, double near = 0.3, double seconds = 40) {
    osg::Vec2d left = target - onMap(game.feet());
    const double furthest = left.length() + 200;
    const double end = game.seconds + seconds;
    while (game.seconds < end && left.length() > near && left.length() < furthest) {
        game.step({.heading = std::atan2(left.x(), left.y()), .forward = 1}, true);
        left = target - onMap(game.feet());
    }
    return left.length();
}

void walkIntoATree(Game& game) {
    const osg::Vec2d near(125, -1497);
    const auto trees = game.world->readObjects({farshore::core::Rect{near, near}.grown(12), 4});
    const osg::Vec2d tree = onMap(trees.value_or(std::vector<farshore::world::Object>()).at(0).position);
    std::println("a tree stops the player {:.1f} m from its middle", goTo(game, tree, 0.1, 8));
}

void dig(Game& game) {
    goTo(game, Game::start);
    const osg::Vec2d pit = onMap(game.feet()) - osg::Vec2d(4, 0);
    const double before = game.ground.heightAt(pit);
    play(game, {.heading = -osg::PI_2, .digs = true}, 1);
    goTo(game, pit);
    play(game, {}, 1);
    std::println("the player stands in a pit {:.1f} m deep", before - game.feet().z());
}

void throwACrate(Game& game) {
    goTo(game, {165, -1512});
    goTo(game, {165, -1576});
    game.step({.heading = -osg::PI_2, .throws = true}, true);
    play(game, {}, 8);
    const osg::Vec3d crate = game.lastCratePlace();
    const double water = game.scene->waterSurface().heightAt(crate.x(), crate.y(), game.seconds).value_or(0);
    std::println("a crate floats with its middle {:.1f} m over the water", crate.z() - water);
}

void sail(Game& game) {
    const osg::Vec3d mooring = game.boatPlace();
    game.step({.boards = true}, true);
    goTo(game, {165, -1660}, 10, 60);
    std::println("the boat sails {:.0f} m out", (game.boatPlace() - mooring).length());
    goTo(game, {140, -1550}, 10, 90);
    game.step({.boards = true}, true);
}

}  // namespace

void playRoute(Game& game) {
    walkIntoATree(game);
    dig(game);
    throwACrate(game);
    sail(game);
    while (!game.isDoorOpen()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    goTo(game, Game::door);
    play(game, {}, 1);
    std::println("the player ends at {:.0f}, {:.0f}, {:.0f} m over the ground", game.feet().x(), game.feet().y(),
                 std::abs(game.feet().z() - game.ground.heightAt(onMap(game.feet()))));
}

}  // namespace game
