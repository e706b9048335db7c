#pragma once

#include <functional>

#include "components/world/source.hpp"

namespace farshore::test {

/// 256 x 256 cells of 128 m, made of functions and lists that a test sets.
class MadeWorld : public world::WorldSource {
public:
    world::WorldInfo facts{.area = core::Rect().grown(128 * 128), .layers = {{"only"}}, .layerTextureSize = 16};
    std::function<float(const osg::Vec2d&)> height = [](const osg::Vec2d&) { return 0.0F; };
    /// The one layer that covers a point.
    std::function<world::LayerId(const osg::Vec2d&)> cover = [](const osg::Vec2d&) { return world::LayerId{0}; };
    std::vector<core::Image> textures{core::Image(1, 1)};
    std::vector<std::shared_ptr<const world::Model>> models;
    std::vector<world::Object> objects;

    [[nodiscard]] const world::WorldInfo& info() const override { return facts; }

    [[nodiscard]] std::vector<float> readHeights(const core::Grid& grid) const override {
        std::vector<float> heights(grid.count());
        forEachPoint(grid, [&](std::size_t i, const osg::Vec2d& point) { heights[i] = height(point); });
        return heights;
    }

    [[nodiscard]] world::Ground readGround(const core::Grid& grid) const override {
        world::Ground ground{readHeights(grid)};
        for (std::size_t id = 0; id < textures.size(); ++id) {
            ground.layers.push_back({static_cast<world::LayerId>(id), std::vector<std::uint8_t>(grid.count())});
        }
        forEachPoint(grid,
                     [&](std::size_t i, const osg::Vec2d& point) { ground.layers[cover(point)].weights[i] = 255; });
        return ground;
    }

    [[nodiscard]] world::LayerImages readLayer(world::LayerId layer) const override { return {textures[layer]}; }

    [[nodiscard]] std::optional<std::vector<world::Object>> readObjects(
        const world::ObjectQuery& query) const override {
        std::vector<world::Object> found;
        for (const world::Object& object : objects) {
            if (models[object.model]->bound.radius() * object.scale < query.minRadius) continue;
            if (!query.area.contains(osg::Vec2d(object.position.x(), object.position.y()))) continue;
            if (found.size() == query.limit) return std::nullopt;
            found.push_back(object);
        }
        return found;
    }

    [[nodiscard]] std::shared_ptr<const world::Model> readModel(world::ModelId model) const override {
        return models[model];
    }

private:
    template <class Visit>
    static void forEachPoint(const core::Grid& grid, Visit visit) {
        for (int row = 0; row < grid.side; ++row) {
            for (int column = 0; column < grid.side; ++column) visit(grid.index(column, row), grid.point(column, row));
        }
    }
};

}  // namespace farshore::test
