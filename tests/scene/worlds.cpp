#include "tests/scene/worlds.hpp"

#include <cmath>

#include "components/core/random.hpp"

namespace farshore::test {
namespace {

template <class Function>
core::Image drawImage(Function colorAt) {
    core::Image image(32, 32);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) image.at(x, y) = colorAt(x - 15.5, y - 15.5);
    }
    return image;
}

template <class Value>
std::vector<Value> sample(const core::Grid& grid, const auto& function) {
    std::vector<Value> values(grid.count());
    for (int row = 0; row < grid.side; ++row) {
        for (int column = 0; column < grid.side; ++column) {
            const osg::Vec2d point = grid.point(column, row);
            values[grid.index(column, row)] = static_cast<Value>(function(point.x(), point.y()));
        }
    }
    return values;
}

/// From -1 to 1 and back. Much like a sine, and cheaper.
double wave(double along, double period) {
    const double turns = along / period;
    return 2 * core::smoothstep(0.0, 0.5, std::abs(turns - std::floor(turns) - 0.5)) - 1;
}

void addFace(world::Part& part, const osg::Vec3f& centre, const osg::Vec3f& right, const osg::Vec3f& up) {
    osg::Vec3f normal = right ^ up;
    normal.normalize();
    for (const unsigned corner : {0, 1, 2, 2, 1, 3}) part.indices.push_back(part.vertices.size() + corner);
    for (const float v : {0.0F, 1.0F}) {
        for (const float u : {0.0F, 1.0F}) {
            part.vertices.push_back({centre + right * (2 * u - 1) + up * (2 * v - 1), normal, {u, v}});
        }
    }
}

}  // namespace

World::World() {
    setLayers({plainLayer(green)});
}

void World::setLayers(std::vector<world::LayerImages> images, double tileSize) {
    layers = std::move(images);
    facts.layers.assign(layers.size(), {"layer", tileSize});
}

world::ModelId World::addModel(std::vector<world::Part> parts) {
    models.push_back(std::make_shared<world::Model>("model", std::move(parts)));
    return models.size() - 1;
}

void World::place(world::Object object) {
    object.id = objects.size();
    objects.push_back(object);
}

std::vector<float> World::readHeights(const core::Grid& grid) const {
    beforeRead(grid);
    return sample<float>(grid, height);
}

std::vector<world::Object> World::readGroundcover(const core::Rect& area) const {
    std::vector<world::Object> plants = groundcover;
    std::erase_if(plants,
                  [&](const world::Object& plant) { return !area.contains({plant.position.x(), plant.position.y()}); });
    return plants;
}

world::Ground World::readGround(const core::Grid& grid) const {
    world::Ground ground{readHeights(grid)};
    const auto chosen = sample<world::LayerId>(grid, layerAt);
    for (std::size_t id = 0; id < layers.size(); ++id) {
        if (!std::ranges::contains(chosen, id)) continue;
        std::vector<std::uint8_t> weights(grid.count());
        std::ranges::transform(chosen, weights.begin(), [id](std::size_t layer) { return layer == id ? 255 : 0; });
        ground.layers.push_back({static_cast<world::LayerId>(id), std::move(weights)});
    }
    return ground;
}

std::optional<std::vector<world::Object>> World::readObjects(const world::ObjectQuery& query) const {
    std::vector<world::Object> found;
    std::ranges::copy_if(objects, std::back_inserter(found), [&](const world::Object& object) {
        return query.area.contains(osg::Vec2d(object.position.x(), object.position.y())) &&
               readModel(object.model)->bound.radius() * object.scale >= query.minRadius;
    });
    return found.size() > query.limit ? std::nullopt : std::optional(found);
}

world::LayerImages plainLayer(core::Rgba color) {
    return {{1, 1, color}};
}

core::Image halves(core::Rgba left, core::Rgba right) {
    return drawImage([&](double x, double) { return x < 0 ? left : right; });
}

core::Image pyramidNormals() {
    const auto tilt = [](double side) { return core::toByte(side < 0 ? 0.25F : 0.75F); };
    return drawImage([&](double x, double y) {
        return std::abs(x) > std::abs(y) ? core::Rgba{tilt(x), 128, 238} : core::Rgba{128, tilt(y), 238};
    });
}

World hills(const osg::Vec2d& centre) {
    World world;
    world.facts.area = core::Rect{centre, centre}.grown(2048);
    world.facts.highest = 60;
    world.height = [centre](double x, double y) {
        x -= centre.x();
        y -= centre.y();
        return 30 + 27 * wave(x, 470) * wave(y, 610) + 3 * wave(x + y, 71);
    };
    world.layerAt = [centre](double x, double y) { return wave(x - centre.x(), 330) > wave(y - centre.y(), 270); };
    world.setLayers({{halves({40, 140, 30}, {70, 170, 50})}, {halves({150, 110, 60}, {180, 140, 80})}}, 8);

    const world::ModelId block = world.addModel({box({}, {0, 0, 4}, {3, 2, 5})});
    core::Random random(1);
    for (int i = 0; i < 200; ++i) {
        const osg::Vec2d at = centre + osg::Vec2d{random.between(-500, 500), random.between(-500, 500)};
        world.place(
            {.model = block, .position = {at, world.heightAt(at)}, .rotation = {random.between(0, 6), osg::Z_AXIS}});
    }
    return world;
}

World cliffs() {
    World world;
    world.facts.highest = 1000;
    world.height = [](double x, double y) {
        if (x * x + y * y > 1500 * 1500) return 0.0;
        return 1000 * core::smoothstep(0.2, 0.25, wave(x + 0.3 * y, 730) * wave(y, 910));
    };
    return world;
}

World loneHill() {
    World world;
    world.facts.highest = 100;
    world.height = [](double x, double y) { return std::max(0.0, 100 - std::sqrt(x * x + y * y)); };
    return world;
}

world::Part card(const world::Material& material, const osg::Vec3f& centre, const osg::Vec3f& right,
                 const osg::Vec3f& up) {
    world::Part part{std::make_shared<world::Material>(material)};
    addFace(part, centre, right, up);
    return part;
}

world::Part box(const world::Material& material, const osg::Vec3f& centre, const osg::Vec3f& halfSize) {
    world::Part part{std::make_shared<world::Material>(material)};
    for (int axis = 0; axis < 3; ++axis) {
        const auto half = [&](int offset) {
            osg::Vec3f along;
            along[(axis + offset) % 3] = halfSize[(axis + offset) % 3];
            return along;
        };
        addFace(part, centre + half(0), half(1), half(2));
        addFace(part, centre - half(0), half(2), half(1));
    }
    return part;
}

}  // namespace farshore::test
