#include "components/scene/painter.hpp"

#include <utility>

#include <osg/State>

namespace farshore::scene {
namespace {

// As in scene/compose.comp, scene/water.comp and what they include.
enum Unit { MirrorPicture = 1, ShadowMaps = 6 };
enum Image { Composed = 1, ForWater = 3 };

}  // namespace

Painter::Painter(const settings::Settings& settings, LookFiles files, const Stores& stores, core::Log log)
    : log_(std::move(log)),
      effects_(settings),
      shadows_(settings.shadows),
      composer_(techniques_, std::move(files), effects_, log_),
      ground_(techniques_, stores.chunks, stores.ground),
      objects_(techniques_, stores.objects, settings, effects_),
      water_(techniques_, stores.water),
      present_(techniques_.make(
          {{"scene/present.vert", "scene/present.frag"}, effects_.defines, render::Technique::Into::Host})),
      hasWater_(stores.hasWater) {
    if (effects_.terrainShadows)
        groundShadows_.emplace(techniques_, stores.chunks.store(), settings, stores.ground.cellSize);
    if (effects_.occlusion) occlusion_.emplace(techniques_, settings.look, effects_);
    if (effects_.finalPass) finalPass_.emplace(techniques_, settings.look, effects_);
}

std::size_t Painter::scratchBytes() const {
    const std::size_t side = effects_.objectShadows ? shadows_.shadowMapResolution : 0;
    return objects_.scratchBytes() + 2 * side * side * shadows_.numberOfShadowMaps +
           (groundShadows_ ? groundShadows_->bytes() : 0);
}

void Painter::enqueue(render::Uploads uploads) {
    const std::scoped_lock lock(mutex_);
    uploads_.insert(uploads_.end(), uploads.begin(), uploads.end());
}

bool Painter::prepare(render::Gl& gl) {
    if (!gl.isSupported()) {
        log_.warn("nothing is drawn: Farshore needs OpenGL 4.3 and GL_ARB_clip_control");
        return false;
    }
    if (!noVertices_.name) {
        noVertices_ = gl.makeVertexArray({});
        closing_ = gl.onClosing([weak = weak_from_this()] {
            const std::shared_ptr<Painter> painter = weak.lock();
            if (!painter) return;
            painter->techniques_.releaseGLObjects(nullptr);
            painter->isOrphaned_ = true;
        });
    }
    composer_.prepare(gl, hasWater_);
    // Shaders are slow to compile, and meanwhile what workers build would pile up in RAM.
    do {
        std::unique_lock lock(mutex_);
        const render::Uploads uploads = std::exchange(uploads_, {});
        lock.unlock();
        for (const auto& resource : uploads) resource->upload(gl);
    } while (techniques_.compileNext(gl.state()));
    return true;
}

void Painter::paint(render::Gl& gl, Frame& frame, Easel& easel) {
    hasWater_ = hasWater_ || frame.water.isInView();
    if (!nodes_ && !frame.pieces.empty()) nodes_.emplace(techniques_, effects_);
    if (!prepare(gl)) return;
    if (!std::exchange(hasPainted_, true)) {
        // What is in view has been loaded. The rest of the way round comes next.
        constexpr std::size_t views = 5;
        ground_.leaveRoom(gl, views);
        objects_.leaveRoom(gl, views);
    }
    DrawCounts& counts = *frame.counts;
    gl.countTriangles(counts.query);
    if (frame.timesPasses) gl.timePasses(counts.clock);
    render::bindBlock(gl, frame.wind);
    render::bindBlock(gl, frame.light);
    render::bindBlock(gl, frame.sky);
    water_.begin(gl, frame.water, frame.direct.viewpoint.eye);

    if (groundShadows_) groundShadows_->cast(gl, frame.groundShadows);
    gl.finishedPass("terrain shadows");
    if (effects_.objectShadows) drawShadowMaps(gl, frame);
    gl.finishedPass("shadow maps");
    if (frame.mirrored) paintMirror(gl, frame, *frame.mirrored, easel);
    gl.finishedPass("mirror");
    paintDirect(gl, frame, easel);
    if (finalPass_) finalPass_->apply(gl, easel.target, easel.finalPictures);
    gl.finishedPass("final");
    present(gl, frame.direct.viewpoint, easel.target);
    gl.finishedPass("present");

    const std::scoped_lock lock(counts.mutex);
    counts.latest = {.drawCalls = gl.drawCalls(), .triangles = counts.query.latest, .passes = counts.clock.latest};
}

void Painter::drawShadowMaps(render::Gl& gl, Frame& frame) {
    if (!shadowMaps_.name) {
        const int side = shadows_.shadowMapResolution;
        shadowMaps_ = gl.makeFramebuffer(render::Framebuffer::Shadows, side, side, shadows_.numberOfShadowMaps);
    }
    for (int layer = 0; layer < shadowMaps_.count; ++layer) {
        render::bindBlock(gl, frame.cascades.maps[layer].view);
        objects_.cull(gl, frame.casters[layer]);
        objects_.drawShadows(gl, frame.casters[layer], shadowMaps_, layer);
        if (nodes_) nodes_->drawShadows(gl, frame.pieces, frame.cascades.maps[layer].casters);
    }
    render::bindBlock(gl, frame.cascades.block);
}

void Painter::paintMirror(render::Gl& gl, const Frame& frame, Sight& sight, Easel& easel) {
    const int width = sight.viewpoint.width;
    const int height = sight.viewpoint.height;
    if (!easel.mirror || easel.mirror->target.width != width || easel.mirror->target.height != height) {
        easel.mirror.emplace(render::Target(width, height, easel.target.samples()),
                             gl.makeCanvas({width, height, 1, false, 1, 1}, render::Canvas::FourHalves));
    }
    render::Target& target = easel.mirror->target;
    gl.clipToPlane(true);
    drawLand(gl, frame, sight, target);
    const render::Texture* glows = drawGlows(gl, sight, target, easel);
    gl.clipToPlane(false);
    compose(gl, frame, target, glows, easel.mirror->picture, easel);
}

void Painter::paintDirect(render::Gl& gl, Frame& frame, Easel& easel) {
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
        gl.dispatchPixels(easel.target.width, easel.target.height);
    }
    gl.finishedPass("water");
}

