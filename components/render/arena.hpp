#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>

namespace farshore::render {

/// Hands out ranges of a buffer that grows as far as they reach, the lowest that fits first.
class Arena {
public:
    /// Where a range starts. Any thread may drop it, which frees the range.
    using Range = std::shared_ptr<const std::size_t>;

    /// `length` is above 0. The range starts at a multiple of `alignment`.
    [[nodiscard]] Range allocate(std::size_t length, std::size_t alignment = 1);

private:
    struct Gaps {
        std::mutex mutex;
        std::map<std::size_t, std::size_t> endByStart{{0, SIZE_MAX}};

        void give(std::size_t start, std::size_t end);
    };
    std::shared_ptr<Gaps> gaps_ = std::make_shared<Gaps>();
};

}  // namespace farshore::render
