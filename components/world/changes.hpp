#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "components/world/source.hpp"

namespace farshore::world {

/// The listeners of a source that changes. For any thread; a listener may call it too.
class Announcer {
public:
    Announcer();

    [[nodiscard]] Subscription subscribe(const ChangeListener& listener) const;
    /// Call it with no lock held that a read needs.
    void announce(const core::Rect& area) const;

private:
    struct Audience;
    std::shared_ptr<Audience> audience_;
};

/// Gathers a source's changes, for a thread that takes them up when it suits.
class PendingChanges {
public:
    explicit PendingChanges(const WorldSource& source);

    /// A few areas that cover all that has changed since the last call.
    [[nodiscard]] std::vector<core::Rect> take();

private:
    void add(const core::Rect& area);

    std::mutex mutex_;
    std::vector<core::Rect> areas_;
    Subscription subscription_;  ///< Last, so that it ends first.
};

}  // namespace farshore::world
