#include <cstdlib>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <osg/MatrixTransform>
#include <osgDB/ReadFile>
#include <osgGA/EventVisitor>
#include <osgGA/TrackballManipulator>
#include <osgUtil/LineSegmentIntersector>
#include <osgUtil/RayIntersector>
#include <osgViewer/View>

#include "components/core/files.hpp"
#include "components/scene/scene.hpp"
#include "tests/support/files.hpp"

namespace farshore {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A folder with a slope 512 m wide that rises to the north, as a raster and as a red world.
class Plugin : public testing::Test {
protected:
    Plugin() {
        std::string grid = "ncols 33\nnrows 33\nxllcorner 0\nyllcorner 0\ncellsize 16\n";
        for (int sample = 0; sample < 33 * 33; ++sample) grid += fmt::format("{} ", 170 - 5 * (sample / 33));
        folder.write("slope.asc", grid);
        folder.write("red.farshore",
                     "[World]\nheights = slope.asc\nmetres per pixel = 16\n[Ground red]\ncolor = #ff0000\n");
        folder.write("farshore/settings.cfg", "[Terrain]\ncomposite map resolution = 16\n[Look]\nhaze distance = 0\n");
        setenv("XDG_CONFIG_HOME", folder.path().c_str(), 1);
        setenv("XDG_CACHE_HOME", folder.path().c_str(), 1);
        osgDB::Registry::instance()->setLibraryFilePathList(PLUGIN_FOLDER);
    }

    osgDB::ReaderWriter::ReadResult read(const std::string& name) const {
        return osgDB::Registry::instance()->readNode(folder.path() / name, nullptr);
    }

    test::TempFolder folder;
};

TEST_F(Plugin, ReadsAWorldFileAndARasterWithItsExtensionAdded) {
    for (const char* name : {"red.farshore", "slope.asc.farshore"}) {
        const osg::ref_ptr node = read(name).getNode();
        ASSERT_NE(dynamic_cast<Scene*>(node.get()), nullptr) << name;
        EXPECT_NEAR(node->getBound().radius(), 256 * std::sqrt(2), 30) << name;
    }
}

TEST_F(Plugin, AFaultNamesItsFileLineAndCause) {
    folder.write("bad.farshore", "[World]\nheights = slope.asc\nsea level = high\n");
    EXPECT_THAT(read("bad.farshore").message(), AllOf(HasSubstr("bad.farshore:3"), HasSubstr("sea level")));
    EXPECT_FALSE(read("missing.farshore").validNode());
}

TEST_F(Plugin, IntersectorsMeetTheGroundUnderATransformWithNoViewer) {
    const osg::ref_ptr moved =
        new osg::MatrixTransform(osg::Matrixd::scale(2, 2, 2) * osg::Matrixd::translate(1e6, 0, 7));
    moved->addChild(read("red.farshore").getNode());
    const osg::ref_ptr line = new osgUtil::LineSegmentIntersector({1e6 + 9, 64, 1007}, {1e6 + 9, 64, 7});
    const osg::ref_ptr ray = new osgUtil::RayIntersector({1e6 + 9, 64, 1007}, {0, 0, -3});
    const osg::ref_ptr tooShort = new osgUtil::LineSegmentIntersector({1e6, 64, 1007}, {1e6, 64, 208});
    const osg::ref_ptr all = new osgUtil::IntersectorGroup;
    all->getIntersectors() = {line, ray, tooShort};
    osgUtil::IntersectionVisitor visitor(all);
    moved->accept(visitor);

    // The slope is 90 m high at its middle, and rises 5 m in 16.
    const osg::Vec3d expected(1e6 + 9, 64, 7 + 2 * (90 + 10));
    ASSERT_EQ(line->getIntersections().size(), 1);
    EXPECT_LT((line->getFirstIntersection().getWorldIntersectPoint() - expected).length(), 1e-3);
    EXPECT_NEAR(line->getFirstIntersection().ratio, 0.8, 1e-6);
    EXPECT_NEAR(line->getFirstIntersection().getLocalIntersectNormal().y(), -5 / std::hypot(5, 16), 1e-3);
    EXPECT_EQ(line->getFirstIntersection().nodePath, (osg::NodePath{moved, moved->getChild(0)}));
    EXPECT_LT((ray->getFirstIntersection().getWorldIntersectPoint() - expected).length(), 1e-3);
    EXPECT_FALSE(tooShort->containsIntersections());
}

TEST_F(Plugin, AViewerOfTheWorldAloneStartsAtItsOpeningViewUnlessItHasAHome) {
    folder.write("posed.farshore",
                 "[World]\nheights = slope.asc\nmetres per pixel = 16\neye = 1 -300 200\nlook at = 0 0 90\n");
    for (const bool hasHome : {false, true}) {
        const osg::ref_ptr view = new osgViewer::View;
        view->setSceneData(read("posed.farshore").getNode());
        view->setCameraManipulator(new osgGA::TrackballManipulator, false);
        if (hasHome) view->getCameraManipulator()->setHomePosition({5, 5, 500}, {0, 9, 0}, osg::Z_AXIS);
        view->home();
        osgGA::EventVisitor visitor;
        visitor.setActionAdapter(view);
        visitor.addEvent(new osgGA::GUIEventAdapter);
        view->getSceneData()->accept(visitor);
        const osg::Vec3d eye = view->getCameraManipulator()->getMatrix().getTrans();
        EXPECT_LT((eye - (hasHome ? osg::Vec3d(5, 5, 500) : osg::Vec3d(1, -300, 200))).length(), 1e-3);
    }
}

TEST_F(Plugin, DebiansOsgviewerShowsAWorldAndEachSaveOfItsShaderAndWarnsOfNothing) {
    folder.write("shaded.farshore",
                 core::readFile(folder.path() / "red.farshore", 1 << 10) + "[Look]\nterrain shader = ground.glsl\n");
    folder.write("ground.glsl", "vec3 terrainColor(Surface surface) { return shade(surface); }");
    // It takes pictures of the screen until many pixels are red, and then green. A blank or a purple window is neither.
    folder.write("watch.sh", R"sh(
        osgviewer --window 0 0 160 120 shaded.farshore >log.txt 2>&1 &
        pixels() { xwd -root -silent | tail -c $((160 * 120 * 4)) | od -An -v -tu1 -w4; }
        await() {
            until [ "$(pixels | awk "$1" | wc -l)" -gt 200 ]; do
                kill -0 $! || exit 1
                sleep 0.2
            done
        }
        await '$3 > 150 && $2 < 60 && $1 < 60'
        echo 'vec3 terrainColor(Surface surface) { return vec3(0, 1, 0); }' >saved.glsl
        mv saved.glsl ground.glsl
        await '$2 > 150 && $3 < 90 && $1 < 90'
        kill $!)sh");
    const std::string command = fmt::format(
        "cd '{}' && OSG_LIBRARY_PATH='{}' xvfb-run -a -s '-noreset -screen 0 160x120x24' timeout 280 sh watch.sh",
        folder.path().string(), PLUGIN_FOLDER);
    EXPECT_EQ(std::system(command.c_str()), 0);
    EXPECT_EQ(core::readFile(folder.path() / "log.txt", 1 << 20), "");
}

}  // namespace
}  // namespace farshore
