#include "components/scene/composer.hpp"

#include <utility>

#include <fmt/core.h>

#include "components/look/slots.hpp"

namespace farshore::scene {
namespace {

// As in scene/compose.comp and what it includes.
enum Unit { Noise = 2, Glows = 9, Skybox };
constexpr std::size_t waterSlot = 2;

/// See scene/column.glsl. llvmpipe ends a thread's loops after 65,535 passes in all, so lamps and a user's code need
/// short columns. With shadows, the leanest copies would take longer to compile than they save.
constexpr int shortColumn = 32;
constexpr int longColumn = 128;

bool isPlain(const Style& style) {
    const settings::Look& look = style.settings.look;
    return look.terrainShader.path.empty() && look.objectShader.path.empty() && look.waterShader.path.empty() &&
           !style.files.waterMaterial && !style.settings.shadows.enableShadows &&
           style.settings.shaders.maxLights <= 32;
}

}  // namespace

Composer::Composer(render::Gl& gl, const Style& style, const core::Mipmaps& noise, core::Log log,
                   const Composer* before)
    : files_(style.files),
      defines_(style.effects.defines),
      log_(std::move(log)),
      noise_(before != nullptr ? before->noise_ : gl.makeTexture(noise, {.repeats = true})) {
    if (gl.isSoftware()) {
        columnRows_ = isPlain(style) ? longColumn : shortColumn;
        defines_.push_back(fmt::format("COLUMN_ROWS {}", columnRows_));
        if (isPlain(style)) defines_.emplace_back("LEANEST_COPIES");
    }
    if (before != nullptr && before->defines_ == defines_) programs_ = before->programs_;
    if (!files_.skybox) return;
    const bool isSame = before != nullptr && before->files_.skybox == files_.skybox;
    skybox_ = isSame ? before->skybox_ : gl.makeTexture(*files_.skybox, {.repeats = true});
}

void Composer::prepare(render::Gl& gl, bool hasWater) {
    const std::shared_ptr<const settings::Watcher::Files> latest = files_.slots->files();
    if (std::exchange(latest_, latest) == latest && (!hasWater || programs_[Water].technique)) return;
    follow(gl, Land, *latest);
    if (hasWater) follow(gl, Water, *latest);
}

void Composer::follow(render::Gl& gl, Program program, const settings::Watcher::Files& files) {
    settings::Watcher::Files own(files.size());
    for (std::size_t slot = 0; slot < files.size(); ++slot) {
        if ((slot == waterSlot) == (program == Water)) own[slot] = files[slot];
    }
    Linked& linked = programs_.at(program);
    if (std::exchange(linked.slots, own) == own) return;

    if (program == Water && files_.waterMaterial) {
        log_.attempt("the game's water material is left out", [&] {
            const std::string given = own[waterSlot].text.value_or(std::string(look::defaultSlot("water")));
            own[waterSlot] = {"the game's water material", files_.waterMaterial(given)};
        });
    }
    const char* file = program == Land ? "scene/compose.comp" : "scene/water.comp";
    const render::Technique technique{.files = {file}, .defines = defines_, .hoistsUniforms = gl.isSoftware()};
    linked.technique = gl.techniques().make(look::withSlots(technique, own, gl, log_));
}

bool Composer::apply(render::Gl& gl, Program program) const {
    if (!gl.apply(*programs_.at(program).technique)) return false;
    gl.bind(Noise, noise_);
    if (skybox_.name) gl.bind(Skybox, skybox_);
    return true;
}

void Composer::run(render::Gl& gl, const render::Target& target) const {
    if (columnRows_ > 0) {
        gl.dispatch((target.height + columnRows_ - 1) / columnRows_, (target.width + 7) / 8);
        gl.awaitCompute();
    } else {
        gl.dispatchPixels(target.width, target.height);
    }
}

void Composer::bindGlows(render::Gl& gl, const render::Texture* glows) const {
    gl.bind(Glows, glows != nullptr ? *glows : noise_);
    gl.setUniform(2, static_cast<int>(glows != nullptr));
}

}  // namespace farshore::scene
