#include "components/objects/solids.hpp"

#include <map>
#include <utility>

#include "components/world/boxtree.hpp"
#include "components/world/onmap.hpp"
#include "components/world/solid.hpp"

namespace farshore::objects {
namespace {

constexpr int tileLevel = -2;
constexpr double reachCells = 0.75;
constexpr std::size_t mostCorners = 3 << 18;  ///< In one tile. The objects that follow are left out.

}  // namespace

void SolidPage::upload(render::Gl& gl) {
    if (!corners.empty()) buffer = gl.makeBuffer(render::bytesOf(std::exchange(corners, {})));
}

std::vector<world::Object> Solids::objectsIn(const core::Rect& area) const {
    const std::shared_ptr<const world::ObjectEditTree> edits = edits_;
    std::vector<world::Object> objects = source_.readObjects({area}).value_or({});
    std::erase_if(objects, [&](const world::Object& object) { return edits->of(object.id).hidesOriginal(); });
    const auto isNear = [&](const world::ObjectEditTree::Cluster& cluster) {
        const osg::BoundingBoxd& box = cluster.origins;
        return world::touch(area, {{box.xMin(), box.yMin()}, {box.xMax(), box.yMax()}});
    };
    edits->forEachPlaced(isNear, [&](const world::Object& object) {
        if (area.contains(world::onMap(object.position))) objects.push_back(object);
    });
    return objects;
}

std::shared_ptr<render::Resource> Solids::build(const core::Tile& tile) const {
    const core::Rect area = tile.area(source_.info().cellSize);
    auto page = std::make_shared<SolidPage>();
    page->origin = {area.min, 0};
    std::map<world::ModelId, std::vector<osg::Vec3f>> shapes;
    for (const world::Object& object : objectsIn(area)) {
        if (page->corners.size() > mostCorners) break;
        const auto [shape, isNew] = shapes.try_emplace(object.model);
        if (isNew) shape->second = world::solidTriangles(*source_.readModel(object.model));
        for (const osg::Vec3f& corner : shape->second)
            page->corners.emplace_back(object.position - page->origin + object.rotation * corner * object.scale);
    }
    page->bytes = render::bytesOf(page->corners).size();
    return page;
}

SolidPages Solids::select(const terrain::Survey& survey, const world::ObjectEditTree& edits, render::Pager& pager,
                          render::Pager::ViewId view, Selection& waiting) {
    if (std::exchange(isStale_, false)) {
        edits_ = std::make_shared<const world::ObjectEditTree>(edits);
        pager.refresh([this](const render::PageBuilder& builder, const core::Tile&) { return &builder == this; });
    }
    SolidPages pages;
    const double cellSize = survey.world.cellSize;
    const osg::Vec2d eye = world::onMap(survey.viewpoint.eye);
    core::forEachTile(
        core::Rect{eye, eye}.grown(reachCells * cellSize), tileLevel, cellSize, [&](const core::Tile& tile) {
            const auto [page, coming] = pager.want(view, *this, tile, survey.urgencyOf({.tile = tile}, true, 0.25F));
            if (coming) waiting.await(true);
            if (page != nullptr) pages.push_back(std::static_pointer_cast<const SolidPage>(page->shared_from_this()));
        });
    return pages;
}

}  // namespace farshore::objects
