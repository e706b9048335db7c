#include "components/objects/edited.hpp"

#include "components/objects/heuristics.hpp"
#include "components/world/onmap.hpp"

namespace farshore::objects {

EditedObjects::EditedObjects(const ModelLibrary& models, jobs::Queue& queue, double cellSize,
                             const settings::Terrain& settings, core::Log log)
    : models_(models),
      queue_(queue),
      cellSize_(cellSize),
      minSize_(leastMinSize(settings)),  // So that nothing vanishes for having been moved.
      log_(std::move(log)),
      hidden_(models.store()) {}

void EditedObjects::apply(world::ObjectId id, const world::ObjectEdit& edit) {
    hidden_.set(id, edit.hidesOriginal());
    if (const auto before = cellOf_.extract(id)) {
        cells_.at(before.mapped()).objects.erase(id);
        stale_.insert(before.mapped());
    }
    if (!edit.showsPlaced()) return;
    const core::Tile tile = core::Tile::under(world::onMap(edit.placed.position) / cellSize_, 0);
    cells_[tile].objects[id] = edit.placed;
    cellOf_[id] = tile;
    stale_.insert(tile);
}

void EditedObjects::admit(render::Pager& pager, render::Uploads& uploads) {
    if (const std::shared_ptr<render::Resource> patch = hidden_.commit()) pager.admitNow(patch, uploads);
    std::erase_if(stale_, [&](const core::Tile& tile) {
        Cell& cell = cells_.at(tile);
        if (cell.objects.empty()) return cells_.erase(tile) > 0;
        const bool isWhole = gather(tile, cell);
        pager.admitNow(cell.batches, uploads);
        return isWhole;
    });
    if (!stale_.empty()) return;
    // The cells hold what they need by now.
    std::erase_if(preparing_,
                  [](const auto& entry) { return entry.second.outcome->isDone && entry.second.outcome->model; });
}

bool EditedObjects::gather(const core::Tile& tile, Cell& cell) {
    std::vector<world::Object> ready;
    bool isWhole = true;
    for (const auto& [id, object] : cell.objects) {
        if (models_.peek(object.model)) {
            ready.push_back(object);
        } else if (prepare(object.model)) {
            isWhole = false;
        }
    }
    Gatherer gatherer(tile, cellSize_, models_);
    for (const Kind& kind : sortIntoKinds(ready, models_)) gatherer.add(kind, {.minSize = minSize_});
    cell.batches = std::move(gatherer).finish();
    cell.batches->content = Batches::Content::Edited;
    return isWhole;
}

bool EditedObjects::prepare(world::ModelId model) {
    Preparing& preparing = preparing_[model];
    if (preparing.job) return !preparing.outcome->isDone || preparing.outcome->model;
    preparing.outcome = std::make_shared<Preparing::Outcome>();
    preparing.job = queue_.submit(1e10F, [&models = models_, model, log = log_, outcome = preparing.outcome] {
        log.attempt("a placed object is not shown", [&] { outcome->model = models.get(model); });
        outcome->isDone = true;
    });
    return true;
}

void EditedObjects::select(const terrain::Survey& survey, Selection& selection) const {
    if (!stale_.empty()) selection.await(true);
    const bool pagesAll = objects::pagesAll(survey.settings);
    for (const auto& [tile, cell] : cells_) {
        if (cell.batches->isEmpty()) continue;
        const bool isActive = survey.activeGrid.contains(tile.area(cellSize_));
        const double distance = render::distance(survey.viewpoint.eye, cell.batches->bounds);
        if (distance < survey.viewingDistance && (isActive || pagesAll)) {
            selection.shown.push_back({cell.batches.get(), tile, isActive, distance});
        }
    }
}

}  // namespace farshore::objects
