#include "components/scene/painter.hpp"

#include <utility>

#include "components/scene/passes.hpp"

namespace farshore::scene {

Painter::Painter(Stores stores, core::Log log) : stores_(std::move(stores)), log_(std::move(log)) {}

Painter::~Painter() = default;

void Painter::enqueue(render::Uploads uploads) {
    const std::scoped_lock lock(mutex_);
    uploads_.insert(uploads_.end(), uploads.begin(), uploads.end());
}

bool Painter::prepare(render::Gl& gl, const std::shared_ptr<const Style>& style) {
    const auto takeUploads = [this] {
        const std::scoped_lock lock(mutex_);
        return std::exchange(uploads_, {});
    };
    if (!gl.isSupported()) {
        log_.warn("nothing is drawn: Farshore needs OpenGL 4.3 and GL_ARB_clip_control");
        takeUploads();
        return false;
    }
    if (!closing_) {
        closing_ = gl.onClosing([weak = weak_from_this()] {
            if (const std::shared_ptr<Painter> painter = weak.lock()) painter->isOrphaned_ = true;
        });
    }
    if (!passes_ || passes_->style() != style)
        passes_ = std::make_unique<Passes>(gl, style, stores_, log_, passes_.get());
    passes_->prepare(gl, stores_.hasWater, hasNodes_);

    // Shaders are slow to compile, and meanwhile what workers build would pile up in RAM.
    for (bool hasCompiled = false;; hasCompiled = true) {
        for (const auto& resource : takeUploads()) resource->upload(gl);
        if (gl.techniques().compileNext(gl, log_)) continue;
        if (hasCompiled) gl.techniques().dropUnused();
        return true;
    }
}

void Painter::paint(render::Gl& gl, Frame& frame, Easel& easel) {
    stores_.hasWater = stores_.hasWater || frame.water.isInView();
    hasNodes_ = hasNodes_ || !frame.pieces.empty();
    if (!prepare(gl, frame.style)) return;
    // What is in view has been loaded. The rest of the way round comes next.
    if (constexpr std::size_t views = 5; !std::exchange(hasPainted_, true)) passes_->leaveRoom(gl, views);

    DrawCounts& counts = *frame.counts;
    gl.countTriangles(counts.query);
    if (frame.timesPasses) gl.timePasses(counts.clock);
    passes_->draw(gl, frame, easel);
    scratchBytes_ = passes_->scratchBytes();

    const std::scoped_lock lock(counts.mutex);
    counts.latest = {.drawCalls = gl.drawCalls(), .triangles = counts.query.latest};
    if (frame.timesPasses) counts.latest.passes = counts.clock.latest;
}

}  // namespace farshore::scene
