#include <algorithm>
#include <set>
#include <stdexcept>

#include <gtest/gtest.h>
#include <osg/BoundingBox>

#include "components/sources/procedural/builtin.hpp"
#include "components/sources/procedural/canvas.hpp"

namespace farshore::sources::procedural {
namespace {

/// How much a column, or a row, differs from the one before it.
int contrast(const core::Image& image, int line, bool rows) {
    const auto green = [&](int a, int b) { return rows ? image.at(b, a).g : image.at(a, b).g; };
    int sum = 0;
    for (int i = 0; i < image.width; ++i) sum += std::abs(green(line, i) - green((line + 511) % 512, i));
    return sum;
}

void expectSeamless(const core::Image& image) {
    ASSERT_EQ(image.width, 512);
    ASSERT_EQ(image.height, 512);
    for (const bool rows : {false, true}) {
        int greatest = 0;
        for (int line = 1; line < 512; ++line) greatest = std::max(greatest, contrast(image, line, rows));
        EXPECT_LE(contrast(image, 0, rows), greatest);
    }
}

TEST(Grounds, AreSeamlessAndTheSameEachTime) {
    for (const std::string_view name : groundNames()) {
        SCOPED_TRACE(name);
        const world::LayerImages images = makeGround(name);
        expectSeamless(images.color);
        expectSeamless(images.normalMap);
        EXPECT_TRUE(images.color.pixels == makeGround(name).color.pixels);
    }
}

TEST(Grounds, AreEvenAndLevelAtTheScaleOfTheirTile) {
    for (const std::string_view name : groundNames()) {
        SCOPED_TRACE(name);
        const world::LayerImages images = makeGround(name);
        const auto [darkest, lightest] =
            std::ranges::minmax(core::resized(images.color, 4, 4).pixels, {}, &core::Rgba::g);
        EXPECT_LE(lightest.g - darkest.g, 12);
        const core::Rgba normal = core::mipmapped(images.normalMap).back().pixels.front();
        EXPECT_NEAR(normal.r, 128, 4);
        EXPECT_NEAR(normal.g, 128, 4);
    }
}

TEST(Canvas, ABumpsNormalsPointAwayFromIt) {
    Canvas canvas(16);
    canvas.shade([](int x, int y, Color&, float& height) { height = -std::hypot(x - 8.0F, y - 8.0F); });
    const core::Image normals = canvas.images(1).normalMap;
    EXPECT_NEAR(normals.at(11, 8).r, 127.5 * (1 + std::sqrt(0.5)), 1);
    EXPECT_NEAR(normals.at(8, 11).g, 127.5 * (1 + std::sqrt(0.5)), 1);
}

void expectSound(const world::Part& part) {
    ASSERT_EQ(part.indices.size() % 3, 0U);
    ASSERT_LT(std::ranges::max(part.indices), part.vertices.size());
    for (const world::Vertex& vertex : part.vertices) {
        ASSERT_TRUE(vertex.position.valid() && vertex.uv.valid());
        ASSERT_NEAR(vertex.normal.length(), 1, 1e-4);
    }
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
        const auto corner = [&](int k) { return part.vertices[part.indices[i + k]]; };
        const osg::Vec3f face = (corner(1).position - corner(0).position) ^ (corner(2).position - corner(0).position);
        ASSERT_GT(face.length(), 0);
        if (part.material->twoSided) continue;
        ASSERT_GT(face * (corner(0).normal + corner(1).normal + corner(2).normal), 0) << "it is inside out";
    }
}

TEST(Models, AreSoundAndReachIntoTheGround) {
    const ModelMaker maker;
    for (const std::string_view name : modelNames()) {
        SCOPED_TRACE(name);
        float lowest = 0;
        for (const world::Part& part : maker.make(name).parts) {
            expectSound(part);
            for (const world::Vertex& vertex : part.vertices) lowest = std::min(lowest, vertex.position.z());
        }
        EXPECT_LT(lowest, swayOf(name) == 1 ? -0.03 : -0.2);
    }
}

TEST(Models, TreesAreLightAndShareThreeMaterials) {
    const ModelMaker maker;
    std::set<const world::Material*> materials;
    for (const std::string_view name : {"spruce", "fir", "pine", "oak", "beech", "birch", "bush"}) {
        std::size_t vertices = 0;
        for (const world::Part& part : maker.make(name).parts) {
            vertices += part.vertices.size();
            materials.insert(part.material.get());
        }
        EXPECT_LE(vertices, 700U) << name;
    }
    EXPECT_EQ(materials.size(), 3U);
}

TEST(Models, PlantsAreLightAndHaveTheNormalAndMeanColourOfTheirGround) {
    const auto meanColor = [](const core::Image& image) {
        osg::Vec4d sum;
        for (const core::Rgba pixel : image.pixels) sum += osg::Vec4d(pixel.r, pixel.g, pixel.b, 1) * pixel.a;
        return sum / sum.w();
    };
    for (const auto& [name, ground] : {std::pair{"grass_tuft", "grass"},
                                       {"meadow_flowers", "grass"},
                                       {"dry_tuft", "dry_grass"},
                                       {"field_flowers", "dry_grass"},
                                       {"fern", "forest_floor"}}) {
        SCOPED_TRACE(name);
        const world::Model plant = ModelMaker().make(name);
        ASSERT_EQ(plant.parts.size(), 1U);
        const world::Part& part = plant.parts.front();
        EXPECT_LE(part.indices.size(), 3 * 12U);
        for (const world::Vertex& vertex : part.vertices) EXPECT_EQ(vertex.normal, osg::Z_AXIS);
        const osg::Vec4d difference = meanColor(*part.material->texture) - meanColor(makeGround(ground).color);
        for (const int channel : {0, 1, 2}) EXPECT_NEAR(difference[channel], 0, 255 * 0.06);
    }
}

TEST(Models, OnlyLampsHaveALightAndItIsWarmAndAmongWhatGlows) {
    const ModelMaker maker;
    for (const std::string_view name : modelNames()) {
        SCOPED_TRACE(name);
        const world::Model model = maker.make(name);
        ASSERT_EQ(model.lights.size(), name == "torch" || name == "lantern" || name == "lighthouse" ? 1U : 0U);
        osg::BoundingBoxf glowing;
        for (const world::Part& part : model.parts) {
            if (!part.material->unlit) continue;
            for (const world::Vertex& vertex : part.vertices) glowing.expandBy(vertex.position);
        }
        for (const world::Light& light : model.lights) {
            EXPECT_TRUE(glowing.contains(light.position));
            EXPECT_TRUE(light.color.r > light.color.g && light.color.g > light.color.b);
            EXPECT_GT(light.radius, 1.5F * light.position.z()) << "it does not light the ground";
        }
    }
}

TEST(Models, ATorchsFlameIsAdditiveAndFadesOutBeforeItsEdges) {
    const world::Model torch = ModelMaker().make("torch");
    const auto flame =
        std::ranges::find(torch.parts, world::Alpha::Add, [](const world::Part& part) { return part.material->alpha; });
    ASSERT_NE(flame, torch.parts.end());
    const core::Image& image = *flame->material->texture;
    const int last = image.width - 1;
    EXPECT_GT(image.at(last / 2, last / 4).a, 128);
    for (int i = 0; i <= last; ++i) {
        EXPECT_EQ(image.at(i, 0).a + image.at(i, last).a + image.at(0, i).a + image.at(last, i).a, 0) << i;
    }
}

TEST(Models, DoNotDependOnWhatWasMadeBefore) {
    const ModelMaker used;
    for (const std::string_view name : modelNames()) {
        EXPECT_TRUE(std::ranges::equal(used.make(name).parts, ModelMaker().make(name).parts, [](auto& a, auto& b) {
            return a.material->texture->pixels == b.material->texture->pixels &&
                   std::ranges::equal(a.vertices, b.vertices, {}, &world::Vertex::position, &world::Vertex::position);
        })) << name;
    }
}

TEST(Builtins, AnUnknownNameIsRefused) {
    EXPECT_THROW(std::ignore = makeGround("lava"), std::invalid_argument);
    EXPECT_THROW(std::ignore = ModelMaker().make("castle"), std::invalid_argument);
    EXPECT_THROW(std::ignore = makeMask(""), std::invalid_argument);
}

}  // namespace
}  // namespace farshore::sources::procedural
