#include "game.hpp"

#include <stdexcept>

#include <osg/ShapeDrawable>

namespace game {
namespace {

btVector3 asBullet(const osg::Vec3f& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

osg::Quat turnOf(const Box& box) {
    const btQuaternion turn = box.body.getOrientation();
    return {turn.x(), turn.y(), turn.z(), turn.w()};
}

osg::ref_ptr<osg::MatrixTransform> addBlock(osg::Group& scene, const osg::Vec3f& size, const osg::Vec4f& color) {
    const osg::ref_ptr shape = new osg::ShapeDrawable(new osg::Box({}, size.x(), size.y(), size.z()));
    shape->setColor(color);
    const osg::ref_ptr node = new osg::MatrixTransform;
    node->addChild(shape);
    scene.addChild(node);  // Under the scene it is lit, fogged, shadowed and mirrored.
    return node;
}

/// One of the world's own objects, which the game takes over.
farshore::world::Object mooredBoat(const farshore::world::WorldSource& source) {
    const osg::Vec2d mooring(172, -1584);
    const auto found = source.readObjects({.area = farshore::core::Rect{mooring, mooring}.grown(1)});
    if (!found || found->empty()) throw std::runtime_error("no boat lies at the jetty");
    return found->front();
}

}  // namespace

Game::Game(const farshore::sources::OpenedWorld& opened)
    : world(std::make_shared<farshore::world::EditableWorld>(opened.source)),
      scene(new farshore::Scene(world, opened.settings.settings)),
      ground(world),
      collision_(world, dynamics_.world, {.origin = {start, 0}}),
      sailboat_(mooredBoat(*world)),
      boat_(dynamics_.world, {1.6F, 4.5F, 0.5F}, 7000, collision_.toBullet(sailboat_.position)),
      buoyancy_(collision_, scene->waterSurface()) {
    collision_.remove(sailboat_.id);
    buoyancy_.add(boat_.body, {.drag = {2, 0.2, 1}});

    const osg::Vec3d up(0, 0, 1.1);
    addBlock(*scene, {1.2F, 0.1F, 2.2F}, {0.7F, 0.1F, 0.1F, 1})
        ->setMatrix(osg::Matrixd::translate(onGround(door) + up));
    farView_ = scene->preload({.eye = onGround(behindDoor) + up});
    farGround_ = collision_.preload(farshore::core::Rect{behindDoor, behindDoor}.grown(16));

    standAt(onGround(start));
    collision_.load();
}

osg::Vec3d Game::feet() const {
    if (isSailing_) return placeOf(boat_) + turnOf(boat_) * osg::Vec3d(0.6, 3.5, 0.5);
    return collision_.toWorld(walker_.ghost.getWorldTransform().getOrigin()) - osg::Vec3d(0, 0, Walker::halfHeight);
}

osg::Vec3d Game::placeOf(const Box& box) const {
    return collision_.toWorld(box.body.getCenterOfMassPosition());
}

bool Game::isDoorOpen() {
    return scene->progress(farView_).isReady && collision_.isReady(*farGround_);
}

void Game::standAt(const osg::Vec3d& place) {
    walker_.controller.reset(&dynamics_.world);
    walker_.controller.warp(collision_.toBullet(place + osg::Vec3d(0, 0, Walker::halfHeight + 0.1)));
}

void Game::throwCrate(const osg::Vec3d& way) {
    const btVector3 hands = collision_.toBullet(feet() + way + osg::Vec3d(0, 0, 1.5));
    const osg::Vec3f size = osg::Vec3f(1, 1, 1) * Crate::side;
    Crate& crate = crates_.emplace_back(dynamics_.world, hands, addBlock(*scene, size, {0.6F, 0.42F, 0.2F, 1}));
    crate.box.body.setLinearVelocity(asBullet(way * 12 + osg::Vec3d(0, 0, 5)));
    buoyancy_.add(crate.box.body);
}

/// The boat turns its bow, which is its -y, to where the player looks.
void Game::sail(const osg::Vec3d& way, double forward) {
    const osg::Vec3d bow = turnOf(boat_) * osg::Vec3d(0, -1, 0);
    boat_.body.applyCentralForce(asBullet(bow * (forward * 4000)));
    boat_.body.applyTorque(asBullet(osg::Vec3d(0, 0, std::atan2((bow ^ way).z(), bow * way) * 20000)));
    standAt(feet());
}

void Game::showBodies() {
    for (const Crate& crate : crates_)
        crate.node->setMatrix(osg::Matrixd::rotate(turnOf(crate.box)) * osg::Matrixd::translate(placeOf(crate.box)));
    sailboat_.rotation = turnOf(boat_);
    sailboat_.position = placeOf(boat_) - sailboat_.rotation * osg::Vec3d(0, 0, 0.25);
    scene->place(sailboat_);
    scene->setPlayer(feet());
}

void Game::step(const Input& input, bool waits) {
    const osg::Vec3d way(std::sin(input.heading), std::cos(input.heading), 0);
    const osg::Vec2d ahead(feet().x() + 4 * way.x(), feet().y() + 4 * way.y());
    if (input.throws) throwCrate(way);
    if (input.digs && world->info().area.contains(ahead))
        world->apply({.centre = ahead, .radius = 4, .height = -stepSeconds});
    if (input.boards) isSailing_ = !isSailing_ && (placeOf(boat_) - feet()).length() < 12;
    if (isSailing_) sail(way, input.forward);
    walker_.controller.setWalkDirection(asBullet(way * (isSailing_ ? 0 : input.forward * 4 * stepSeconds)));

    if ((feet() - onGround(door)).length() < 1 && isDoorOpen()) {
        standAt(onGround(behindDoor));
        collision_.moveOrigin(feet());
    }

    waits ? collision_.load() : collision_.update();
    buoyancy_.update(scene->clockAt(seconds));
    dynamics_.world.stepSimulation(stepSeconds, 0);
    seconds += stepSeconds;
    showBodies();
}

}  // namespace game
