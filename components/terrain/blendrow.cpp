#include "components/terrain/blendrow.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "components/terrain/blendrow.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace farshore::terrain::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Ints = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;

Vector mix(Vector from, Vector to, Vector share) {
    return hn::MulAdd(hn::Sub(to, from), share, from);
}

/// One channel of a map's row, from 0 to 1, at the map's own columns. False if it is all 0.
template <int Channels>
bool readRow(const MapRow& row, int channel, int count, float* HWY_RESTRICT out) {
    const float ofAbove = row.share / 255;
    const float ofBelow = (1 - row.share) / 255;
    const std::uint8_t* HWY_RESTRICT below = row.below + channel;
    const std::uint8_t* HWY_RESTRICT above = row.above + channel;
    std::uint8_t any = 0;
    for (int x = 0; x < count; ++x) {
        any |= below[x * Channels] | above[x * Channels];
        out[x] = below[x * Channels] * ofBelow + above[x * Channels] * ofAbove;
    }
    return any != 0;
}

/// That row at the composite's columns from `x`. They span at most a vector of it, so no gather is needed.
Vector stretched(const float* row, const Columns& columns, int x) {
    const Floats f;
    const int first = columns.west[x];
    const auto lanes = hn::IndicesFromVec(f, hn::Sub(hn::LoadU(Ints(), columns.west + x), hn::Set(Ints(), first)));
    return mix(hn::TableLookupLanes(hn::LoadU(f, row + first), lanes),
               hn::TableLookupLanes(hn::LoadU(f, row + first + 1), lanes), hn::LoadU(f, columns.share + x));
}

template <int Shift>
Vector channelOf(const core::Rgba* pixels) {
    const auto packed = hn::LoadU(Ints(), reinterpret_cast<const std::int32_t*>(pixels));
    return hn::ConvertTo(Floats(), hn::And(hn::ShiftRight<Shift>(packed), hn::Set(Ints(), 255)));
}

/// The scratch rows.
struct Sums {
    float* red;
    float* green;
    float* blue;
    float* weight;
    float* pattern;
    std::array<float*, 3> map;
};

void addLayer(const LayerRow& layerRow, const Columns& rowColumns, const Sums& rowSums) {
    // Copies, which stores to the sums cannot alias.
    const LayerRow layer = layerRow;
    const Columns columns = rowColumns;
    const Sums sums = rowSums;
    if (!readRow<1>(layer.weights, 0, columns.mapCount, sums.map[0])) return;

    const Floats f;
    const Vector share = hn::Set(f, layer.share);
    for (int x = 0; x < columns.count; x += static_cast<int>(hn::Lanes(f))) {
        const Vector weight = stretched(sums.map[0], columns, x);
        Vector red = hn::Set(f, layer.mean.r);
        Vector green = hn::Set(f, layer.mean.g);
        Vector blue = hn::Set(f, layer.mean.b);
        if (layer.below != nullptr) {
            const Vector pattern = hn::LoadU(f, sums.pattern + x);
            red = mix(red, mix(channelOf<0>(layer.below + x), channelOf<0>(layer.above + x), share), pattern);
            green = mix(green, mix(channelOf<8>(layer.below + x), channelOf<8>(layer.above + x), share), pattern);
            blue = mix(blue, mix(channelOf<16>(layer.below + x), channelOf<16>(layer.above + x), share), pattern);
        }
        hn::StoreU(hn::MulAdd(red, weight, hn::LoadU(f, sums.red + x)), f, sums.red + x);
        hn::StoreU(hn::MulAdd(green, weight, hn::LoadU(f, sums.green + x)), f, sums.green + x);
        hn::StoreU(hn::MulAdd(blue, weight, hn::LoadU(f, sums.blue + x)), f, sums.blue + x);
        hn::StoreU(hn::Add(weight, hn::LoadU(f, sums.weight + x)), f, sums.weight + x);
    }
}

}  // namespace

