#include "components/terrain/composite.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "components/terrain/blendrow.hpp"

namespace farshore::terrain {
namespace {

/// A narrower piece would leave SIMD lanes idle, so smaller ones are baked together.
constexpr int narrowestPiece = 64;

/// The mipmap whose texels are nearest in size to the composite map's.
const core::Image& mipmapFor(const CompositeLayer& layer, double texelSize) {
    const core::Mipmaps& levels = *layer.texture;
    const double level = std::log2(texelSize / layer.tileSize * levels.front().width);
    return levels[std::clamp<std::ptrdiff_t>(std::lround(level), 0, std::ssize(levels) - 1)];
}

/// A layer's texture at the columns of a strip of the composite map. It repeats, so rows are kept to be used again.
class Resampled {
public:
    Resampled(const CompositeLayer& layer, const core::Grid& texels, int west, int count)
        : image_(mipmapFor(layer, texels.spacing)),
          scale_(image_.width / layer.tileSize),
          count_(count),
          source_(image_.width + 3 * rowPadding),
          rows_(kept_.size() * (count + rowPadding)) {
        for (int x = 0; x < count + rowPadding; ++x) {
            const Tap tap = tapAt(texels.point(west + x, 0).x());
            first_.push_back(tap.first);
            share_.push_back(static_cast<std::int32_t>(tap.share));
        }
        kept_.fill(-1);
    }

    void fill(LayerRow& row, double north) {
        const Tap tap = tapAt(north);
        row.below = resampled(tap.first);
        row.above = resampled(tap.second);
        row.share = static_cast<float>(tap.share) / 256;
    }

private:
    struct Tap {
        int first;
        int second;
        std::uint32_t share;  ///< Of the second, in 256ths.
    };

    [[nodiscard]] Tap tapAt(double position) const {
        const double texel = position * scale_ - 0.5;
        const double whole = std::floor(texel);
        const auto first = static_cast<int>(static_cast<std::int64_t>(whole) & (image_.width - 1));
        return {first, (first + 1) & (image_.width - 1), static_cast<std::uint32_t>((texel - whole) * 256)};
    }

    const core::Rgba* resampled(int y) {
        const std::size_t place = y % kept_.size();
        core::Rgba* row = &rows_[place * (count_ + rowPadding)];
        if (std::exchange(kept_[place], y) == y) return row;
        for (std::size_t x = 0; x < source_.size(); x += image_.width) {
            std::copy_n(&image_.at(0, y), std::min<std::size_t>(image_.width, source_.size() - x), &source_[x]);
        }
        resampleRow(source_.data(), image_.width, {first_.data(), share_.data(), count_}, row);
        return row;
    }

    const core::Image& image_;
    double scale_;
    int count_;
    std::vector<std::int32_t> first_;
    std::vector<std::int32_t> share_;
    std::vector<core::Rgba> source_;
    std::array<int, 16> kept_{};  ///< Which row each place holds. More would only leave the processor's cache.
    std::vector<core::Rgba> rows_;
};

class Baker {
public:
    Baker(const CompositeInput& input, int side)
        : input_(input),
          texels_{input.area.min, input.area.size().x() / (side - 1), side},
          textures_(input.layers.size()),
          scratch_(static_cast<std::size_t>(scratchRows) * (side + rowPadding)),
          row_(side + rowPadding),
          image_(side, side) {}

    core::Image bake(int pieceSide) && {
        for (int west = 0; west < texels_.side; west += pieceSide) {
            setColumns(west, std::min(pieceSide, texels_.side - west));
            for (int south = 0; south < texels_.side; south += pieceSide) {
                bakePiece(west, south, std::min(south + pieceSide, texels_.side));
            }
        }
        return std::move(image_);
    }

private:
    /// The map texel before a composite texel, and the share of the one after.
    [[nodiscard]] std::pair<int, float> inMap(int texel) const {
        const double position = static_cast<double>(texel) * (input_.mapSide - 1) / (texels_.side - 1);
        const int before = std::min(static_cast<int>(position), input_.mapSide - 2);
        return {before, static_cast<float>(position - before)};
    }

