#pragma once

#include <functional>

#include "components/world/source.hpp"

namespace farshore::test {

inline constexpr core::Rgba red{200, 0, 0};
inline constexpr core::Rgba green{0, 200, 0};
inline constexpr core::Rgba blue{0, 0, 200};
inline constexpr core::Rgba grey{128, 128, 128};
inline constexpr core::Rgba white{255, 255, 255};

/// Flat green ground, 4 km square round the origin, until a test says otherwise.
struct World : world::WorldSource {
    World();

    /// Replaces the ground's layers. Their textures repeat every `tileSize` metres.
    void setLayers(std::vector<world::LayerImages> images, double tileSize = 64);
    world::ModelId addModel(std::vector<world::Part> parts);
    void place(world::Object object);

    const world::WorldInfo& info() const override { return facts; }
    std::vector<float> readHeights(const core::Grid& grid) const override;
    world::Ground readGround(const core::Grid& grid) const override;
    world::LayerImages readLayer(world::LayerId id) const override { return layers.at(id); }
    std::optional<std::vector<world::Object>> readObjects(const world::ObjectQuery& query) const override;
    std::vector<world::Object> readGroundcover(const core::Rect& area) const override;
    std::shared_ptr<const world::Model> readModel(world::ModelId id) const override { return models.at(id); }

    world::WorldInfo facts{.area = {{-2048, -2048}, {2048, 2048}}, .layerTextureSize = 32};
    std::function<double(double x, double y)> height = [](double, double) { return 0; };
    std::function<int(double x, double y)> layerAt = [](double, double) { return 0; };
    std::function<void(const core::Grid&)> beforeRead = [](const core::Grid&) {};
    std::vector<world::LayerImages> layers;
    std::vector<std::shared_ptr<const world::Model>> models;
    std::vector<world::Object> objects;
    std::vector<world::Object> groundcover;
};

[[nodiscard]] world::LayerImages plainLayer(core::Rgba color);
/// 32 pixels square, with a colour for each half.
[[nodiscard]] core::Image halves(core::Rgba left, core::Rgba right);
/// The normal map of a pyramid, whose faces slope down to the four edges.
[[nodiscard]] core::Image pyramidNormals();

/// Rolling and up to 60 m high, in patches of two textured layers, with white blocks on it. `centre` moves it all.
[[nodiscard]] World hills(const osg::Vec2d& centre = {});
/// Tables 1000 m high with sheer sides, on a plain.
[[nodiscard]] World cliffs();
/// A green cone at the origin, 100 m high and 100 m in radius, on a plain.
[[nodiscard]] World loneHill();

/// A rectangle that faces along `right` x `up`, with the whole texture on it.
[[nodiscard]] world::Part card(const world::Material& material, const osg::Vec3f& centre, const osg::Vec3f& right,
                               const osg::Vec3f& up);
/// 24 vertices and 12 triangles: few enough to be merged.
[[nodiscard]] world::Part box(const world::Material& material, const osg::Vec3f& centre, const osg::Vec3f& halfSize);

}  // namespace farshore::test
