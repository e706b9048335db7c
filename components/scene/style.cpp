#include "components/scene/style.hpp"

#include "components/look/skybox.hpp"
#include "components/look/slots.hpp"
#include "components/settings/schema.hpp"

namespace farshore::scene {
namespace {

const settings::Settings& checked(const settings::Settings& settings) {
    settings::requireInRange(settings);
    return settings;
}

LookFiles filesOf(const settings::Look& look, const SceneOptions& options, const Style* before) {
    const auto isSame = [&](auto... file) {
        return before != nullptr && (((before->chosen.look.*file).path == (look.*file).path) && ...);
    };
    using settings::Look;
    return {isSame(&Look::terrainShader, &Look::objectShader, &Look::waterShader) ? before->files.slots
                                                                                  : look::watchSlots(look, options.log),
            isSame(&Look::skybox) ? before->files.skybox : look::loadSkybox(look, options.log), options.waterMaterial};
}

/// A skybox that cannot be read gives way to the sky.
settings::Settings asDrawn(settings::Settings settings, const SceneOptions& options, const LookFiles& files) {
    if (options.reference) {
        settings.look.groundError = 0.05;
        settings.look.objectError = 0;
        settings.paging.occlusionCulling = false;
    }
    if (!files.skybox) settings.look.skybox.path.clear();
    settings.look.sky = settings.look.sky && options.parts.sky;
    return settings;
}

look::Effects effectsOf(const settings::Settings& settings, DebugView view) {
    look::Effects effects(settings);
    if (view == DebugView::Lod) effects.defines.emplace_back("SHOWS_LEVELS");
    if (view == DebugView::Batches) effects.defines.emplace_back("SHOWS_BATCHES");
    if (view == DebugView::Wireframe) effects.defines.emplace_back("SHOWS_WIRES");
    if (view == DebugView::Overdraw) effects.defines.emplace_back("COUNTS_OVERDRAW");
    return effects;
}

}  // namespace

Style::Style(const settings::Settings& wanted, DebugView wantedView, const SceneOptions& options, const Style* before)
    : chosen(checked(wanted)),
      files(filesOf(wanted.look, options, before)),
      settings(asDrawn(wanted, options, files)),
      debugView(wantedView == DebugView::None && wanted.terrain.debugChunks ? DebugView::Batches : wantedView),
      effects(effectsOf(settings, debugView)) {}

bool Style::sharesPagesWith(const Style& other) const {
    const bool bakesAlike = (settings.look.objectError > 0) == (other.settings.look.objectError > 0);
    return bakesAlike && !settings::differIn(settings::Rebuilds::Pages, settings, other.settings);
}

}  // namespace farshore::scene
