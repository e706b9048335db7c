#pragma once

#include <atomic>
#include <cmath>
#include <functional>

#include "components/core/random.hpp"
#include "components/world/source.hpp"

namespace farshore::test {

/// A source whose ground is a function, and whose objects are a list.
class FormulaWorld : public world::WorldSource {
public:
    [[nodiscard]] const world::WorldInfo& info() const override { return about; }
    [[nodiscard]] std::vector<float> readHeights(const core::Grid& grid) const override {
        ++reads;
        return over<float>(grid, height);
    }
    [[nodiscard]] world::Ground readGround(const core::Grid& grid) const override {
        world::Ground ground{.heights = readHeights(grid)};
        for (const auto& [layer, weight] : layers) ground.layers.emplace_back(layer, over<std::uint8_t>(grid, weight));
        return ground;
    }
    [[nodiscard]] world::LayerImages readLayer(world::LayerId) const override { return {}; }
    [[nodiscard]] std::optional<std::vector<world::Object>> readObjects(
        const world::ObjectQuery& query) const override {
        std::vector<world::Object> found;
        for (const world::Object& object : objects) {
            if (query.area.contains(osg::Vec2d(object.position.x(), object.position.y())) &&
                models[object.model]->bound.radius() * object.scale >= query.minRadius) {
                found.push_back(object);
            }
        }
        return found;
    }
    [[nodiscard]] std::shared_ptr<const world::Model> readModel(world::ModelId model) const override {
        return models.at(model);
    }

    /// Neighbouring samples lie 1 to 3 m apart in height, up and down by turns, so every quad is a saddle.
    void makeSaddles() {
        height = [spacing = about.cellSize / world::cellIntervals, metre = about.unitsPerMetre](const osg::Vec2d& at) {
            const auto x = std::llround(at.x() / spacing);
            const auto y = std::llround(at.y() / spacing);
            const float swing = core::Random(core::hash(x, y, 1)).between(0.5F, 1.5F);
            return static_cast<float>((300 + ((x + y) % 2 == 0 ? swing : -swing)) * metre);
        };
    }

    world::WorldInfo about{.area = core::Rect().grown(1e7), .lowest = -100, .highest = 400};
    std::function<float(const osg::Vec2d&)> height = [](const osg::Vec2d&) { return 0.0F; };
    std::vector<std::pair<world::LayerId, std::function<int(const osg::Vec2d&)>>> layers;
    std::vector<std::shared_ptr<const world::Model>> models;
    std::vector<world::Object> objects;
    mutable std::atomic<int> reads = 0;

private:
    template <class Value>
    static std::vector<Value> over(const core::Grid& grid, const auto& formula) {
        std::vector<Value> values;
        for (int row = 0; row < grid.side; ++row) {
            for (int column = 0; column < grid.side; ++column) values.push_back(formula(grid.point(column, row)));
        }
        return values;
    }
};

}  // namespace farshore::test
