#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "components/core/image.hpp"

// The inner loops of composite baking, in the best SIMD that the processor has.
namespace farshore::terrain {

/// Every row may be read and written this far past its end.
inline constexpr int rowPadding = 64;

/// A row between two rows of a map.
struct MapRow {
    const std::uint8_t* below;
    const std::uint8_t* above;
    float share;  ///< Of `above`.
};

struct LayerRow {
    MapRow weights;
    core::Rgba mean;
    /// The texture's two rows, already at the composite map's columns. Null if only its mean shows.
    const core::Rgba* below = nullptr;
    const core::Rgba* above = nullptr;
    float share = 0;
};

/// Where a composite row's texels lie in a map's row, which is no denser than they are.
struct Columns {
    const std::int32_t* west;  ///< Counted from the first map texel that is read.
    const float* share;        ///< Of the texel east of that.
    int count;
    int mapCount;
};

struct RowJob {
    Columns columns;
    std::span<const LayerRow> layers;
    MapRow pattern;  ///< Null rows mean all of it.
    MapRow tint;     ///< RGBA; null rows mean white.
    float* scratch;  ///< `scratchRows` padded rows.
    core::Rgba* out;
};

inline constexpr int scratchRows = 8;

void blendRow(const RowJob& job);

/// Where each texel of a padded row lies in a repeating one, which has at most 1.5 texels to each of its own.
struct Taps {
    const std::int32_t* first;
    const std::int32_t* share;  ///< Of the texel after that, in 256ths.
    int count;
};

/// `source` repeats after `width` texels, a power of 2, and goes on for 3 x `rowPadding` more.
void resampleRow(const core::Rgba* source, int width, const Taps& taps, core::Rgba* out);

}  // namespace farshore::terrain