void blend(const RowJob& job) {
    const Floats f;
    const auto lanes = static_cast<int>(hn::Lanes(f));
    const Columns columns = job.columns;
    const int stride = columns.count + rowPadding;
    const auto row = [&](int index) { return job.scratch + static_cast<std::ptrdiff_t>(index) * stride; };
    const Sums sums{row(0), row(1), row(2), row(3), row(4), {row(5), row(6), row(7)}};

    std::fill(sums.red, sums.pattern, 0.0F);
    const bool hasPattern = job.pattern.below != nullptr;
    if (hasPattern) readRow<1>(job.pattern, 0, columns.mapCount, sums.map[0]);
    for (int x = 0; x < columns.count; x += lanes) {
        hn::StoreU(hasPattern ? stretched(sums.map[0], columns, x) : hn::Set(f, 1), f, sums.pattern + x);
    }

    for (const LayerRow& layer : job.layers) addLayer(layer, columns, sums);

    const bool hasTint = job.tint.below != nullptr;
    for (int channel = 0; hasTint && channel < 3; ++channel) {
        readRow<4>(job.tint, channel, columns.mapCount, sums.map[channel]);
    }
    for (int x = 0; x < columns.count; x += lanes) {
        const Vector scale = hn::Div(hn::Set(f, 1), hn::Max(hn::LoadU(f, sums.weight + x), hn::Set(f, 1e-6F)));
        const auto byte = [&](const float* sum, int channel) HWY_ATTR {
            const Vector color = hn::Mul(hn::LoadU(f, sum + x), scale);
            return hn::NearestInt(hasTint ? hn::Mul(color, stretched(sums.map[channel], columns, x)) : color);
        };
        const auto packed = hn::Or(hn::Or(byte(sums.red, 0), hn::ShiftLeft<8>(byte(sums.green, 1))),
                                   hn::Or(hn::ShiftLeft<16>(byte(sums.blue, 2)), hn::Set(Ints(), ~0xffffff)));
        hn::StoreU(packed, Ints(), reinterpret_cast<std::int32_t*>(job.out + x));
    }
}

void resample(const core::Rgba* source, int width, const Taps& rowTaps, core::Rgba* out) {
    const Taps taps = rowTaps;
    const Ints d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    const hn::RebindToUnsigned<Ints> u;
    for (int x = 0; x < taps.count; x += lanes) {
        // A vector's taps lie within two vectors of the source, so no gather is needed.
        const auto* from = reinterpret_cast<const std::int32_t*>(source + taps.first[x]);
        const auto offsets =
            hn::And(hn::Sub(hn::LoadU(d, taps.first + x), hn::Set(d, taps.first[x])), hn::Set(d, width - 1));
        const auto indices = hn::IndicesFromVec(d, hn::And(offsets, hn::Set(d, lanes - 1)));
        const auto read = [&](const std::int32_t* at) HWY_ATTR {
            return hn::BitCast(
                u, hn::IfThenElse(hn::Lt(offsets, hn::Set(d, lanes)), hn::TableLookupLanes(hn::LoadU(d, at), indices),
                                  hn::TableLookupLanes(hn::LoadU(d, at + lanes), indices)));
        };
        const auto a = read(from);
        const auto b = read(from + 1);

        // Two channels at a time, as in core::mix.
        const auto share = hn::BitCast(u, hn::LoadU(d, taps.share + x));
        const auto pair = hn::Set(u, 0x00ff00ff);
        const auto mixed = [&](auto first, auto second) HWY_ATTR {
            const auto sum = hn::Add(hn::ShiftLeft<8>(first), hn::Mul(hn::Sub(second, first), share));
            return hn::AndNot(pair, hn::Add(sum, hn::Set(u, 0x00800080)));
        };
        const auto even = mixed(hn::And(a, pair), hn::And(b, pair));
        const auto odd = mixed(hn::And(hn::ShiftRight<8>(a), pair), hn::And(hn::ShiftRight<8>(b), pair));
        hn::StoreU(hn::Or(hn::ShiftRight<8>(even), odd), u, reinterpret_cast<std::uint32_t*>(out + x));
    }
}

}  // namespace farshore::terrain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farshore::terrain {

HWY_EXPORT(blend);
HWY_EXPORT(resample);

void resampleRow(const core::Rgba* source, int width, const Taps& taps, core::Rgba* out) {
    HWY_DYNAMIC_DISPATCH(resample)(source, width, taps, out);
}

void blendRow(const RowJob& job) {
    HWY_DYNAMIC_DISPATCH(blend)(job);
}

}  // namespace farshore::terrain
#endif
