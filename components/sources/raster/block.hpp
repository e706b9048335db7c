#pragma once

#include <compare>
#include <functional>
#include <memory>

#include "components/sources/raster/survey.hpp"

namespace farshore::sources::raster {

constexpr int blockShift = 7;  ///< A block is 128 samples wide.

struct BlockKey {
    int level = 0;
    int x = 0;
    int y = 0;

    [[nodiscard]] BlockKey parent() const { return {level + 1, x >> 1, y >> 1}; }
    friend auto operator<=>(const BlockKey&, const BlockKey&) = default;
};

/// A square of one level with nothing missing, and an apron that agrees with its neighbours.
/// It is worked out from the samples in sight; what lies further off comes from its parent, a level coarser.
struct Block {
    BlockKey key;
    Plane heights;       ///< The data, with its holes filled and foothills past its end.
    Plane carried;       ///< The data, carried smoothly into every void. Empty if it is just `heights`.
    Plane gap;           ///< Metres to the data. Empty if that is 0 throughout.
    Plane inland;        ///< Metres from the waterline, below 0 at sea. Empty if there is no bed to make up.
    bool floor = false;  ///< The ground is the floor throughout.

    [[nodiscard]] std::size_t byteSize() const;
};

using BlockPointer = std::shared_ptr<const Block>;

/// `key` must overlap the survey's domain. `find` is asked for the parent, if that is needed.
[[nodiscard]] Block buildBlock(const Survey& survey, const BlockKey& key,
                               const std::function<BlockPointer(const BlockKey&)>& find);

}  // namespace farshore::sources::raster