void Painter::drawLand(render::Gl& gl, const Frame& frame, Sight& sight, render::Target& target) {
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
    if (nodes_) nodes_->drawSurfaces(gl, frame.pieces, sight.viewpoint.frustum());
    gl.end();
    finished("meshes");
    objects_.drawImpostors(gl, target);
    finished("impostors");
}

const render::Texture* Painter::drawGlows(render::Gl& gl, const Sight& sight, render::Target& target,
                                          const Easel& easel) {
    const auto bindBehind = [&] {
        target.bindForReading(gl);
        water_.bindForCrossing(gl, easel.waterPictures);
    };
    return objects_.drawGlows(gl, sight.objects, target, bindBehind) ? &target.glows() : nullptr;
}

void Painter::bindLights(render::Gl& gl, const Frame& frame, const render::Target& target,
                         const render::Texture* glows) const {
    gl.bindImage(Composed, target.composed());
    frame.lamps.get().bind(gl);
    if (shadowMaps_.name) gl.bind(ShadowMaps, shadowMaps_.depth);
    if (groundShadows_) groundShadows_->bind(gl);
    composer_.bindGlows(gl, glows);
}

void Painter::compose(render::Gl& gl, const Frame& frame, const render::Target& target, const render::Texture* glows,
                      const render::Canvas& forWater, const Easel& easel) {
    if (!composer_.apply(gl, Composer::Land)) return;
    target.bindForReading(gl);
    bindLights(gl, frame, target, glows);
    ground_.bindForPainting(gl);
    if (easel.occlusion.texture.name) look::Occlusion::bind(gl, easel.occlusion);
    water_.bindForCrossing(gl, easel.waterPictures);
    if (forWater.texture.name) gl.bindImage(ForWater, forWater);
    gl.dispatchPixels(target.width, target.height);
}

void Painter::present(render::Gl& gl, const render::Viewpoint& viewpoint, const render::Target& target) {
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
