#include "components/scene/passes.hpp"

#include <utility>

#include <osg/State>

namespace farshore::scene {
namespace {

// As in scene/compose.comp, scene/water.comp and what they include.
enum Unit { MirrorPicture = 1, ShadowMaps = 6 };
enum Image { Composed = 1, ForWater = 3 };

}  // namespace

Passes::Passes(render::Gl& gl, std::shared_ptr<const Style> style, const Stores& stores, core::Log log,
               const Passes* before)
    : style_(std::move(style)),
      composer_(gl, *style_, stores.noise.get(), std::move(log), before != nullptr ? &before->composer_ : nullptr),
      ground_(gl.techniques(), style_->effects.defines, stores.layers, stores.ground, stores.groundOptions),
      objects_(gl.techniques(), stores.objects, style_->settings, style_->effects),
      water_(gl, stores.water, stores.ripples.get()),
      present_(gl.techniques().make(
          {{"scene/present.vert", "scene/present.frag"}, style_->effects.defines, render::Technique::Into::Host})),
      noVertices_(gl.makeVertexArray({})) {
    render::Techniques& techniques = gl.techniques();
    const look::Effects& effects = style_->effects;
    const double cellSize = stores.groundOptions.cellSize;
    if (effects.terrainShadows) groundShadows_.emplace(techniques, stores.ground, style_->settings, cellSize);
    if (effects.occlusion) occlusion_.emplace(techniques, style_->settings.look, effects);
    if (effects.finalPass) finalPass_.emplace(techniques, style_->settings.look, effects);
    if (style_->debugView != DebugView::None) debug_.emplace(techniques, *style_, cellSize);
}

void Passes::prepare(render::Gl& gl, bool hasWater, bool hasNodes) {
    if (hasNodes && !nodes_) nodes_.emplace(gl.techniques(), style_->effects);
    composer_.prepare(gl, hasWater);
}

void Passes::leaveRoom(render::Gl& gl, std::size_t times) {
    ground_.leaveRoom(gl, times);
    objects_.leaveRoom(gl, times);
}

std::size_t Passes::scratchBytes() const {
    const std::size_t maps = 2UZ * shadowMaps_.width * shadowMaps_.height * shadowMaps_.count;
    return objects_.scratchBytes() + maps + (groundShadows_ ? groundShadows_->bytes() : 0);
}

void Passes::draw(render::Gl& gl, Frame& frame, Easel& easel) {
    render::bindBlock(gl, frame.wind);
    render::bindBlock(gl, frame.light);
    render::bindBlock(gl, frame.sky);
    water_.begin(gl, frame.water, frame.direct.viewpoint.eye);

    if (groundShadows_) groundShadows_->cast(gl, frame.groundShadows);
    gl.finishedPass("terrain shadows");
    if (style_->effects.objectShadows) drawShadowMaps(gl, frame);
    gl.finishedPass("shadow maps");
    if (frame.mirrored) paintMirror(gl, frame, *frame.mirrored, easel);
    gl.finishedPass("mirror");
    if (debug_) debug_->begin(gl, easel);
    paintDirect(gl, frame, easel);
    if (finalPass_) finalPass_->apply(gl, easel.target, easel.finalPictures);
    if (debug_) {
        debug_->recolor(gl, frame, easel, [&] {
            ground_.bindForPainting(gl);
            water_.bindForCrossing(gl, easel.waterPictures);
        });
    }
    gl.finishedPass("final");
    present(gl, frame.direct.viewpoint, easel.target);
    gl.finishedPass("present");
}

void Passes::drawShadowMaps(render::Gl& gl, Frame& frame) {
    if (!shadowMaps_.name) {
        const settings::Shadows& shadows = style_->settings.shadows;
        const int side = shadows.shadowMapResolution;
        shadowMaps_ = gl.makeFramebuffer(render::Framebuffer::Shadows, side, side, shadows.numberOfShadowMaps);
    }
    for (int layer = 0; layer < shadowMaps_.count; ++layer) {
        render::bindBlock(gl, frame.cascades.maps[layer].view);
        objects_.cull(gl, frame.casters[layer]);
        objects_.drawShadows(gl, frame.casters[layer], shadowMaps_, layer);
        if (nodes_) nodes_->drawShadows(gl, frame.pieces, frame.cascades.maps[layer].casters);
    }
    render::bindBlock(gl, frame.cascades.block);
}

void Passes::paintMirror(render::Gl& gl, const Frame& frame, Sight& sight, Easel& easel) {
    const int width = sight.viewpoint.width;
    const int height = sight.viewpoint.height;
    if (!easel.mirror || easel.mirror->target.width != width || easel.mirror->target.height != height) {
        easel.mirror.emplace(render::Target(width, height, easel.target.samples()),
                             gl.makeCanvas({width, height, 1, false, 1, 1}, render::Canvas::FourHalves));
    }
    render::Target& target = easel.mirror->target;
    drawLand(gl, frame, sight, target);
    const render::Texture* glows = drawGlows(gl, sight, target, easel);
    compose(gl, frame, target, glows, easel.mirror->picture, easel);
}

void Passes::paintDirect(render::Gl& gl, Frame& frame, Easel& easel) {
    drawLand(gl, frame, frame.direct, easel.target);
    const bool showsWater = frame.water.isInView();
    if (showsWater) water_.draw(gl, frame.water, easel.target, easel.waterPictures);
    gl.finishedPass("water's surface");
    const render::Texture* glows = drawGlows(gl, frame.direct, easel.target, easel);
    gl.finishedPass("glows");
    if (occlusion_) occlusion_->search(gl, easel.target, easel.occlusion);
    gl.finishedPass("occlusion");

    if (finalPass_) look::FinalPass::receive(gl, easel.target, easel.finalPictures);
    compose(gl, frame, easel.target, glows, easel.waterPictures.beds, easel);
    gl.finishedPass("compose");
    if (showsWater && composer_.apply(gl, Composer::Water)) {
        easel.target.bindShape(gl);
        bindLights(gl, frame, easel.target, glows);
        water_.bindForShading(gl, easel.waterPictures);
        gl.bind(MirrorPicture,
                (frame.mirrored && easel.mirror ? easel.mirror->picture : easel.waterPictures.beds).texture);
        composer_.run(gl, easel.target);
    }
    gl.finishedPass("water");
}

void Passes::drawLand(render::Gl& gl, const Frame& frame, Sight& sight, render::Target& target) {
    const auto finished = [&](std::string_view pass) {
        if (!sight.viewpoint.mirror) gl.finishedPass(pass);
    };
    render::bindBlock(gl, sight.view);
    ground_.draw(gl, sight.ground, sight.viewpoint, target);
    finished("ground");
    gl.flush();  // The GPU draws the ground while it is given the rest.
    objects_.cull(gl, sight.objects);
    finished("object culling");
    objects_.drawMeshes(gl, sight.objects);
    if (nodes_) nodes_->drawSurfaces(gl, frame.pieces, sight.viewpoint);
    if (style_->debugView == DebugView::Wireframe) objects_.drawWires(gl, sight.objects);
    if (debug_) debug_->drawSolids(gl, frame);
    gl.end();
    finished("meshes");
    objects_.splatCutOuts(gl, target);
    finished("cut-outs");
    objects_.drawImpostors(gl, target);
    finished("impostors");
}

const render::Texture* Passes::drawGlows(render::Gl& gl, const Sight& sight, render::Target& target,
                                         const Easel& easel) {
    const auto bindBehind = [&] {
        target.bindForReading(gl);
        water_.bindForCrossing(gl, easel.waterPictures);
    };
    return objects_.drawGlows(gl, sight.objects, target, bindBehind) ? &target.glows() : nullptr;
}

void Passes::bindLights(render::Gl& gl, const Frame& frame, const render::Target& target,
                        const render::Texture* glows) const {
    gl.bindImage(Composed, target.composed());
    frame.lamps.get().bind(gl);
    if (shadowMaps_.name) gl.bind(ShadowMaps, shadowMaps_.depth);
    if (groundShadows_) groundShadows_->bind(gl);
    composer_.bindGlows(gl, glows);
}

void Passes::compose(render::Gl& gl, const Frame& frame, const render::Target& target, const render::Texture* glows,
                     const render::Canvas& forWater, const Easel& easel) {
    if (!composer_.apply(gl, Composer::Land)) return;
    target.bindForReading(gl);
    bindLights(gl, frame, target, glows);
    ground_.bindForPainting(gl);
    // A mirror reads none of it, but a driver warns of a sampler with no texture.
    if (occlusion_) look::Occlusion::bind(gl, easel.occlusion.texture.name ? easel.occlusion : target.composed());
    water_.bindForCrossing(gl, easel.waterPictures);
    if (forWater.texture.name) gl.bindImage(ForWater, forWater);
    gl.setUniform(8, static_cast<int>(debug_ && &target == &easel.target));  // It has yet to read the splats.
    composer_.run(gl, target);
}

void Passes::present(render::Gl& gl, const render::Viewpoint& viewpoint, const render::Target& target) {
    if (!gl.apply(*present_)) return;
    gl.bind(0, target.composed().texture);

    // The host's near and far planes were not final in the cull.
    const osg::Matrixf toHost =
        osg::Matrixd::inverse(viewpoint.toClip) * viewpoint.rotation * gl.state().getProjectionMatrix();
    const auto plane = [&](int i) { return osg::Vec4f(toHost(0, i), toHost(1, i), toHost(2, i), toHost(3, i)); };
    const osg::Vec4f size = osg::Vec4d(viewpoint.width, viewpoint.height, viewpoint.isMirrored ? -1 : 1, 0);
    gl.setUniform(0, std::array{plane(2), plane(3), size});
    gl.bind(noVertices_);
    gl.drawTriangles(0, 3);
}

}  // namespace farshore::scene
