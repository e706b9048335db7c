#include "components/scene/painter.hpp"

#include <utility>

#include <osg/State>

#include "components/look/noisemap.hpp"

namespace farshore::scene {
namespace {

constexpr int tileSide = 8;  // As in scene/compose.comp.

render::Technique withDefines(render::Technique technique, const settings::Settings& settings) {
    if (settings.video.antialiasing > 1) technique.defines.emplace_back("MULTISAMPLED");
    if (settings.look.sky) technique.defines.emplace_back("SKY");
    if (settings.terrain.debugChunks) technique.defines.emplace_back("BORDERS");
    return technique;
}

template <class Block>
void bindBlock(render::Gl& gl, const Block& block) {
    gl.streamUniformBlock(Block::binding, render::bytesOf(block));
}

}  // namespace

Painter::Painter(const settings::Settings& settings, const terrain::ChunkBuilder& chunks,
                 const terrain::Renderer::Options& ground, std::shared_ptr<objects::Store> store, core::Log log)
    : log_(std::move(log)),
      viewingDistance_(settings.camera.viewingDistance),
      ground_(techniques_, chunks, ground),
      objects_(techniques_, std::move(store), settings.look.objectError, settings.video.antialiasing > 1),
      compose_(techniques_.make(withDefines({{"scene/compose.comp"}}, settings))),
      present_(techniques_.make(
          withDefines({.files = {"scene/present.vert", "scene/present.frag"}, .toHost = true}, settings))),
      noisePixels_(look::makeNoiseMap()) {}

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
        noVertices_ = gl.makeVertexArray({});
    }
    // Shaders are slow to compile, and meanwhile what workers build would pile up in RAM.
    do {
        std::unique_lock lock(mutex_);
        const render::Uploads uploads = std::exchange(uploads_, {});
        lock.unlock();
        for (const auto& resource : uploads) resource->upload(gl);
    } while (techniques_.compileNext(gl.state()));
    return true;
}

void Painter::paint(render::Gl& gl, Frame& frame, render::Target& target) {
    if (!prepare(gl)) return;
    if (!std::exchange(hasPainted_, true)) {
        // What is in view has been loaded. The rest of the way round comes next.
        constexpr std::size_t views = 5;
        ground_.leaveRoom(gl, views);
        objects_.leaveRoom(gl, views);
    }
    bindBlock(gl, frame.view);
    gl.countTriangles(frame.counts->query);
    ground_.draw(gl, frame.ground, frame.viewpoint, target);
    gl.flush();  // The GPU draws the ground while it is given the rest.

    bindBlock(gl, frame.light);
    bindBlock(gl, frame.wind);
    bindBlock(gl, frame.sea);
    objects_.cull(gl, frame.objects);
    objects_.drawMeshes(gl, frame.objects);
    objects_.drawImpostors(gl, target, frame.viewpoint);
    compose(gl, frame, target);
    present(gl, frame, target);
    frame.counts->drawCalls = gl.drawCalls();
    frame.counts->triangles = frame.counts->query.latest;
}

void Painter::compose(render::Gl& gl, const Frame& frame, const render::Target& target) {
    if (!gl.apply(*compose_)) return;
    target.bindForCompute(gl);
    ground_.bindForPainting(gl);
    gl.bind(2, noise_);
    gl.setUniform(2, std::array{osg::Vec4f(static_cast<float>(viewingDistance_), 0, 0, 0)});
    gl.dispatch((frame.viewpoint.width + tileSide - 1) / tileSide, (frame.viewpoint.height + tileSide - 1) / tileSide);
    gl.awaitCompute();
}

void Painter::present(render::Gl& gl, const Frame& frame, const render::Target& target) {
    if (!gl.apply(*present_)) return;
    target.bindComposed(gl, 0);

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
