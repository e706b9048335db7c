// The demo's flight in a scene that is made and viewed as `farshore bench` does it, and in one that the plugin reads
// into a viewer with OSG's defaults. Frames are not paced. The plugin must be on OSG_LIBRARY_PATH.
#include <benchmark/benchmark.h>
#include <osgDB/ReadFile>
#include <osgViewer/Viewer>

#include "apps/farshore/overview.hpp"
#include "apps/farshore/route.hpp"
#include "apps/farshore/window.hpp"
#include "components/scene/scene.hpp"
#include "components/sources/open.hpp"

namespace farshore {
namespace {

void flight(benchmark::State& state, bool throughPlugin) {
    const sources::OpenedWorld world = sources::openWorld("demo", settings::readUserFile(), {});
    const osg::ref_ptr<osg::Node> node = throughPlugin ? osgDB::readRefNodeFile("demo.farshore").release()
                                                       : new Scene(world.source, world.settings.settings);
    auto* scene = dynamic_cast<Scene*>(node.get());
    if (scene == nullptr) return state.SkipWithError("the plugin is not on OSG_LIBRARY_PATH");

    const app::VideoDriver driver(app::Screen::Offscreen);
    const app::Size size{static_cast<int>(state.range(0) * 16 / 9), static_cast<int>(state.range(0))};
    osgViewer::Viewer viewer;
    viewer.setUseConfigureAffinity(false);
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setReleaseContextAtEndOfFrameHint(false);
    viewer.setSceneData(scene);
    osg::Camera& camera = *viewer.getCamera();
    camera.setGraphicsContext(new app::Window(size));
    camera.setViewport(0, 0, size.width, size.height);
    camera.setProjectionMatrixAsPerspective(60, 16.0 / 9, 0.1, 1e5);
    if (!throughPlugin) {
        camera.setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
        camera.setClearMask(GL_DEPTH_BUFFER_BIT);
    }

    const app::Flight path = app::planFlight(*world.source, app::openingPose(*world.source));
    camera.setViewMatrix(app::viewMatrix(path.front().pose));
    scene->load(camera, Reach::AllRound);
    viewer.frame(0);
    double seconds = 0;
    for ([[maybe_unused]] const auto frame : state) {
        camera.setViewMatrix(app::viewMatrix(app::poseAt(path, seconds += 1.0 / 60)));
        viewer.frame(seconds);
        glFinish();
    }
}

void inRows(benchmark::internal::Benchmark* flown) {
    flown->Arg(180)->Arg(1080)->Iterations(600)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(flight, library, false)->Apply(inRows);
BENCHMARK_CAPTURE(flight, plugin, true)->Apply(inRows);

}  // namespace
}  // namespace farshore
