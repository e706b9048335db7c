#pragma once

#include <atomic>
#include <cstddef>

namespace farshore::soak {

/// Has the next context that SDL makes report all that it can. SDL's video must have started.
void askForDebugContext();

/// Prints and counts the current context's debug messages from now on, but for mere notifications.
void countGlMessages(std::atomic<std::size_t>& count);

/// The buffers, textures, framebuffers, vertex arrays, queries and programs that the current context holds.
[[nodiscard]] std::size_t liveGlObjects();

}  // namespace farshore::soak
