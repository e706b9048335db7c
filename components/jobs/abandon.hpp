#pragma once

#include <memory>

namespace farshore::jobs {

/// Lets go, on a thread of its own, of something whose destructor waits for work that may never end.
/// The process's exit waits for that work while it computes, but not while it is blocked.
void abandon(std::shared_ptr<const void> owner);

}  // namespace farshore::jobs
