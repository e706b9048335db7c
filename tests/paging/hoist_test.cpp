#include "components/render/hoist.hpp"

#include <gtest/gtest.h>

namespace farshore::render {
namespace {

TEST(Hoisting, ABlocksMembersBecomeGlobalsAfterIt) {
    EXPECT_EQ(withUniformsHoisted("layout(std140, binding = 4) uniform Sky {\n"
                                  "    // Its colours; all linear.\n"
                                  "    vec3 zenith;\n"
                                  "    vec4 layers[count + 1];\n"
                                  "};\n"
                                  "float low;\n"),
              "layout(std140, binding = 4) uniform Sky {\n"
              "    // Its colours; all linear.\n"
              "    vec3 stored_zenith;\n"
              "    vec4 stored_layers[count + 1];\n"
              "};\n"
              "vec3 zenith = stored_zenith;\n"
              "vec4 layers[count + 1] = stored_layers;\n"
              "float low;\n");
}

TEST(Hoisting, APlainUniformBecomesAGlobalAndASamplerStays) {
    EXPECT_EQ(withUniformsHoisted("layout(location = 3) uniform int lamps;\n"
                                  "layout(binding = 2) uniform sampler2D noise;\n"),
              "layout(location = 3) uniform int stored_lamps;\n"
              "int lamps = stored_lamps;\n"
              "layout(binding = 2) uniform sampler2D noise;\n");
}

}  // namespace
}  // namespace farshore::render
