#pragma once

#include <cstdio>
#include <functional>
#include <memory>

#include "apps/farshore/report.hpp"

namespace farshore::app {

/// A job that has run in a process of its own, and so with its own heap, caches and peak of memory. The result waits in
/// a file, where it adds nothing to the memory of later jobs.
class Apart {
public:
    /// Waits for the job, and throws if it throws or dies. This process must have no other thread and no GL context.
    explicit Apart(const std::function<Report()>& job);

    [[nodiscard]] Report result() const;

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace farshore::app
