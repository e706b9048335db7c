#include "components/objects/groundcover.hpp"

#include <cmath>

#include "components/core/random.hpp"
#include "components/world/onmap.hpp"

namespace farshore::objects {

Groundcover::Groundcover(const world::WorldSource& source, const ModelLibrary& models,
                         const settings::Groundcover& settings)
    : source_(source),
      models_(models),
      density_(settings.density),
      range_(settings.enabled && settings.density > 0 && source.info().hasGroundcover
                 ? std::min(settings.renderingDistance, mostCells * source.info().cellSize)
                 : 0) {}

void Groundcover::select(const terrain::Survey& survey, const terrain::Selection& ground, render::Pager& pager,
                         render::Pager::ViewId view, Selection& selection) const {
    if (range_ <= 0) return;
    const double cellSize = survey.world.cellSize;
    const int level = std::clamp(static_cast<int>(std::ceil(std::log2(range_ / cellSize / 3))), -3, 0);
    const double margin = std::ldexp(cellSize, level);  // For tall plants, and for the next step.

    osg::BoundingBoxd land;
    for (const terrain::Leaf& leaf : ground.leaves) {
        if (leaf.distance < range_ + margin) land.expandBy(leaf.bounds);
    }
    if (!land.valid()) return;

    const osg::Vec3d& eye = survey.viewpoint.eye;
    const osg::Vec2d place = world::onMap(eye);
    core::forEachTile(core::Rect{place, place}.grown(range_ + margin), level, cellSize, [&](const core::Tile& tile) {
        const core::Rect area = tile.area(cellSize);
        const bool hasGround = survey.settings.distantTerrain || survey.activeGrid.contains(area);
        const osg::BoundingBoxd bounds({area.min, land.zMin()}, {area.max, land.zMax() + margin / 8});
        const double distance = render::distance(eye, bounds);
        if (distance > range_ + margin) return;

        const bool shows = hasGround && distance < range_;
        const core::Rect reach = area.grown(margin / 8);
        const bool inView = shows && survey.viewpoint.sees({{reach.min, bounds.zMin()}, {reach.max, bounds.zMax()}});
        const render::Pager::Answer answer =
            pager.want(view, *this, tile, survey.urgencyOf({tile, bounds, distance}, inView, 0.25F));
        if (!shows) return;
        if (answer.coming) selection.await(inView);
        const auto* batches = static_cast<const Batches*>(answer.page);
        if (batches != nullptr && batches->instanceCount > 0)
            selection.shown.push_back({batches, tile, false, distance});
    });
}

std::shared_ptr<render::Resource> Groundcover::build(const core::Tile& tile) const {
    const double cellSize = source_.info().cellSize;
    std::vector<world::Object> plants = source_.readGroundcover(tile.area(cellSize));
    // By id, so that the plants of a lower density are among those of a higher.
    std::erase_if(plants, [&](const world::Object& plant) { return core::Random(plant.id).unit() >= density_; });

    Gatherer gatherer(tile, cellSize, models_);
    for (const Kind& kind : sortIntoKinds(plants, models_)) gatherer.add(kind, {.minSize = 1e-30, .range = range_});
    std::shared_ptr<Batches> batches = std::move(gatherer).finish();
    batches->content = Batches::Content::Groundcover;
    return batches;
}

std::size_t Groundcover::estimateBytes(const core::Tile&) const {
    return 32 << 10;
}

}  // namespace farshore::objects
