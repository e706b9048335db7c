#include <utility>

#include <gmock/gmock.h>
#include <osg/GLExtensions>

#include "components/render/gl.hpp"
#include "components/render/shaders.hpp"
#include "tests/scene/stage.hpp"
#include "tests/support/files.hpp"

namespace farshore::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct DriverFaults : Stage {
    DriverFaults() { options.log = warnings.log; }

    osg::State& state() {
        camera().getGraphicsContext()->makeCurrent();
        return *camera().getGraphicsContext()->getState();
    }

    Warnings warnings;
};

TEST_F(DriverFaults, OpenGlOlderThan43GivesOneWarningAndLeavesTheHostsFrame) {
    frame();
    float& version = state().get<osg::GLExtensions>()->glVersion;
    const float real = std::exchange(version, 3.3F);
    show(above(0, 0, 100));
    EXPECT_EQ(count(frame(), Hue::Background), pixels);
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("needs OpenGL 4.3")));
    EXPECT_TRUE(scene->pick({0, 0, 9}, {0, 0, -9})) << "what needs no GL goes on";
    version = real;  // OSG keeps it for the next context.
}

TEST_F(DriverFaults, AShaderThatIsRefusedGivesOneWarningAndTheRestIsDrawn) {
    show(above(0, 0, 100));
    const auto refused =
        render::Gl(state()).techniques().make({.files = {"look/bloom.comp"}, .units = {"#version 430\nnonsense"}});
    frame();
    EXPECT_FALSE(render::Gl(state()).apply(*refused));
    EXPECT_EQ(count(frame(), Hue::Green), pixels);
    EXPECT_THAT(warnings.lines, ElementsAre(AllOf(HasSubstr("left out"), HasSubstr("look/bloom.comp"))));
}

}  // namespace
}  // namespace farshore::test
