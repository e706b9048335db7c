#include "components/render/arena.hpp"

#include <algorithm>

namespace farshore::render {

Arena::Range Arena::allocate(std::size_t length) {
    const std::scoped_lock lock(gaps_->mutex);
    auto& gaps = gaps_->endByStart;
    auto gap = gaps.extract(std::ranges::find_if(gaps, [&](const auto& g) { return g.second - g.first >= length; }));
    const std::size_t start = gap.key();
    gap.key() += length;
    if (gap.key() < gap.mapped()) gaps.insert(std::move(gap));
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
