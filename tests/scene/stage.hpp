#pragma once

#include <gtest/gtest.h>
#include <osg/Camera>

#include "apps/farshore/pose.hpp"
#include "components/scene/scene.hpp"
#include "tests/scene/picture.hpp"
#include "tests/scene/worlds.hpp"

namespace osgViewer {
class Viewer;
}

namespace farshore::test {

using app::Pose;

/// A host game: an OSG viewer on an offscreen window that it clears to magenta. A test changes `world` and
/// `settings`, then shows them. A GL error or a warning fails the test.
class Stage : public testing::Test {
public:
    static constexpr int width = 160;
    static constexpr int height = 120;
    static constexpr int pixels = width * height;

    /// It starts at low quality.
    Stage();
    ~Stage() override;

    /// A file's, over some with no sky, haze, fog or mottling, so that colours stay plain, and small composite maps.
    [[nodiscard]] static settings::Settings settingsOf(const std::string& text);

    /// Puts a new Scene, of `world` and `settings` as they are now, alone under `root`.
    void open();
    void aim(const Pose& pose);
    /// Opens and loads all round, with no drawing.
    [[nodiscard]] Selected select(const Pose& pose);
    /// Opens, loads and draws.
    core::Image show(const Pose& pose);
    /// Loads and draws the scene that is open.
    core::Image settle();
    /// Draws with whatever is built.
    core::Image frame();
    /// The same, without waiting for a draw thread or reading the picture.
    void startFrame();
    /// Draws until the GPU has counted.
    [[nodiscard]] std::size_t trianglesDrawn();
    /// Until all that has been asked for is built. Nothing is uploaded.
    void waitForWorkers();

    /// Closes the window and its context. The next frame opens another.
    void closeWindow();
    [[nodiscard]] osgViewer::Viewer& viewer();
    [[nodiscard]] osg::Camera& camera();

    /// The pixel of the last picture that a point of the world falls on.
    [[nodiscard]] core::Rgba colorAt(const osg::Vec3d& point);
    [[nodiscard]] Hue hueAt(const osg::Vec3d& point) { return hueOf(colorAt(point)); }
    /// Expects the faces of a level `pyramidNormals` bump, this far from its top, to be lit as they face the sun.
    void expectLitAsPyramid(const osg::Vec3d& top, double offset);

    World world;
    settings::Settings settings;
    SceneOptions options;
    double seconds = 0;  ///< The simulation time.
    osg::ref_ptr<osg::Group> root = new osg::Group;
    osg::ref_ptr<Scene> scene;

private:
    struct Host;
    std::unique_ptr<Host> host_;
    core::Image picture_;
};

[[nodiscard]] inline Pose above(double x, double y, double altitude) {
    return {{x, y, altitude}, {x, y, 0}};
}

/// A level gaze.
[[nodiscard]] inline Pose northFrom(const osg::Vec3d& eye) {
    return {eye, eye + osg::Y_AXIS};
}

/// A view across `hills`, with the horizon in it.
inline const Pose overHills{{20, -300, 110}, {60, 0, 30}};

}  // namespace farshore::test
