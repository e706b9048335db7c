#include <algorithm>
#include <print>
#include <set>
#include <stdexcept>
#include <string_view>

#include <osgViewer/Viewer>

#include "game.hpp"

namespace {

/// Turns keys and mouse drags into the game's input.
class Controls : public osgGA::GUIEventHandler {
public:
    using GUIEventHandler::handle;
    bool handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter&) override {
        using Event = osgGA::GUIEventAdapter;
        if (event.getEventType() == Event::KEYDOWN && held_.insert(event.getUnmodifiedKey()).second)
            pressed_.insert(event.getUnmodifiedKey());
        if (event.getEventType() == Event::KEYUP) held_.erase(event.getUnmodifiedKey());
        const osg::Vec2d pointer(event.getXnormalized(), event.getYnormalized());
        if (event.getEventType() == Event::DRAG) look += pointer - pointer_;
        pointer_ = pointer;
        look.y() = std::clamp(look.y(), -1.5, 1.5);
        return false;
    }

    game::Input take() {
        const auto axis = [this](int plus, int minus) { return 1.0 * held_.contains(plus) - held_.contains(minus); };
        look.x() += axis('d', 'a') * 2 * game::Game::stepSeconds;
        return {look.x(), axis('w', 's'), pressed_.erase(' ') > 0, held_.contains('f'), pressed_.erase('e') > 0};
    }

    osg::Vec2d look{2.4, 0};  ///< Heading and pitch.

private:
    std::set<int> held_;
    std::set<int> pressed_;
    osg::Vec2d pointer_;
};

void playInAWindow(game::Game& game, const farshore::settings::Video& video) {
    std::println(
        "W, S: walk or sail. A, D, or drag: turn. Space: throw a crate. F: dig. E: board the boat at the end "
        "of the jetty, or leave it. The red door leads to the lighthouse.");
    osgViewer::Viewer viewer;
    const osg::ref_ptr controls = new Controls;
    viewer.addEventHandler(controls);
    viewer.setSceneData(game.scene);
    viewer.setUpViewInWindow(0, 0, video.resolutionX, video.resolutionY);
    viewer.getCamera()->setProjectionMatrixAsPerspective(60, 1.0 * video.resolutionX / video.resolutionY, 0.1, 1e5);
    viewer.realize();
    if (!viewer.isRealized()) throw std::runtime_error("No window could be opened. With --route it needs none.");
    const auto aim = [&] {
        const osg::Vec2d& look = controls->look;
        const osg::Vec3d eye = game.feet() + osg::Vec3d(0, 0, 1.7);
        const osg::Vec3d way(std::sin(look.x()), std::cos(look.x()), std::tan(look.y()));
        viewer.getCamera()->setViewMatrixAsLookAt(eye, eye + way, osg::Z_AXIS);
    };
    aim();
    game.scene->load(*viewer.getCamera());
    for (double lost = 0; !viewer.done(); viewer.frame(game.seconds)) {
        lost = std::max(lost, viewer.elapsedTime() - game.seconds - 0.25);  // After a stall, time goes on from there.
        for (const double now = viewer.elapsedTime() - lost; game.seconds < now;) game.step(controls->take(), false);
        aim();
    }
}

}  // namespace

int main(int count, char** words) try {
    const bool playsRoute = count == 2 && std::string_view(words[1]) == "--route";
    if (count > 1 && !playsRoute) {
        std::println(stderr, "usage: farshore-example-game [--route]");
        return 2;
    }
    const auto opened = farshore::sources::openWorld("demo", farshore::settings::readUserFile(), {});
    for (const std::string& error : opened.settings.errors) std::println(stderr, "{}", error);
    game::Game game(opened);
    playsRoute ? game::playRoute(game) : playInAWindow(game, opened.settings.settings.video);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
