#include "apps/farshore/viewer/inspector.hpp"

namespace farshore::app {

void Inspector::pick(const osg::Vec2d& pixel) {
    const Size size = host_.size();
    const osg::Vec3d onScreen(2 * (pixel.x() + 0.5) / size.width - 1, 1 - 2 * (pixel.y() + 0.5) / size.height, 0);
    const osg::Camera& camera = host_.camera();
    const osg::Vec3d inView = onScreen * osg::Matrixd::inverse(camera.getProjectionMatrix());
    const osg::Vec3d end =
        inView * (host_.settings().camera.viewingDistance / inView.length()) * camera.getInverseViewMatrix();
    picks_.start([this, source = host_.source(), eye = host_.pose().eye, end] {
        return [this, source, hit = world::pick(*source, eye, end)] {
            hit_ = hit;
            source_ = source;
        };
    });
}

void Inspector::update() {
    picks_.collect();
    if (hit_ && source_.lock() != host_.source()) forget();
    report_ = hit_.and_then([this](const world::Hit& hit) { return host_.scene().explain(host_.camera(), hit); });
}

}  // namespace farshore::app
