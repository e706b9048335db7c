#include "apps/osgdb_farshore/home.hpp"

#include <utility>

#include <osgGA/CameraManipulator>
#include <osgViewer/View>

#include "apps/farshore/overview.hpp"

namespace farshore::plugin {
namespace {

class HomeOffer : public osgGA::GUIEventHandler {
public:
    explicit HomeOffer(std::shared_ptr<const world::WorldSource> source) : source_(std::move(source)) {}

    using GUIEventHandler::handle;
    bool handle(const osgGA::GUIEventAdapter&, osgGA::GUIActionAdapter& action, osg::Object* node,
                osg::NodeVisitor*) override {
        const std::shared_ptr<const world::WorldSource> source = std::exchange(source_, nullptr);
        auto* view = source ? dynamic_cast<osgViewer::View*>(&action) : nullptr;
        if (view == nullptr || view->getSceneData() != node) return false;
        osgGA::CameraManipulator* manipulator = view->getCameraManipulator();
        if (manipulator == nullptr || !manipulator->getAutoComputeHomePosition()) return false;
        const app::Pose pose = app::openingPose(*source);
        const osg::Vec3d up = osg::Matrixd::transform3x3(app::viewMatrix(pose), osg::Vec3d(0, 1, 0));
        manipulator->setHomePosition(pose.eye, pose.target, up);
        view->home();
        return false;
    }

private:
    std::shared_ptr<const world::WorldSource> source_;  ///< Until the first event.
};

}  // namespace

osg::ref_ptr<osg::Callback> offerHome(std::shared_ptr<const world::WorldSource> source) {
    return new HomeOffer(std::move(source));
}

}  // namespace farshore::plugin
