#include "components/world/editableworld.hpp"

#include <algorithm>
#include <cmath>

#include "components/core/random.hpp"
#include "components/core/require.hpp"
#include "components/world/answers.hpp"
#include "components/world/boxtree.hpp"
#include "components/world/brushes.hpp"
#include "components/world/changes.hpp"
#include "components/world/checked.hpp"
#include "components/world/editindex.hpp"
#include "components/world/facet.hpp"
#include "components/world/onmap.hpp"

namespace farshore::world {
namespace {

using core::require;

using enum GroundEdit::Kind;

constexpr double widestLimitMetres = 10000;
constexpr double largestRadiusMetres = 2000;
constexpr double standingMetres = 1;

WorldInfo widened(WorldInfo info, const EditLimits& limits) {
    for (const double limit : {limits.belowMetres, limits.aboveMetres})
        require(limit >= 0 && limit <= widestLimitMetres, "EditableWorld needs limits from 0 to 10 km");
    info.lowest -= limits.belowMetres * info.unitsPerMetre;
    info.highest += limits.aboveMetres * info.unitsPerMetre;
    return info;
}

void check(const GroundEdit& edit, const WorldInfo& info) {
    const auto isShare = [](float value) { return value >= 0 && value <= 1; };
    require(edit.kind <= Fill, "an edit needs one of the five kinds");
    require(touch({edit.centre, edit.centre}, info.area), "an edit needs a centre within the world's area");
    require(edit.radius > 0 && edit.radius <= largestRadiusMetres * info.unitsPerMetre,
            "an edit needs a radius above 0 and at most 2 km");
    require(std::isfinite(edit.height), "an edit needs a finite height");
    require(edit.kind != Paint || edit.layer < info.layers.size(), "an edit can paint only the world's layers");
    require(isShare(edit.hardness) && isShare(edit.strength), "an edit needs a hardness and a strength from 0 to 1");
}

/// Of the layers at a point, from 0 to 1.
float shareReplaced(const std::vector<LayerWeights>& before, const std::vector<LayerWeights>& after, std::size_t i) {
    int lost = 0;
    for (const LayerWeights& layer : before) {
        const auto now = std::ranges::find(after, layer.layer, &LayerWeights::layer);
        lost += std::max(0, layer.weights[i] - (now == after.end() ? 0 : now->weights[i]));
    }
    return static_cast<float>(lost) / 255;
}

}  // namespace

struct EditableWorld::Inner {
    Inner(std::shared_ptr<const WorldSource> unedited, const EditLimits& limits)
        : source(std::move(unedited)),
          info(widened(source->info(), limits)),
          spacing(info.cellSize / cellIntervals),
          subscription(source->subscribe([this](const core::Rect& area) { announcer.announce(area); })) {}

    /// On a coarse grid a brush is up to one spacing wider.
    [[nodiscard]] EditIndex::Found find(const core::Grid& grid, std::initializer_list<GroundEdit::Kind> kinds) const {
        return index.find(grid.area().grown(grid.spacing), kinds);
    }

    /// Of the finest lattice.
    [[nodiscard]] osg::Vec2d cornerBefore(const osg::Vec2d& point) const {
        return osg::Vec2d(std::floor(point.x() / spacing), std::floor(point.y() / spacing)) * spacing;
    }

    [[nodiscard]] std::vector<std::uint8_t> readHoles(const core::Grid& grid) const {
        std::vector<std::uint8_t> holes = holesIn(*source, grid);
        if (const EditIndex::Found edits = index.find(grid.area(), {Cut, Fill}); !edits.empty()) {
            holes.resize(grid.count());
            Brushes{info, grid, edits}.cut(holes);
        }
        return holes;
    }

    /// Moves it as the finest mesh has moved, if it stood on that. False if it has fallen into a hole.
    bool settle(Object& object, double tolerance) const {
        const osg::Vec2d point = onMap(object.position);
        if (!index.touches(core::Rect{point, point}.grown(spacing))) return true;
        const core::Grid quad{cornerBefore(point), spacing, 2};
        std::vector<float> heights = heightsIn(*source, quad);
        const osg::Vec2d within = (point - quad.origin) / spacing;
        const auto ground = [&, facet = Facet(2, 0, 0, within.x(), within.y())] {
            return facet.height({heights[facet.corners[0]], heights[facet.corners[1]], heights[facet.corners[2]]});
        };
        const double before = ground();
        if (std::abs(object.position.z() - before) > tolerance) return true;
        Brushes{info, quad, index.find(quad.area(), {Raise, Flatten})}.shape(heights);
        object.position.z() += ground() - before;

        std::uint8_t isHole = 0;
        Brushes{info, quadsOf(quad), index.find(quad.area(), {Cut, Fill})}.cut({&isHole, 1});
        return isHole == 0;
    }