    void setColumns(int west, int count) {
        firstMapColumn_ = inMap(west).first;
        for (auto& texture : textures_) texture.reset();
        west_.clear();
        share_.clear();
        for (int x = 0; x < count + rowPadding; ++x) {
            const auto [before, share] = inMap(west + std::min(x, count - 1));
            west_.push_back(before - firstMapColumn_);
            share_.push_back(share);
        }
        columns_ = {west_.data(), share_.data(), count, west_.back() + 2};
    }

    template <class Texel>
    [[nodiscard]] MapRow mapRow(const Texel* map, int y) const {
        if (map == nullptr) return {};
        const auto [below, share] = inMap(y);
        const Texel* first = map + static_cast<std::ptrdiff_t>(below) * input_.mapStride + firstMapColumn_;
        return {reinterpret_cast<const std::uint8_t*>(first),
                reinterpret_cast<const std::uint8_t*>(first + input_.mapStride), share};
    }

    [[nodiscard]] bool pieceHas(const CompositeLayer& layer, int south, int north) const {
        const std::uint8_t* last = mapRow(layer.weights, north - 1).above;
        for (const std::uint8_t* row = mapRow(layer.weights, south).below; row <= last; row += input_.mapStride) {
            if (*std::max_element(row, row + columns_.mapCount) > 0) return true;
        }
        return false;
    }

    void bakePiece(int west, int south, int north) {
        std::vector<std::size_t> used;
        for (std::size_t i = 0; i < input_.layers.size(); ++i) {
            const CompositeLayer& layer = input_.layers[i];
            if (!pieceHas(layer, south, north)) continue;
            used.push_back(i);
            if (!textures_[i] && showsPattern(layer, texels_.spacing)) {
                textures_[i] = std::make_unique<Resampled>(layer, texels_, west, columns_.count);
            }
        }
        std::vector<LayerRow> rows;
        for (int y = south; y < north; ++y) {
            rows.clear();
            for (const std::size_t i : used) {
                const CompositeLayer& layer = input_.layers[i];
                rows.push_back({mapRow(layer.weights, y), layer.texture->back().pixels.front()});
                if (textures_[i]) textures_[i]->fill(rows.back(), texels_.point(0, y).y());
            }
            blendRow({columns_, rows, mapRow(input_.pattern, y), mapRow(input_.tint, y), scratch_.data(), row_.data()});
            std::copy_n(row_.begin(), columns_.count, &image_.at(west, y));
        }
    }

    const CompositeInput& input_;
    core::Grid texels_;
    std::vector<std::unique_ptr<Resampled>> textures_;
    int firstMapColumn_ = 0;
    std::vector<std::int32_t> west_;
    std::vector<float> share_;
    Columns columns_{};
    std::vector<float> scratch_;
    std::vector<core::Rgba> row_;
    core::Image image_;
};

/// The outermost texels lie on the chunk's edge, where the neighbour's must match, so they take nothing from inside.
core::Image halvedWithinEdges(core::Image image) {
    const int last = image.width - 1;
    for (int i = 0; i <= last; ++i) {
        image.at(1, i) = image.at(0, i);
        image.at(last - 1, i) = image.at(last, i);
    }
    for (int i = 0; i <= last; ++i) {
        image.at(i, 1) = image.at(i, 0);
        image.at(i, last - 1) = image.at(i, last);
    }
    return core::halved(image);
}

}  // namespace

bool showsPattern(const CompositeLayer& layer, double texelSize) {
    // Two texels to a repeat would show nothing but the repeat.
    return mipmapFor(layer, texelSize).width > 2;
}

core::Image bakeComposite(const CompositeInput& input, int side, std::size_t piecesAcross) {
    // Rows are only ever stretched, so a map coarser than its weights is baked larger and then averaged.
    int bakedSide = side;
    while (bakedSide < input.mapSide) bakedSide *= 2;
    const auto pieceSide = static_cast<int>((bakedSide + piecesAcross - 1) / piecesAcross);
    core::Image image = Baker(input, bakedSide).bake(std::max(pieceSide, narrowestPiece));
    while (image.width > side) image = side > 1 ? halvedWithinEdges(std::move(image)) : core::halved(image);
    return image;
}

}  // namespace farshore::terrain
