#include "components/scene/painter.hpp"

#include <utility>

#include <osg/State>

#include "components/look/noisemap.hpp"

namespace farshore::scene {
namespace {

render::Technique resolveTechnique(const settings::Settings& settings) {
    render::Technique technique{.files = {"scene/resolve.vert", "scene/resolve.frag"}, .toHost = true};
    if (settings.video.antialiasing > 1) technique.defines.emplace_back("MULTISAMPLED");
    if (settings.look.sky) technique.defines.emplace_back("SKY");
    return technique;
}

template <class Block>
void bindBlock(render::Gl& gl, const Block& block) {
    gl.streamUniformBlock(Block::binding, render::bytesOf(block));
}

}  // namespace

Painter::Painter(const settings::Settings& settings, const terrain::Renderer::Options& ground,
                 std::shared_ptr<const terrain::LayerArrays> layers, std::shared_ptr<objects::Store> store,
                 core::Log log)
    : log_(std::move(log)),
      viewingDistance_(settings.camera.viewingDistance),
      ground_(techniques_, std::move(layers), ground),
      objects_(techniques_, std::move(store), settings.look.objectError, settings.video.antialiasing > 1),
      resolve_(techniques_.make(resolveTechnique(settings))),
      noisePixels_(look::makeNoiseMap()) {}

void Painter::enqueue(render::Uploads uploads) {
    const std::scoped_lock lock(mutex_);
    uploads_.insert(uploads_.end(), uploads.begin(), uploads.end());
}

void Painter::upload(render::Gl& gl) {
    std::unique_lock lock(mutex_);
    const render::Uploads uploads = std::exchange(uploads_, {});
    lock.unlock();
    for (const auto& resource : uploads) resource->upload(gl);
    if (noise_.name) return;
    noise_ = gl.makeTexture(std::exchange(noisePixels_, {}), {.repeats = true});
    noVertices_ = gl.makeVertexArray({});
}

void Painter::paint(render::Gl& gl, Frame& frame) {
    if (!gl.isSupported()) {
        log_.warn("nothing is drawn: Farshore needs OpenGL 4.3 and GL_ARB_clip_control");
        return;
    }
    upload(gl);
    bindBlock(gl, frame.view);
    bindBlock(gl, frame.light);
    bindBlock(gl, frame.wind);
    objects_.cull(gl, frame.objects);

    gl.countTriangles(frame.counts->query);
    ground_.draw(gl, frame.ground, frame.viewpoint, noise_);
    objects_.draw(gl, frame.objects);
    frame.counts->drawCalls = gl.drawCalls() + 1;
    frame.counts->triangles = frame.counts->query.latest + 1;
}

void Painter::resolve(render::Gl& gl, const Frame& frame, const render::Target& target) {
    if (!gl.isSupported() || !gl.apply(*resolve_)) return;
    bindBlock(gl, frame.view);
    bindBlock(gl, frame.light);
    bindBlock(gl, frame.sea);
    const int samples = target.bind(gl, 0);
    gl.bind(2, noise_);

    // Only now are the host's near and far planes final.
    const osg::Matrixf toHost = frame.viewpoint.rotation * gl.state().getProjectionMatrix();
    const auto plane = [&](int i) { return osg::Vec4f(toHost(0, i), toHost(1, i), toHost(2, i), toHost(3, i)); };
    const osg::Vec4f size = osg::Vec4d(frame.viewpoint.width, frame.viewpoint.height, samples, viewingDistance_);
    gl.setUniform(0, std::array{plane(2), plane(3), size});
    gl.bind(noVertices_);
    gl.drawTriangles(0, 3);
}

}  // namespace farshore::scene
