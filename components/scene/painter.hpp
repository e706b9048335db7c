#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "components/scene/easel.hpp"
#include "components/scene/frame.hpp"
#include "components/scene/stores.hpp"

namespace farshore::scene {

class Passes;

/// The draw thread's side of one GL context: uploads, and the passes of the latest style.
class Painter : public std::enable_shared_from_this<Painter> {
public:
    Painter(Stores stores, core::Log log);
    ~Painter();

    /// From any thread. They are uploaded before the next frame of any view is drawn.
    void enqueue(render::Uploads uploads);

    /// Compiles the shaders and uploads what is queued. False if this context cannot draw.
    bool prepare(render::Gl& gl, const std::shared_ptr<const Style>& style);
    /// Draws a frame on the easel, and leaves its colour and depth in the host's, in the host's projection.
    void paint(render::Gl& gl, Frame& frame, Easel& easel);

    /// What all its views share.
    [[nodiscard]] std::size_t scratchBytes() const { return scratchBytes_; }
    /// Whether its context has closed. OSG gives that id to the next, in which nothing of this one exists.
    [[nodiscard]] bool isOrphaned() const { return isOrphaned_; }

private:
    Stores stores_;
    core::Log log_;
    std::unique_ptr<Passes> passes_;
    std::shared_ptr<const void> closing_;
    std::atomic<bool> isOrphaned_ = false;
    std::atomic<std::size_t> scratchBytes_ = 0;
    bool hasNodes_ = false;
    bool hasPainted_ = false;
    std::mutex mutex_;
    render::Uploads uploads_;
};

}  // namespace farshore::scene
