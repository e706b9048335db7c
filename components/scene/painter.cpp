#include "components/scene/painter.hpp"

#include <utility>

#include <osg/State>

#include "components/look/noisemap.hpp"
#include "components/look/slots.hpp"

namespace farshore::scene {
namespace {

// As in scene/compose.comp and what it includes.
enum Unit { Noise = 2, ShadowMaps = 6, Glows = 9, Skybox };

}  // namespace

Painter::Painter(const settings::Settings& settings, LookFiles files, const terrain::ChunkBuilder& chunks,
                 const terrain::Renderer::Options& ground, std::shared_ptr<objects::Store> store, core::Log log)
    : log_(std::move(log)),
      effects_(settings),
      shadows_(settings.shadows),
      files_(std::move(files)),
      ground_(techniques_, chunks, ground),
      objects_(techniques_, std::move(store), settings, effects_),
      present_(techniques_.make(
          {{"scene/present.vert", "scene/present.frag"}, effects_.defines, render::Technique::Into::Host})),
      noisePixels_(look::makeNoiseMap()) {
    if (effects_.terrainShadows) groundShadows_.emplace(techniques_, chunks.store(), settings, ground.cellSize);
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
    if (!noise_.name) {
        noise_ = gl.makeTexture(std::exchange(noisePixels_, {}), {.repeats = true});
        if (files_.skybox) skybox_ = gl.makeTexture(*files_.skybox, {.repeats = true});
        noVertices_ = gl.makeVertexArray({});
    }
    followSlots(gl);
    // Shaders are slow to compile, and meanwhile what workers build would pile up in RAM.
    do {
        std::unique_lock lock(mutex_);
        const render::Uploads uploads = std::exchange(uploads_, {});
        lock.unlock();
        for (const auto& resource : uploads) resource->upload(gl);
    } while (techniques_.compileNext(gl.state()));
    return true;
}

void Painter::followSlots(render::Gl& gl) {
    const std::shared_ptr<const settings::Watcher::Files> latest = files_.slots->files();
    if (std::exchange(slots_, latest) == latest) return;
    if (compose_) techniques_.drop(*compose_);
    compose_ = techniques_.make(look::withSlots({{"scene/compose.comp"}, effects_.defines}, *latest, gl, log_));
}

void Painter::paint(render::Gl& gl, Frame& frame, Easel& easel) {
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
    if (groundShadows_) groundShadows_->cast(gl, frame.groundShadows);
    gl.finishedPass("terrain shadows");
    if (effects_.objectShadows) drawShadowMaps(gl, frame);
    gl.finishedPass("shadow maps");

    render::bindBlock(gl, frame.view);
    ground_.draw(gl, frame.ground, frame.viewpoint, easel.target);
    gl.finishedPass("ground");
    gl.flush();  // The GPU draws the ground while it is given the rest.
    render::bindBlock(gl, frame.light);
    render::bindBlock(gl, frame.sky);
    render::bindBlock(gl, frame.sea);
    objects_.cull(gl, frame.objects);
    gl.finishedPass("object culling");
    objects_.drawMeshes(gl, frame.objects);
    gl.end();
    gl.finishedPass("meshes");
    objects_.drawImpostors(gl, easel.target);
    gl.finishedPass("impostors");
    const bool hasGlows = objects_.drawGlows(gl, frame.objects, easel.target);
    gl.finishedPass("glows");

    if (occlusion_) occlusion_->search(gl, easel.target, easel.occlusion);
    gl.finishedPass("occlusion");
    compose(gl, frame, easel, hasGlows);
    gl.finishedPass("compose");
    if (finalPass_) finalPass_->apply(gl, easel.target, easel.finalPictures);
    gl.finishedPass("final");
    present(gl, frame, easel.target);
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
    }
    render::bindBlock(gl, frame.cascades.block);
}

void Painter::compose(render::Gl& gl, const Frame& frame, Easel& easel, bool hasGlows) {
    if (finalPass_) look::FinalPass::receive(gl, easel.target, easel.finalPictures);
    if (!gl.apply(*compose_)) return;
    easel.target.bindForReading(gl);
    gl.bindImage(1, easel.target.composed());
    ground_.bindForPainting(gl);
    frame.lamps.bind(gl);
    gl.bind(Noise, noise_);
    if (skybox_.name) gl.bind(Skybox, skybox_);
    if (shadowMaps_.name) gl.bind(ShadowMaps, shadowMaps_.depth);
    if (groundShadows_) groundShadows_->bind(gl);
    if (occlusion_) look::Occlusion::bind(gl, easel.occlusion);
    gl.bind(Glows, hasGlows ? easel.target.glows() : noise_);
    gl.setUniform(2, static_cast<int>(hasGlows));
    gl.dispatchPixels(easel.target.width, easel.target.height);
}

void Painter::present(render::Gl& gl, const Frame& frame, const render::Target& target) {
    if (!gl.apply(*present_)) return;
    gl.bind(0, target.composed().texture);

    // The host's near and far planes were not final in the cull.
    const render::Viewpoint& viewpoint = frame.viewpoint;
    const osg::Matrixf toHost =
        osg::Matrixd::inverse(viewpoint.toClip) * viewpoint.rotation * gl.state().getProjectionMatrix();
    const auto plane = [&](int i) { return osg::Vec4f(toHost(0, i), toHost(1, i), toHost(2, i), toHost(3, i)); };
    const osg::Vec4f size = osg::Vec4d(viewpoint.width, viewpoint.height, viewpoint.isMirrored ? -1 : 1, 0);
    gl.setUniform(0, std::array{plane(2), plane(3), size});
    gl.bind(noVertices_);
    gl.drawTriangles(0, 3);
}

}  // namespace farshore::scene
