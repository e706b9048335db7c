#include <fmt/core.h>

#include "tests/assets/fixtures.hpp"

namespace farshore::sources::assets {
namespace {

using testing::FieldsAre;
using testing::FloatNear;

/// A node that holds a light, after any other `keys`.
std::string holder(int light, const std::string& keys = "") {
    return fmt::format(R"({{{} "extensions": {{"KHR_lights_punctual": {{"light": {}}}}}}})", keys, light);
}

/// With no mesh. The nodes are children of one more, which has `rootKeys`.
std::string gltf(const std::string& lights, const std::vector<std::string>& nodes = {holder(0)},
                 const std::string& rootKeys = "") {
    std::string children;
    std::string list;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        children += (i > 0 ? "," : "") + std::to_string(i + 1);
        list += ',' + nodes[i];
    }
    return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [0]}}],
        "extensionsUsed": ["KHR_lights_punctual"], "extensionsRequired": ["KHR_lights_punctual"],
        "extensions": {{"KHR_lights_punctual": {{"lights": [{}]}}}}, "nodes": [{{{} "children": [{}]}}{}]}})",
                       lights, rootKeys, children, list);
}

const std::string point = R"({"type": "point"})";

std::string pointWith(const std::string& keys) {
    return R"({"type": "point", )" + keys + '}';
}

using Lights = Models;

TEST_F(Lights, AModelMayBeOnlyALight) {
    const world::Model& model =
        load("a.gltf", gltf(pointWith(R"("color": [0.5, 0.2140, 0], "intensity": 500, "range": 7)")));
    EXPECT_THAT(model.parts, IsEmpty());
    EXPECT_THAT(model.lights, ElementsAre(FieldsAre(IsAt(0, 0, 0), Rgba{188, 127, 0}, 7, 1)));
    EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Lights, NodesMoveALightButDoNotScaleItsRange) {
    const std::string file = gltf(pointWith(R"("range": 7)"), {holder(0, R"("translation": [1, 2, 3],)")},
                                  R"("translation": [10, 0, 0], "rotation": [0, 1, 0, 0], "scale": [2, 2, 2],)");
    const world::Light& light = load("a.gltf", file).lights.at(0);
    EXPECT_THAT(light.position, IsAt(8, 6, 4));  // (8, 4, -6) with y up.
    EXPECT_EQ(light.radius, 7);
}

TEST_F(Lights, NodesMayShareALightOrANameAndSpotsArePointsAndSunsAreIgnored) {
    const std::string lights = R"({"type": "directional"}, {"type": "spot", "spot": {}, "color": [1, 0, 0]},
        {"type": "point", "color": [0, 0, 1]})";
    const auto at = [](int light, int x) {
        return holder(light, fmt::format(R"("name": "Lamp", "translation": [{}, 0, 0],)", x));
    };
    const auto is = [](Rgba color, int x) { return FieldsAre(IsAt(x, 0, 0), color, testing::_, testing::_); };
    EXPECT_THAT(load("a.gltf", gltf(lights, {at(2, 1), at(0, 2), at(1, 3), at(2, 4)})).lights,
                ElementsAre(is(blue, 1), is(red, 3), is(blue, 4)));
    EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Lights, CandelaGiveAnIntensityAndARangeUpToACap) {
    const std::tuple<const char*, float, float> cases[] = {
        {"5", 0.1, 3.162}, {"125", 0.5, 7.071}, {"543.5", 1.043, 10.211}, {"54351", 4, 20}, {"1e300", 4, 20}};
    for (const auto& [candela, intensity, radius] : cases) {
        EXPECT_THAT(
            load(fmt::format("{}.gltf", candela), gltf(pointWith(fmt::format(R"("intensity": {})", candela)))).lights,
            ElementsAre(FieldsAre(testing::_, Rgba(), FloatNear(radius, 1e-3), FloatNear(intensity, 1e-3))));
    }
    EXPECT_EQ(load("far.gltf", gltf(pointWith(R"("range": 1e300)"))).lights.at(0).radius, 1000);
    EXPECT_THAT(load("off.gltf", gltf(pointWith(R"("intensity": 0, "range": 5)"))).lights, IsEmpty());
    EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Lights, ADerivedRangeIsInTheWorldsUnits) {
    const Library inches(warnings.log, {.unitsPerMetre = 40});
    EXPECT_EQ(inches.model(folder.write("a.gltf", gltf(pointWith(R"("intensity": 500)"))))->lights.at(0).radius, 400);
}

TEST_F(Lights, BadOnesAreLeftOutWithOneWarning) {
    int count = 0;
    const auto expectOnlyTheGoodOne = [&](const std::string& bad, const std::string& keys) {
        warnings.lines.clear();
        const std::string name = fmt::format("{}.gltf", ++count);
        EXPECT_EQ(load(name, gltf(point + ',' + bad, {holder(1, keys), holder(0), holder(1, keys)})).lights.size(), 1);
        EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr(name + ": light 1 is left out"))) << bad;
    };
    for (const char* keys : {R"("intensity": -1)", R"("intensity": "NaN")", R"("range": -2)", R"("range": null)",
                             R"("color": [1, -1, 1])", R"("color": [1, 1])"}) {
        expectOnlyTheGoodOne(pointWith(keys), "");
    }
    expectOnlyTheGoodOne(point, R"("translation": [1e300, 0, 0],)");
}

TEST_F(Lights, ALightThatIsMissingOrInfiniteRefusesTheModel) {
    refusal("missing.gltf", gltf(point, {holder(1)}));
    refusal("infinite.gltf", gltf(pointWith(R"("intensity": 1e999)")));
}

TEST_F(Lights, ThosePastTheLimitAreLeftOut) {
    EXPECT_EQ(load("a.gltf", gltf(point, std::vector(256, holder(0)))).lights.size(), 256);
    EXPECT_EQ(load("b.gltf", gltf(point, std::vector(257, holder(0)))).lights.size(), 256);
    EXPECT_THAT(warnings.lines, ElementsAre(AllOf(HasSubstr("b.gltf"), HasSubstr("257"), HasSubstr("limit of 256"))));
}

}  // namespace
}  // namespace farshore::sources::assets