    void settleAll(std::vector<Object>& objects, const core::Rect& area, double tolerance) const {
        if (!index.touches(area.grown(spacing))) return;
        std::size_t kept = 0;
        for (Object& object : objects) {
            if (settle(object, tolerance)) objects[kept++] = object;
        }
        objects.resize(kept);
    }

    void clearPainted(std::vector<Object>& plants, const core::Rect& area) const {
        const EditIndex::Found edits = index.find(area.grown(spacing), {Paint});
        if (edits.empty() || plants.empty()) return;
        const int intervals = static_cast<int>(std::max(area.size().x(), area.size().y()) / spacing) + 2;
        const core::Grid grid{cornerBefore(area.min), spacing, intervals + 1};
        const Ground before = groundIn(*source, grid);
        std::vector<LayerWeights> after = before.layers;
        Brushes{info, grid, edits}.paint(after);
        std::erase_if(plants, [&](const Object& plant) {
            const osg::Vec2d place = (onMap(plant.position) - grid.origin) / spacing;
            const auto nearest = [&](double along) {
                return std::clamp<int>(static_cast<int>(std::lround(along)), 0, intervals);
            };
            const std::size_t i = grid.index(nearest(place.x()), nearest(place.y()));
            return core::Random(~plant.id).unit() < shareReplaced(before.layers, after, i);
        });
    }

    const std::shared_ptr<const WorldSource> source;
    const WorldInfo info;
    const double spacing;
    EditIndex index{info};
    Announcer announcer;
    Subscription subscription;
};

EditableWorld::EditableWorld(std::shared_ptr<const WorldSource> source, const EditLimits& limits)
    : inner_(std::make_unique<Inner>(checked(std::move(source)), limits)) {}

EditableWorld::~EditableWorld() = default;

void EditableWorld::apply(const GroundEdit& edit) {
    apply(std::span(&edit, 1));
}

void EditableWorld::apply(std::span<const GroundEdit> edits) {
    for (const GroundEdit& edit : edits) check(edit, info());
    inner_->index.add(edits);
    for (const GroundEdit& edit : edits) inner_->announcer.announce(footprintOf(edit, info()));
}

std::vector<GroundEdit> EditableWorld::edits(std::size_t first) const {
    return inner_->index.from(first);
}

const WorldInfo& EditableWorld::info() const {
    return inner_->info;
}

std::vector<float> EditableWorld::readHeights(const core::Grid& grid) const {
    std::vector<float> heights = heightsIn(*inner_->source, grid);
    Brushes{info(), grid, inner_->find(grid, {Raise, Flatten})}.shape(heights);
    return heights;
}

Ground EditableWorld::readGround(const core::Grid& grid) const {
    Ground ground = groundIn(*inner_->source, grid);
    if (const auto edits = inner_->find(grid, {Raise, Flatten}); !edits.empty())
        Brushes{info(), grid, edits}.shape(ground);
    if (const auto edits = inner_->find(grid, {Paint}); !edits.empty())
        Brushes{info(), grid, edits}.paint(ground.layers);
    if (ground.canopy.empty()) return ground;
    const std::vector<std::uint8_t> holes = readHoles(grid);
    for (std::size_t i = 0; i < holes.size(); ++i) {
        if (holes[i] != 0) ground.canopy[i].a = 0;
    }
    return ground;
}

LayerImages EditableWorld::readLayer(LayerId layer) const {
    return inner_->source->readLayer(layer);
}

std::vector<std::uint8_t> EditableWorld::readHoles(const core::Grid& grid) const {
    return inner_->readHoles(grid);
}

std::optional<std::vector<Object>> EditableWorld::readObjects(const ObjectQuery& query) const {
    std::optional<std::vector<Object>> objects = inner_->source->readObjects(query);
    if (objects) inner_->settleAll(*objects, query.area, standingMetres * info().unitsPerMetre);
    return objects;
}

std::vector<Object> EditableWorld::readGroundcover(const core::Rect& area) const {
    std::vector<Object> plants = inner_->source->readGroundcover(area);
    inner_->clearPainted(plants, area);
    inner_->settleAll(plants, area, HUGE_VAL);
    return plants;
}

std::shared_ptr<const Model> EditableWorld::readModel(ModelId model) const {
    return inner_->source->readModel(model);
}

Subscription EditableWorld::subscribe(const ChangeListener& listener) const {
    return inner_->announcer.subscribe(listener);
}

}  // namespace farshore::world
