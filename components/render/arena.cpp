#include "components/render/arena.hpp"

#include <algorithm>

namespace farshore::render {

Arena::Range Arena::allocate(std::size_t length, std::size_t alignment) {
    const auto aligned = [alignment](std::size_t at) { return (at + alignment - 1) / alignment * alignment; };
    const std::scoped_lock lock(gaps_->mutex);
    auto& gaps = gaps_->endByStart;
    const auto gap = std::ranges::find_if(gaps, [&](const auto& g) { return aligned(g.first) + length <= g.second; });
    const std::size_t start = aligned(gap->first);
    if (start + length < gap->second) gaps.emplace(start + length, gap->second);
    gap->second = start;
    if (gap->first == start) gaps.erase(gap);
    return {new std::size_t(start), [owner = gaps_, length](const std::size_t* released) {
                const std::unique_ptr<const std::size_t> owned(released);
                owner->give(*owned, *owned + length);
            }};
}

void Arena::Gaps::give(std::size_t start, std::size_t end) {
    const std::scoped_lock lock(mutex);
    if (const auto after = endByStart.extract(end)) end = after.mapped();
    const auto next = endByStart.lower_bound(start);
    if (next != endByStart.begin() && std::prev(next)->second == start) start = std::prev(next)->first;
    endByStart[start] = end;
}

}  // namespace farshore::render
