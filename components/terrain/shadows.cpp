#include "components/terrain/shadows.hpp"

#include "components/render/viewblock.hpp"

namespace farshore::terrain {
namespace {

/// A Stamp as terrain/heightmaps.comp reads it. With a side of 0 it stands for no ground at all.
struct HeightStamp {
    osg::Vec2i from;
    osg::Vec2i to;
    osg::Vec2f start;
    float step = 0;
    float morph = 0;
    std::int32_t level = 0;
    std::int32_t side = 0;
    std::int32_t firstHeight = 0;
    std::int32_t padding = 0;
};

constexpr int linesInGroup = 4;  // As in terrain/ceilings.comp.

}  // namespace

Shadows::Shadows(render::Techniques& techniques, std::shared_ptr<Store> store, const settings::Settings& settings,
                 double cellSize)
    : store_(std::move(store)),
      shape_{.width = settings.shadows.terrainShadowResolution,
             .height = settings.shadows.terrainShadowResolution,
             .layers = shadowLevels(settings, cellSize),
             .mipmaps = 1},
      copying_(techniques.make({{"terrain/heightmaps.comp"}})),
      sweeping_(techniques.make({{"terrain/ceilings.comp"}})) {}

std::size_t Shadows::bytes() const {
    return 3 * sizeof(float) * shape_.width * shape_.height * shape_.layers;
}

void Shadows::cast(render::Gl& gl, const ShadowPlan& plan) {
    if (!heights_.texture.name) {
        heights_ = gl.makeCanvas(shape_, render::Canvas::Float);
        ceilings_ = gl.makeCanvas(shape_, render::Canvas::TwoFloats);
    }
    render::bindBlock(gl, plan.block);
    copyHeights(gl, plan);
    if (!gl.apply(*sweeping_)) return;
    gl.bind(0, heights_.texture);
    gl.bindImage(0, ceilings_);
    gl.dispatch((shape_.height + linesInGroup - 1) / linesInGroup, shape_.layers);
    gl.awaitCompute();
}

void Shadows::copyHeights(render::Gl& gl, const ShadowPlan& plan) const {
    // Leaves end at the viewing distance, so every level is emptied first, in strips.
    std::vector<HeightStamp> stamps;
    for (int level = 0; level < shape_.layers; ++level) {
        for (int y = 0; y < shape_.height; y += 16) {
            stamps.push_back({.from = {0, y}, .to = {shape_.width, std::min(y + 16, shape_.height)}, .level = level});
        }
    }
    const std::size_t strips = stamps.size();
    for (const Stamp& stamp : plan.stamps) {
        const auto [first, side] = stamp.chunk->shadowHeights(gl);
        const auto intervals = static_cast<float>(side - 1);
        stamps.push_back({stamp.from, stamp.to, stamp.start * intervals, stamp.step * intervals, stamp.morph,
                          stamp.level, side, first});
    }

    if (!gl.apply(*copying_)) return;
    gl.streamStorage(0, render::bytesOf(stamps));
    if (!plan.stamps.empty()) gl.bindStorage(1, store_->heights.buffer());
    gl.bindImage(0, heights_);
    const auto run = [&](std::size_t first, std::size_t end) {
        constexpr std::size_t most = 65535;  // Groups along an axis.
        for (; first < end; first += most) {
            gl.setUniform(0, static_cast<int>(first));
            gl.dispatch(static_cast<int>(std::min(end - first, most)), 1);
        }
        gl.awaitCompute();
    };
    run(0, strips);
    run(strips, stamps.size());
}

void Shadows::bind(render::Gl& gl) const {
    gl.bind(7, ceilings_.texture);
}

}  // namespace farshore::terrain
