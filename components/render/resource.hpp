#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace farshore::render {

class Gl;

/// Something that a worker builds and the draw thread then moves to the GPU.
class Resource : public std::enable_shared_from_this<Resource> {
public:
    virtual ~Resource() = default;

    /// Called once, on the draw thread, after its needs. It may touch only what no other thread reads.
    virtual void upload(Gl& gl) = 0;

    /// Starts to fetch the first fields of the derived class, which should be those that every frame reads.
    void prefetch() const {
#ifdef __GNUC__
        for (const std::size_t offset : {0, 64}) __builtin_prefetch(reinterpret_cast<const char*>(this + 1) + offset);
#endif
    }

    std::size_t bytes = 0;                         ///< On the GPU, and so what its upload costs.
    std::size_t keptBytes = 0;                     ///< What stays on the CPU after that.
    std::vector<std::shared_ptr<Resource>> needs;  ///< Shared with others, and uploaded for the first that asks.

private:
    friend class Pager;
    bool admitted_ = false;
};

using Uploads = std::vector<std::shared_ptr<Resource>>;

}  // namespace farshore::render
