#pragma once

#include <functional>

#include <osg/Image>
#include <osgViewer/Viewer>

#include "apps/farshore/framing.hpp"
#include "apps/farshore/window.hpp"
#include "components/scene/scene.hpp"
#include "components/sources/openedworld.hpp"

namespace farshore::app {

struct HostOptions {
    /// On a display the world streams in. Off screen, the first frame is at full detail.
    Screen screen = Screen::Offscreen;
    Framing framing;
    Reach reach = Reach::InView;
    SceneOptions scene;
    /// Where to start, in place of the framing's pose. Called on another thread.
    std::function<Pose(const world::WorldSource& source)> start;
    /// Opens the world, in place of what the arguments name. Called on another thread.
    std::function<sources::OpenedWorld()> open;
};

/// What OSG measured of one frame, in milliseconds. NaN where it has no answer.
struct Timings {
    static constexpr unsigned gpuLagFrames = 4;  ///< The GPU's time arrives this late.

    double cull = 0;
    double draw = 0;
    double gpu = 0;
};

/// Gives a camera the viewport and the projection of a picture.
void fitLens(osg::Camera& camera, const settings::Camera& lens, Size size);

/// A plain OSG viewer with one Scene in it, as any game might have.
class Host {
public:
    /// Opens and loads the world that the arguments name on another thread, while this one makes the GL context,
    /// compiles shaders and uploads.
    Host(const Arguments& arguments, const HostOptions& options);

    [[nodiscard]] const std::shared_ptr<const world::WorldSource>& source() const { return source_; }
    [[nodiscard]] const settings::Settings& settings() const { return settings_; }
    [[nodiscard]] const std::vector<settings::Origin>& origins() const { return origins_; }
    [[nodiscard]] const Pose& pose() const { return pose_; }
    [[nodiscard]] Scene& scene() { return *scene_; }
    [[nodiscard]] Window& window() { return *window_; }
    [[nodiscard]] osg::Camera& camera() { return *viewer_->getCamera(); }
    [[nodiscard]] Size size() const;
    /// Of a frame that was drawn with timing on. 0 is the last.
    [[nodiscard]] Timings timings(unsigned framesAgo) const;

    void aim(const Pose& pose);
    void resize(Size size);
    void setTiming(bool on);
    /// Takes what is the host's part of other settings: the lens, the clearing and the wait for the display. The
    /// scene's part is left to the caller.
    void follow(const settings::Settings& settings);
    /// Another source, and the scene that draws it, which may be the same one.
    void show(std::shared_ptr<const world::WorldSource> source, const osg::ref_ptr<Scene>& scene);

    /// Hands a frame to the GPU, at this simulation time.
    void draw(double seconds);
    /// The same, and waits until the GPU is done.
    void drawAndFinish(double seconds);
    [[nodiscard]] osg::ref_ptr<osg::Image> drawPicture(double seconds);

private:
    VideoDriver driver_;
    Screen screen_;
    std::shared_ptr<const world::WorldSource> source_;
    settings::Settings settings_;
    std::vector<settings::Origin> origins_;
    Pose pose_;
    osg::ref_ptr<Window> window_;
    osg::ref_ptr<Scene> scene_;
    osg::ref_ptr<osgViewer::Viewer> viewer_;
};

}  // namespace farshore::app
