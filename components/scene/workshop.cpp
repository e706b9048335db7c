#include "components/scene/workshop.hpp"

#include "components/objects/bakecache.hpp"

namespace farshore::scene {
namespace {

objects::ModelLibrary::Bake bakerFor(const settings::Settings& settings, const SceneOptions& options,
                                     const core::Log& log) {
    if (settings.look.objectError <= 0) return {};
    if (!options.cacheFolder || settings.paging.diskCacheSize == 0) return objects::bake;
    const auto cache = std::make_shared<core::DiskCache>(*options.cacheFolder,
                                                         std::size_t{1 << 20} * settings.paging.diskCacheSize, log);
    return [cache](const world::Model& model, objects::Thrift thrift) {
        return objects::bakeOrRecall(model, *cache, thrift);
    };
}

}  // namespace

Workshop::Workshop(const std::shared_ptr<const water::Shore>& shore, const settings::Settings& settings,
                   const SceneOptions& options)
    : relay_(options.log),
      log(relay_.log()),
      source(shore->source),
      chunks(*source, settings, options.reference),
      models(*source, settings.general.anisotropy, bakerFor(settings, options, log)),
      batched(*source, models, settings.terrain, true),
      unbatched(*source, models, settings.terrain, false),
      groundcover(*source, models, settings.groundcover),
      solids(*source),
      water(shore),
      queue(settings.paging.workers > 0 ? settings.paging.workers : jobs::Queue::defaultWorkers(),
            settings.cells.preloadNumThreads, log) {
    preloadLayers();
}

/// The first chunk covers the whole world and would otherwise read every layer, one after another.
void Workshop::preloadLayers() {
    for (std::size_t id = 0; id < source->info().layers.size(); ++id) {
        preloads_.push_back(queue.submit(1e20F, [this, id] {
            try {
                static_cast<void>(chunks.layers().get(static_cast<world::LayerId>(id)));
            } catch (...) {
                // A chunk that needs this layer tries again, and reports it.
            }
        }));
    }
}

void Workshop::Close::operator()(Workshop* workshop) const {
    jobs::finishOrAbandon(workshop->queue, workshop->relay_, std::unique_ptr<Workshop>(workshop));
}

}  // namespace farshore::scene
