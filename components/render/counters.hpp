#pragma once

#include <cstddef>
#include <string_view>

namespace farshore::render {

struct PagingCounters {
    std::size_t building = 0;       ///< Chunks that are queued or on a worker.
    std::size_t uploading = 0;      ///< Chunks that are built and wait for the upload budget.
    std::size_t compositeMaps = 0;  ///< Those that are wanted, and still to be baked or uploaded.
    std::size_t resident = 0;       ///< Chunks that are ready to draw.
    std::size_t builds = 0;         ///< Since the start.
    std::size_t bytes = 0;          ///< What counts against `[Paging] memory budget`.
    std::size_t gpuBytes = 0;       ///< Textures, buffers and render targets.

    PagingCounters& operator+=(const PagingCounters& other) {
        building += other.building;
        uploading += other.uploading;
        compositeMaps += other.compositeMaps;
        resident += other.resident;
        builds += other.builds;
        bytes += other.bytes;
        gpuBytes += other.gpuBytes;
        return *this;
    }
};

/// How long the GPU took over one part of a frame.
struct PassTime {
    std::string_view name;
    double milliseconds = 0;
};

}  // namespace farshore::render
